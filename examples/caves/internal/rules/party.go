package rules

import (
	"slices"
	"time"

	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

// players lists who has a hero. It outlasts a restart.
var players = ecs.NewResource[[]events.Player]("players")

func party(w *ecs.World) {
	w.Use(players, fall)
	netplay.AllowOrders(w, Steer)
	*players.Get(w) = []events.Player{1}

	netplay.Joined.On(w, events.Default, func(w *ecs.World, e *events.Event[netplay.Arrival]) {
		if list := players.Get(w); !slices.Contains(*list, e.Data.Player) {
			*list = append(*list, e.Data.Player)
			spawnHero(w, e.Data.Player)
		}
	})
	netplay.Left.On(w, events.Default, func(w *ecs.World, e *events.Event[netplay.Departure]) {
		list := players.Get(w)
		*list = slices.DeleteFunc(*list, func(p events.Player) bool { return p == e.Data.Player })
		w.Despawn(netplay.OwnedBy(w, e.Data.Player))
	})
}

// AllFallen reports whether no hero is standing.
func AllFallen(w *ecs.World) bool { return standing(w) == ecs.None }

// standing returns a hero who has not fallen, or ecs.None.
func standing(w *ecs.World) ecs.Entity {
	for e := range Heroes.Entities(w) {
		if Health.Get(w, e).Points > 0 {
			return e
		}
	}
	return ecs.None
}

// fall runs on a hero with no health left, who gets up again beside a friend.
var fall = script.New("fall", func(s *script.Steps[ecs.Tag]) {
	s.Sleep(2 * time.Second).Label("lying")
	s.Do(func(r script.Run[ecs.Tag]) {
		w, friend := r.World, standing(r.World)
		if friend == ecs.None {
			scene.ChangeState(w, Lost)
			return
		}
		life := Health.Get(w, r.Entity)
		life.Points, life.SinceHit = 2, 0
		systems.Teleport(w, r.Entity, place(w, friend))
	})
})
