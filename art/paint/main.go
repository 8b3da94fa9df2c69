// Paint draws the demo's art and village into the folder of package assets, and
// those of Skirmish into that example's.
// Run it with "go generate ./assets". Its output depends only on its source.
package main

import (
	"fmt"
	"os"
)

type file struct {
	name string
	data []byte
}

func main() {
	for _, f := range paint() {
		if err := os.WriteFile("../"+f.name, f.data, 0o644); err != nil {
			fmt.Fprintln(os.Stderr, "paint:", err)
			os.Exit(1)
		}
	}
}

// paint returns each file, with its path in the repository.
func paint() []file {
	tiles := newTerrain()
	sheet, atlas, export := pack(sprites())
	return append([]file{
		{"assets/terrain.png", tiles.sheet().png()},
		{"assets/terrain.tsx", tiles.tsx()},
		{"assets/village.tmx", newVillage(art(villagePlan), tiles).tmx()},
		{"assets/sprites.png", sheet.png()},
		{"assets/atlas.json", atlas},
		{"assets/village.json", export},
		{"assets/icon.png", windowIcon().png()},
	}, skirmish()...)
}
