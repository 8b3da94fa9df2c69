// Paint draws the demo's art and village into the current directory.
// Run it with "go generate ./assets". Its output depends only on its source.
package main

import (
	"fmt"
	"os"
	"path/filepath"
)

type file struct {
	name string
	data []byte
}

func main() {
	write(".", paint())
	write(viewFolder, paintExtras())
}

func write(folder string, files []file) {
	for _, f := range files {
		if err := os.WriteFile(filepath.Join(folder, f.name), f.data, 0o644); err != nil {
			fmt.Fprintln(os.Stderr, "paint:", err)
			os.Exit(1)
		}
	}
}

// viewFolder is that of the demo's view, from the folder of package assets.
const viewFolder = "../cmd/demo/internal/view"

// paintExtras returns the sheet that only the demo uses.
func paintExtras() []file {
	sheet, atlas := pack(extraSprites())
	return []file{{"extras/sprites.png", sheet.png()}, {"extras/atlas.json", atlas}}
}

// paint returns the files of assets.FS.
func paint() []file {
	tiles := newTerrain()
	sheet, atlas := pack(sprites())
	return []file{
		{"terrain.png", tiles.sheet().png()},
		{"terrain.tsx", tiles.tsx()},
		{"village.tmx", newVillage(tiles).tmx()},
		{"sprites.png", sheet.png()},
		{"atlas.json", atlas},
		{"icon.png", windowIcon().png()},
	}
}
