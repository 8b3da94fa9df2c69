package level

import (
	"math"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/level/internal/xmltree"
)

// placement takes an object's own pixels to cells on the map. It turns before
// it scales, because cells need not be square.
type placement struct {
	origin, cellSize geom.Vec // pixels
	offset           geom.Vec // cells
	sin, cos         float64
}

func (r *tmxReader) placement(l *Layer, x, y, rotation float64) placement {
	return placement{
		origin: geom.Vec{X: x, Y: y}, offset: l.Offset, sin: geom.Sin(rotation), cos: geom.Cos(rotation),
		cellSize: geom.Vec{X: float64(r.level.TileSize.X), Y: float64(r.level.TileSize.Y)},
	}
}

func (at placement) onMap(points []geom.Vec) []geom.Vec {
	placed := make([]geom.Vec, len(points))
	for i, p := range points {
		placed[i] = geom.Vec{
			X: (at.origin.X+float64(p.X*at.cos)-float64(p.Y*at.sin))/at.cellSize.X + at.offset.X,
			Y: (at.origin.Y+float64(p.X*at.sin)+float64(p.Y*at.cos))/at.cellSize.Y + at.offset.Y,
		}
	}
	return placed
}

func corners(box geom.Rect) []geom.Vec {
	return []geom.Vec{box.Min, {X: box.Max.X, Y: box.Min.Y}, box.Max, {X: box.Min.X, Y: box.Max.Y}}
}

// blocks reports whether the object is an obstacle. Its own "solid" overrides its tile's.
func (o *Object) blocks() bool {
	solidTile := o.Tile != nil && o.Tile.Solid && !o.Tile.Properties.solid()
	return o.Layer.Solid || solidTile || o.Properties.solid() || is(o.Name, "collision") || is(o.Class, "collision")
}

// block marks the cells that an object covers.
func (r *tmxReader) block(n *xmltree.Node, o *Object, at placement, box geom.Rect) error {
	outline := o.Points
	if o.Shape == Ellipse || o.Shape == Capsule {
		outline = at.onMap(roundOutline(o.Shape, box.Max, max(o.Size.X, o.Size.Y)))
	}
	if err := r.spend(n, r.blocked.Cost(outline)); err != nil {
		return err
	}
	if o.Shape == Polyline || o.Shape == Point {
		r.blocked.Line(outline)
	} else {
		r.blocked.Polygon(outline)
	}
	return nil
}

// roundOutline returns a polygon within about a thousandth of a cell of an
// ellipse or a capsule of this size in pixels, which is span cells across.
func roundOutline(shape Shape, size geom.Vec, span float64) []geom.Vec {
	half := geom.Vec{X: float64(size.X / 2), Y: float64(size.Y / 2)}
	radius := half
	if shape == Capsule {
		least := min(math.Abs(half.X), math.Abs(half.Y))
		radius = geom.Vec{X: math.Copysign(least, half.X), Y: math.Copysign(least, half.Y)}
	}
	steps := int(min(13*math.Sqrt(span), 4096)) + 1
	var outline []geom.Vec
	for quarter, side := range [4]geom.Vec{{X: 1, Y: 1}, {X: -1, Y: 1}, {X: -1, Y: -1}, {X: 1, Y: -1}} {
		centre := geom.Vec{X: half.X + float64(side.X*(half.X-radius.X)), Y: half.Y + float64(side.Y*(half.Y-radius.Y))}
		for i := range steps + 1 {
			angle := float64(quarter*steps+i) * (math.Pi / 2) / float64(steps)
			outline = append(outline, geom.Vec{
				X: centre.X + float64(radius.X*geom.Cos(angle)),
				Y: centre.Y + float64(radius.Y*geom.Sin(angle)),
			})
		}
	}
	return outline
}
