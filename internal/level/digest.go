package level

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"path"

	"github.com/tickwork/tickwork/geom"
)

// Digest returns a hash of what a game's rules may read in the levels.
func Digest(levels ...*Level) string {
	sum := sha256.New()
	for _, l := range levels {
		digester{sum, map[*Tile]bool{}}.level(l)
	}
	return hex.EncodeToString(sum.Sum(nil)[:8])
}

// A digester writes one level to a hash.
type digester struct {
	sum  io.Writer
	seen map[*Tile]bool
}

func (d digester) level(l *Level) {
	d.note("level", l.Width, l.Height, l.Orientation, l.TileSize, l.Origin, l.Place, l.Depth, l.Class, l.Grid.Stamp())
	d.properties(l.Properties)
	for _, wall := range l.Walls().Shapes {
		d.note("wall", wall.OneWay, wall.Points)
	}
	for _, layer := range l.Layers {
		d.layer(layer)
	}
	for _, o := range l.Objects {
		d.object(o)
	}
}

func (d digester) layer(l *Layer) {
	d.note("layer", l.Kind, l.Name, l.Class, l.Visible, l.Offset, len(l.Objects))
	d.properties(l.Properties)
	l.eachValue(func(v Value, box geom.Rect) { d.note(box, v.Number, v.Name, v.Group) })
	for i, cell := range l.cells {
		if cell != 0 {
			d.note(i)
			d.tile(l.level.unpackCell(cell))
		}
	}
	for _, run := range l.loose {
		for _, loose := range run.tiles {
			d.note(loose.box)
			d.tile(l.level.unpackCell(loose.cell))
		}
	}
}

func (d digester) object(o *Object) {
	d.note("object", o.ID, o.IID, o.Name, o.Class, o.Tags, o.Text, o.Shape, o.Visible, o.Anchor, o.Points)
	d.properties(o.Properties)
	if o.Tile != nil {
		d.tile(o.Tile, o.Flip)
	}
}

func (d digester) tile(t *Tile, flip Flip) {
	d.note(t.Tileset, t.ID, flip)
	if d.seen[t] {
		return
	}
	d.seen[t] = true
	d.note(t.Class, t.Tags)
	d.properties(t.Properties)
	d.properties(t.TilesetProperties)
	for _, shape := range t.Shapes {
		d.object(shape)
	}
}

func (d digester) properties(ps Properties) {
	d.note(len(ps))
	for _, p := range ps {
		if p.Type == "file" || p.Type == "tile" {
			p.Value = path.Base(p.Value)
		}
		d.note(p.Name, p.Value)
		d.properties(p.Members)
	}
}

func (d digester) note(values ...any) { _, _ = fmt.Fprintln(d.sum, values...) } // a hash takes every write
