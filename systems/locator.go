package systems

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
)

// Locator returns [PointOf] for observers. They run after the tick, when the coin
// that was taken is already gone, so it also knows where an entity was when it was
// despawned, until another in its slot is. Call Locator once, before those
// ticks run. What it remembers is not saved, so keep it out of the simulation.
//
// In a world without [Space] the function finds nothing.
func Locator(w *ecs.World) func(e ecs.Entity) (p geom.Vec, ok bool) {
	if !w.Uses(Position) {
		return func(ecs.Entity) (p geom.Vec, ok bool) { return p, false }
	}
	if !w.Uses(lastPoints) {
		w.Use(lastPoints)
		Position.OnDrop(w, rememberPoint)
	}
	return func(e ecs.Entity) (p geom.Vec, ok bool) {
		points := *lastPoints.Get(w)
		if e != ecs.None && !w.Alive(e) && e.Slot() < len(points) && points[e.Slot()].entity == e {
			return points[e.Slot()].point, true
		}
		return PointOf(w, e)
	}
}

// lastPoints holds, by slot, where entities were when they lost their position.
var lastPoints = ecs.NewViewResource[[]lastPoint]("tickwork.position.last")

type lastPoint struct {
	entity ecs.Entity
	point  geom.Vec
}

func rememberPoint(w *ecs.World, e ecs.Entity, l *Location) {
	points := lastPoints.Get(w)
	for len(*points) <= e.Slot() {
		*points = append(*points, lastPoint{})
	}
	(*points)[e.Slot()] = lastPoint{e, l.point}
}
