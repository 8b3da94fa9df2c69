package recipes

import (
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/systems"
)

// Reload is on an entity that must wait between its shots.
var Reload = ecs.NewComponent[systems.Cooldown]("reload")

// Reloading lets an entity with Reload fire twice a second.
func Reloading(w *ecs.World) {
	w.Use(Reload, Fire)
	events.Handle(w, Reload, Fire, events.High, func(w *ecs.World, e *events.Event[geom.Vec], reload *systems.Cooldown) {
		if !reload.Ready(w) {
			e.Stop()
			return
		}
		reload.Start(w, time.Second/2)
	})
}
