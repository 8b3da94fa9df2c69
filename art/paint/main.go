// Paint draws the demo's art and village into the folder of package assets.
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
		if err := os.WriteFile("../assets/"+f.name, f.data, 0o644); err != nil {
			fmt.Fprintln(os.Stderr, "paint:", err)
			os.Exit(1)
		}
	}
}

// paint returns the files of assets.FS.
func paint() []file {
	tiles := newTerrain()
	sheet, atlas, export := pack(sprites())
	return []file{
		{"terrain.png", tiles.sheet().png()},
		{"terrain.tsx", tiles.tsx()},
		{"village.tmx", newVillage(tiles).tmx()},
		{"sprites.png", sheet.png()},
		{"atlas.json", atlas},
		{"village.json", export},
		{"icon.png", windowIcon().png()},
	}
}
