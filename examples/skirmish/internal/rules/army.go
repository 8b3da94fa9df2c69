package rules

import (
	"time"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/behaviors/action"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

// An Order sends units to a point. Soldiers fight whomever they meet, unless they are to Run.
// If there is a Target, workers chop that tree, and soldiers attack that enemy.
type Order struct {
	Units  []ecs.Entity
	At     geom.Vec
	Target ecs.Entity
	Run    bool
}

// Group has a match pack the units, and leave out those that are not the sender's.
func (o *Order) Group() *[]ecs.Entity { return &o.Units }

// A blow lands after FlightTime, and the next follows after ReloadTime. A unit is Stung for StingTime.
const FlightTime, ReloadTime, StingTime = 375 * time.Millisecond, time.Second, 100 * time.Millisecond

var (
	// Command gives an Order. Send it to events.Broadcast.
	Command = events.New[Order]("command")
	// Hit takes health from its target.
	Hit = events.New[int]("hit")
	// Slain and Razed tell the view of the end of a walker and of a building.
	Slain, Razed = events.New[ecs.Tag]("slain"), events.New[ecs.Tag]("razed")
)

func orders(w *ecs.World) {
	w.Use(Command)
	Command.On(w, events.Default, func(w *ecs.World, e *events.Event[Order]) {
		order, group := e.Data, systems.GroupOrder{Goal: toward(e.Data.At), KeepPace: !e.Data.Run}
		for _, unit := range order.Units {
			u := Unit.Get(w, unit)
			if u == nil {
				continue
			}
			action.Cancel(w, unit)
			u.Post, u.Target, u.Chosen = order.At, ecs.None, false
			u.Running = order.Run || u.Kind == Worker && !Tree.Has(w, order.Target)
			if systems.OwnerOf(w, order.Target) == Enemy(systems.OwnerOf(w, unit)) && systems.Walker.Has(w, unit) && !u.Running {
				u.Target, u.Chosen = order.Target, true
			}
			if u.Kind != Worker || u.Running {
				group.Units = append(group.Units, unit)
			}
		}
		systems.TravelGroup(w, group)
	})
	// Only a worker builds, where its owner sees, and afterwards it chops wood nearby. A changed client may send any plan.
	behaviors.Build.On(w, events.Default, func(w *ecs.World, e *events.Event[behaviors.Plan]) {
		if u, plan := Unit.Get(w, e.Target), e.Data; u != nil && u.Kind == Worker && plan.Confirmed && !plan.Urgent &&
			systems.Sees(w, systems.OwnerOf(w, e.Target), plan.Corner.Center()) && behaviors.CheckSite(w, e.Target, plan.Kind, plan.Corner) == "" {
			u.Post, u.Running = plan.Corner.Center(), false
		} else {
			e.Stop()
		}
	})
}

func combat(w *ecs.World) {
	w.Use(Hit, Slain, Razed)
	// Each unit thinks on one tick in ten. The computer leaves no worker idle.
	w.AddSystem("think", func(w *ecs.World) {
		Units.Each(w, func(e ecs.Entity, u *Status, owner *events.Player) {
			switch {
			case (w.Tick()+int64(e.Slot()))%10 != 0:
			case u.Kind == Worker && (!u.Running || skills.Get(w)[*owner] != Human) && action.Current(w, e) == "":
				gather.Start(w, e, ecs.None)
			case Kinds[u.Kind].Damage > 0 && u.Reload.Ready(w):
				fight(w, e, u, *owner)
			}
		})
	})
	events.Handle(w, Unit, Hit, events.Default, func(w *ecs.World, e *events.Event[int], u *Status) {
		u.Stung.Start(w, StingTime)
		if u.Health -= e.Data; u.Health > 0 {
			return
		}
		player, end := systems.OwnerOf(w, e.Target), Slain
		if Queue.Has(w, e.Target) {
			end = Razed
		}
		if lost := u.Kind == Hall && len(Owned(w, player, Hall)) == 1; lost && scene.CurrentState(w) == Title {
			scene.Restart(w)
		} else if lost && *Winner.Get(w) == 0 {
			*Winner.Get(w) = Enemy(player)
			scene.ChangeState(w, Over)
		}
		events.Send(w, end.To(e.Target, ecs.Tag{}))
		w.Despawn(e.Target)
	})
}

func fight(w *ecs.World, e ecs.Entity, u *Status, player events.Player) {
	k, fought := Kinds[u.Kind], u.Target != ecs.None
	var order systems.Order
	if body := systems.Walker.Get(w, e); body != nil {
		order, _ = body.Order()
	}
	if u.Running = u.Running && order != (systems.Order{}); u.Running {
		return
	}
	seen := func(w *ecs.World, e ecs.Entity) bool { return w.Alive(e) && systems.Sees(w, player, place(w, e)) }
	if u.Chosen = u.Chosen && seen(w, u.Target); !u.Chosen {
		u.Target = systems.NearestEnemy(w, e, k.Sight, seen)
	}
	switch chase := systems.Approach(w, u.Target).Goal.OrNearest(); {
	case u.Target == ecs.None && fought:
		systems.Travel(w, e, systems.Order{Goal: toward(u.Post)})
	case u.Target == ecs.None:
	case systems.Gap(w, e, u.Target) <= k.Range:
		strike(w, e, u, k)
	case order.Goal != chase:
		systems.Travel(w, e, systems.Order{Goal: chase})
	}
}

func strike(w *ecs.World, e ecs.Entity, u *Status, k *Kind) {
	systems.Halt(w, e)
	systems.Face(w, e, u.Target)
	u.Reload.Start(w, ReloadTime)
	for _, victim := range systems.Near(w, place(w, u.Target), k.Splash, nil) {
		if systems.OwnerOf(w, victim) == Enemy(systems.OwnerOf(w, e)) && (k.Splash > 0 || victim == u.Target) {
			systems.After(w, FlightTime, Hit.To(victim, k.Damage))
		}
	}
}
