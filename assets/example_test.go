package assets_test

import (
	"fmt"
	"io/fs"

	"github.com/tickwork/tickwork/assets"
)

func ExampleBuildings() {
	for _, b := range assets.Buildings() {
		fmt.Printf("%s: %dx%d, %d wood, %v\n", b.Name, b.Width, b.Height, b.Cost, b.Time)
	}
	// Output:
	// hut: 2x2, 30 wood, 3s
	// well: 1x1, 10 wood, 2s
	// hall: 3x2, 60 wood, 6s
}

func ExampleFS() {
	fmt.Println(fs.Glob(assets.FS(), "*"))
	// Output: [atlas.json icon.png sprites.png terrain.png terrain.tsx village.json village.tmx] <nil>
}
