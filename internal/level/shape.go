package level

import (
	"image"
	"math"

	"github.com/tickwork/tickwork/geom"
)

// Corners returns those of a box, clockwise from the top left.
func Corners(box geom.Rect) []geom.Vec {
	return []geom.Vec{box.Min, {X: box.Max.X, Y: box.Min.Y}, box.Max, {X: box.Min.X, Y: box.Max.Y}}
}

func boundsOf(points []geom.Vec) geom.Rect {
	box := geom.Rect{Min: points[0], Max: points[0]}
	for _, p := range points {
		box = union(box, geom.Rect{Min: p, Max: p})
	}
	return box
}

func union(a, b geom.Rect) geom.Rect {
	return geom.Rect{
		Min: geom.V(min(a.Min.X, b.Min.X), min(a.Min.Y, b.Min.Y)),
		Max: geom.V(max(a.Max.X, b.Max.X), max(a.Max.Y, b.Max.Y)),
	}
}

func transpose(v geom.Vec) geom.Vec { return geom.V(v.Y, v.X) }

// VecOf converts a point.
func VecOf(p image.Point) geom.Vec { return geom.V(float64(p.X), float64(p.Y)) }

func (l *Level) inCells(pixels geom.Vec) geom.Vec {
	return geom.V(pixels.X/float64(l.TileSize.X), pixels.Y/float64(l.TileSize.Y))
}

func (l *Level) inPixels(cells geom.Vec) geom.Vec {
	return geom.V(float64(cells.X*float64(l.TileSize.X)), float64(cells.Y*float64(l.TileSize.Y)))
}

func (l *Level) boxInCells(pixels image.Rectangle) geom.Rect {
	return geom.Rect{Min: l.inCells(VecOf(pixels.Min)), Max: l.inCells(VecOf(pixels.Max))}
}

// Mapped returns f of each point.
func Mapped(points []geom.Vec, f func(geom.Vec) geom.Vec) []geom.Vec {
	result := make([]geom.Vec, len(points))
	for i, p := range points {
		result[i] = f(p)
	}
	return result
}

// Affine is a map of the plane: where 0,0 goes, and what a step along each axis becomes.
type Affine struct{ Origin, X, Y geom.Vec }

// between returns the map from the square of side 1 to four corners.
func between(corners []geom.Vec) Affine {
	return Affine{corners[0], corners[1].Sub(corners[0]), corners[3].Sub(corners[0])}
}

// Apply returns where p goes.
func (a Affine) Apply(p geom.Vec) geom.Vec { return a.Origin.Add(a.X.Scale(p.X).Add(a.Y.Scale(p.Y))) }

func (a Affine) undo(p geom.Vec) geom.Vec {
	p, area := p.Sub(a.Origin), a.X.Cross(a.Y)
	return geom.V(p.Cross(a.Y)/area, a.X.Cross(p)/area)
}

func (s Shape) round() bool { return s == Ellipse || s == Capsule }

// outline returns the object's Points or, if it is round, a polygon with this
// many sides to a quarter turn.
func (o *Object) outline(steps int) []geom.Vec {
	if !o.Shape.round() || o.pixels.X == 0 || o.pixels.Y == 0 {
		return o.Points
	}
	box := between(o.Points)
	return Mapped(roundOutline(o.Shape, o.pixels, steps), func(p geom.Vec) geom.Vec {
		return box.Apply(geom.V(p.X/o.pixels.X, p.Y/o.pixels.Y))
	})
}

// fineSteps returns the steps that bring an outline within about a thousandth of a cell of the object.
func (o *Object) fineSteps() int { return int(min(13*math.Sqrt(max(o.Size.X, o.Size.Y)), 4096)) + 1 }

// roundOutline returns a polygon inside an ellipse or a capsule of this size.
func roundOutline(shape Shape, size geom.Vec, steps int) []geom.Vec {
	half := geom.Vec{X: float64(size.X / 2), Y: float64(size.Y / 2)}
	radius := half
	if shape == Capsule {
		least := min(math.Abs(half.X), math.Abs(half.Y))
		radius = geom.Vec{X: math.Copysign(least, half.X), Y: math.Copysign(least, half.Y)}
	}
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
