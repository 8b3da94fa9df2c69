package recipes

import (
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

// Rooms takes the Hero off the edge of one level of a world into its neighbour.
func Rooms(levels []*level.Level) func(*ecs.World) {
	return func(w *ecs.World) {
		w.Use(Hero)
		scene.Transitions(w)
		rooms := map[string]*level.Level{}
		for _, l := range levels {
			rooms[l.Name] = l
			scene.DefineLevel(w, l.Name, func(w *ecs.World) { systems.SetMap(w, l.Map()) })
		}
		w.AddSystem("leave the room", func(w *ecs.World) {
			room, hero := rooms[scene.CurrentLevel(w)], *Hero.Get(w)
			if at, _ := systems.PointOf(w, hero); !room.Bounds().Contains(at) {
				if next, there := room.NeighborAt(at); next != nil {
					systems.Teleport(w, hero, there)
					scene.ChangeLevelAfter(w, next.Name, 0, time.Second/2)
				}
			}
		})
	}
}
