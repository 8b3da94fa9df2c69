package level

import (
	"github.com/tickwork/tickwork/geom"
)

// placement takes an object's own pixels to cells. It turns before it scales,
// because cells need not be square.
type placement struct {
	level    *Level
	layer    *Layer // nil for a tile's shape, which stays in the tile's picture
	plane    affine
	origin   geom.Vec // the object's position as drawn, in pixels
	sin, cos float64
}

func (p *placement) moveTo(position geom.Vec, rotation float64) {
	p.origin, p.sin, p.cos = p.plane.apply(position), geom.Sin(rotation), geom.Cos(rotation)
}

// upright returns the projected point that is drawn v from the object's position, before rotation.
func (p placement) upright(v geom.Vec) geom.Vec {
	cells := p.level.inCells(geom.V(
		p.origin.X+float64(v.X*p.cos)-float64(v.Y*p.sin),
		p.origin.Y+float64(v.X*p.sin)+float64(v.Y*p.cos)))
	if p.layer == nil {
		return cells
	}
	return cells.Add(p.layer.Offset)
}

func (p placement) uprightOnMap(v geom.Vec) geom.Vec {
	if p.layer == nil {
		return p.upright(v)
	}
	return p.level.Unproject(p.upright(v))
}

// onMap is uprightOnMap for a point of a shape, which lies flat on the ground.
func (p placement) onMap(v geom.Vec) geom.Vec {
	return p.uprightOnMap(affine{x: p.plane.x, y: p.plane.y}.apply(v))
}
