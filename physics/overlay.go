package physics

import (
	"image/color"
	"math"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/overlay"
	"github.com/tickwork/tickwork/systems"
)

const (
	maxOutlines = 5000 // of walls, and of colliders; more would stall the window
	circleSides = 16
)

var roleColors = map[Role]color.NRGBA{
	ActorRole:   {R: 0x50, G: 0xff, B: 0x70, A: 0xe0},
	SolidRole:   {R: 0xff, G: 0x50, B: 0x50, A: 0xe0},
	OneWayRole:  {R: 0xff, G: 0xc8, B: 0x30, A: 0xe0},
	TriggerRole: {R: 0x50, G: 0xc0, B: 0xff, A: 0xe0},
}

// drawColliders outlines the walls and colliders in view, each in its role's colour.
func drawColliders(w *ecs.World, c overlay.Canvas) {
	walls, colliders := 0, 0
	Outlines(w, c.Visible(), func(o Outline) {
		count, shift := &walls, geom.Vec{}
		if at, ok := systems.PointOf(w, o.Entity); ok {
			// Between two ticks it goes with the entity's picture.
			count, shift = &colliders, c.Position(o.Entity).Sub(at)
		}
		*count++
		if *count <= maxOutlines {
			drawOutline(c, o, shift)
		}
	})
}

func drawOutline(c overlay.Canvas, o Outline, shift geom.Vec) {
	ink, corners := roleColors[o.Role], o.Corners
	var circle [circleSides]geom.Vec
	if radius := o.Shape.Radius(); radius > 0 {
		for i := range circle {
			out, middle := geom.V(radius, 0).Rotate(2*math.Pi*float64(i)/circleSides), o.Shape.Center()
			if len(corners) > 0 {
				middle = farthestAlong(corners, out)
			}
			circle[i] = middle.Add(out)
		}
		corners = circle[:]
	}
	if r := o.Shape.Bounds(); len(corners) == 0 {
		corners = []geom.Vec{r.Min, {X: r.Max.X, Y: r.Min.Y}, r.Max, {X: r.Min.X, Y: r.Max.Y}}
	}
	for i, from := range corners {
		c.Line(from.Add(shift), corners[(i+1)%len(corners)].Add(shift), 1.5, ink)
	}
}
