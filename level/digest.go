package level

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"path"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
)

// Digest returns a short text that differs if the levels differ in what a game's
// rules may read: size, grid, walls, tiles, IntGrid values, objects and properties.
// Line ends, folders and pictures do not count, and it is the same on every
// platform. Give it to netplay.Config.Level. It may change with the engine's release.
func Digest(levels ...*Level) string {
	d := sha256.New()
	for _, l := range levels {
		note(d, "level", l.Width, l.Height, l.Place, l.Depth, l.Class, l.Grid.Stamp())
		noteProperties(d, l.Properties)
		for _, wall := range l.Walls().Shapes {
			note(d, "wall", wall.OneWay)
			notePoints(d, wall.Points)
		}
		for _, layer := range l.Layers {
			noteLayer(d, l, layer)
		}
		for _, o := range l.Objects {
			note(d, "object", o.ID, o.Name, o.Class, o.Tags, o.Text, o.Flip)
			notePoints(d, []geom.Vec{o.Anchor})
			if o.Tile == nil { // or else its size may be its picture's
				notePoints(d, o.Points)
			}
			noteProperties(d, o.Properties)
		}
	}
	return hex.EncodeToString(d.Sum(nil)[:8])
}

func noteLayer(d io.Writer, l *Level, layer *Layer) {
	note(d, "layer", layer.Name)
	noteProperties(d, layer.Properties)
	if layer.Kind != TileLayer && layer.Kind != IntGridLayer {
		return
	}
	seen := map[*Tile]bool{}
	for y := range l.Height {
		for x := range l.Width {
			c := nav.Cell{X: x, Y: y}
			if value := layer.ValueAt(c); value.Number != 0 {
				note(d, c, value.Number, value.Name)
			}
			tile, flip := layer.At(c)
			if tile == nil {
				continue
			}
			note(d, c, tile.Tileset, tile.ID, flip)
			if !seen[tile] {
				seen[tile] = true
				note(d, tile.Class, tile.Tags)
				noteProperties(d, tile.Properties)
			}
		}
	}
}

func note(d io.Writer, values ...any) { _, _ = fmt.Fprintln(d, values...) } // a hash takes every write

func notePoints(d io.Writer, points []geom.Vec) {
	for _, p := range points {
		note(d, p.X, p.Y)
	}
}

func noteProperties(d io.Writer, ps Properties) {
	note(d, len(ps))
	for _, p := range ps {
		if p.Type == "file" || p.Type == "tile" {
			p.Value = path.Base(p.Value)
		}
		note(d, p.Name, p.Value)
		noteProperties(d, p.Members)
	}
}
