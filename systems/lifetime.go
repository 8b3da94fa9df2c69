package systems

import (
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
)

var expired = events.New[ecs.Tag]("tickwork.expired")

// DespawnAfter gives e a lifetime, as for a bullet. The task is one of [After]'s,
// which e owns: cancel it to keep e. It needs [Space].
func DespawnAfter(w *ecs.World, e ecs.Entity, d time.Duration) Task {
	return After(w, d, expired.To(e, ecs.Tag{}))
}

func addLifetimes(w *ecs.World) {
	w.Use(expired)
	expired.On(w, events.Default, func(w *ecs.World, e *events.Event[ecs.Tag]) { w.Despawn(e.Target) })
}
