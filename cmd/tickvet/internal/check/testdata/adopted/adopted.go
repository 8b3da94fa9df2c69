// Package adopted uses donburi's own queries, with no view type.
package adopted

import (
	"github.com/yohamta/donburi"

	"github.com/tickwork/tickwork/ecs"
)

var fuel = donburi.NewComponentType[int]()

func Plugin(w *ecs.World) {
	w.Use(ecs.Adopt(fuel, "fuel"))
	w.AddSystem("burn", func(w *ecs.World) {
		fuel.Each(w.Donburi(), func(entry *donburi.Entry) { fuel.First(ecs.WorldOf(entry.World).Donburi()) })
	})
}
