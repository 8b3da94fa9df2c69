package recipes

import (
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/systems"
)

// ReadyAt is the time, by systems.Clock, at which an entity may fire again.
var ReadyAt = ecs.NewComponent[int64]("ready at")

// Cooldown lets an entity with ReadyAt fire twice a second.
func Cooldown(w *ecs.World) {
	w.Use(ReadyAt, Fire)
	events.Handle(w, ReadyAt, Fire, events.High, func(w *ecs.World, e *events.Event[geom.Vec], readyAt *int64) {
		if systems.Clock(w) < *readyAt {
			e.Stop()
			return
		}
		*readyAt = systems.Clock(w) + systems.Ticks(w, time.Second/2)
	})
}
