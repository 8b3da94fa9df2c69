package assets

import (
	"embed"
	"io/fs"
)

//go:generate go run -C ../art ./paint

// Level is the name of the village's Tiled map in [FS].
const Level = "village.tmx"

// Sheet is the name of the sprites' sheet in [FS], for sprite.Load.
const Sheet = "village.json"

//go:embed village.tmx terrain.tsx terrain.png sprites.png atlas.json village.json icon.png
var files embed.FS

// FS returns the embedded files, which the package comment lists.
func FS() fs.FS { return files }
