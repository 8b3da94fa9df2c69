package rules

import (
	"time"

	"github.com/tickwork/tickwork/behaviors/action"
	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/systems"
)

var (
	// Slow halves a creep's speed until the task that it holds fires.
	Slow = ecs.NewComponent[systems.Task]("slow")

	thaw = events.New[ecs.Tag]("thaw")
)

const bounty = 10

func damage(w *ecs.World) {
	events.Handle(w, Shield, Hit, events.High, func(w *ecs.World, hit *events.Event[Kind], charges *int) {
		hit.Stop()
		*charges--
		if *charges == 0 {
			Shield.Remove(w, hit.Target)
		}
	})
	events.Handle(w, Creep, Hit, events.Default, func(w *ecs.World, hit *events.Event[Kind], creep *Vitals) {
		creep.Health -= max(Specs[hit.Data].Damage-creep.Armour[hit.Data], 0)
		switch {
		case creep.Health <= 0:
			Player.Get(w).Gold += bounty
			w.Despawn(hit.Target)
		case hit.Data == Frost:
			Slow.Set(w, hit.Target, systems.After(w, 2*time.Second, thaw.To(hit.Target, ecs.Tag{})))
		case hit.Data == Shock:
			Stun.Restart(w, hit.Target, ecs.Tag{})
		}
	})
}

// Stun outranks March, so it interrupts the walk.
var Stun = action.New("stun", 2, func(s *script.Steps[ecs.Tag]) {
	s.Sleep(time.Second).Label("dazed")
})

func effects(w *ecs.World) {
	w.Use(Slow, thaw, Stun)
	Slow.OnAttach(w, func(w *ecs.World, creep ecs.Entity, _ *systems.Task) {
		systems.Walker.Get(w, creep).Speed /= 2
	})
	Slow.OnDetach(w, func(w *ecs.World, creep ecs.Entity, timer *systems.Task) {
		systems.Walker.Get(w, creep).Speed *= 2
		timer.Cancel(w)
	})
	thaw.On(w, events.Default, func(w *ecs.World, e *events.Event[ecs.Tag]) { Slow.Remove(w, e.Target) })

	// An interrupted action does not resume by itself.
	action.Ended.On(w, events.Default, func(w *ecs.World, e *events.Event[action.Report]) {
		if e.Data.Action == Stun.Name() && e.Data.Outcome == script.Completed {
			March.Start(w, e.Target, ecs.Tag{})
		}
	})
}
