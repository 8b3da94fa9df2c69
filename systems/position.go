package systems

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
)

// Position is where an entity is. Spawn with Position.With(At(p)), and from then
// on change it only with [MoveTo] and [Teleport]: assigning to it would leave the
// entity in its old place in the spatial index.
var Position = ecs.NewComponent[Location]("tickwork.position")

// A Location is a point that remembers where it was before the last tick.
type Location struct {
	// These names are part of the save format.
	point    geom.Vec
	previous geom.Vec
	moved    int64 // the tick that began at previous
}

// At returns the location of something that appears at p.
func At(p geom.Vec) Location { return Location{point: p, previous: p} }

// Point returns the point itself, which is what the simulation works with.
func (l *Location) Point() geom.Vec { return l.point }

// Interpolated returns where to draw: the point before the last tick at fraction
// 0, and the present one at 1. Spawns and teleports snap.
func (l *Location) Interpolated(w *ecs.World, fraction float64) geom.Vec {
	if l.moved != w.Tick() || l.previous == l.point {
		return l.point
	}
	return l.previous.Lerp(l.point, fraction)
}

// Space is the plugin for [Position] and the spatial index. It needs no grid and
// adds no system. Like every plugin here, it does nothing the second time.
func Space(w *ecs.World) {
	if w.Uses(spatial) {
		return
	}
	w.Use(Position, spatial)
	index := spatial.Get(w)
	index.scale = 1.0 / defaultIndexSpacing
	Position.OnAttach(w, func(w *ecs.World, e ecs.Entity, l *Location) {
		if index.current(w) {
			index.insert(e, l)
		}
	})
}

// PointOf returns where e is. ok is false if e has no [Position].
func PointOf(w *ecs.World, e ecs.Entity) (p geom.Vec, ok bool) {
	if l := Position.Get(w, e); l != nil {
		return l.point, true
	}
	return p, false
}

// MoveTo puts e at p, and the view shows it gliding there. It ignores walls. It
// does nothing to an entity without a [Position].
func MoveTo(w *ecs.World, e ecs.Entity, p geom.Vec) {
	if l := Position.Get(w, e); l != nil {
		l.move(w, spatial.Get(w), e, p)
		displace(w, e)
	}
}

// Teleport is [MoveTo] for a jump, which the view shows at once.
func Teleport(w *ecs.World, e ecs.Entity, p geom.Vec) {
	if l := Position.Get(w, e); l != nil {
		l.move(w, spatial.Get(w), e, p)
		displace(w, e)
		l.previous = p
	}
}

func (l *Location) move(w *ecs.World, index *spatialIndex, e ecs.Entity, p geom.Vec) {
	from := l.point
	l.point = p
	if l.moved != w.Tick() {
		l.previous, l.moved = from, w.Tick()
	}
	if index.current(w) && index.squareOf(from) != index.squareOf(p) {
		index.insert(e, l)
	}
}
