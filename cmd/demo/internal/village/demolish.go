package village

import (
	"time"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/behaviors/action"
	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

const demolishTime = time.Second

// ReasonNoBuilding fails the demolition of a cell on which no hero has built.
const ReasonNoBuilding = "no hero's building there"

var (
	// Demolish is the command that starts or restarts [Demolition], of the building on a cell.
	Demolish = events.New[nav.Cell]("village.demolish")
	// Demolished tells a hero what it has taken down.
	Demolished = events.New[behaviors.Placement]("village.demolished")
)

// Demolition is the action of walking to a hero's building and taking it down,
// which returns the wood to its builder. Anyone's will do, so that no hero is ever
// walled in for good: the villagers' buildings close no way.
var Demolition = action.New("demolish", behaviors.ActionPriority, func(s *script.Steps[nav.Cell]) {
	stands := func(r script.Run[nav.Cell]) bool { return DemolishableAt(r.World, *r.Locals) != ecs.None }
	s.Require(stands, ReasonNoBuilding)
	script.Call(s, behaviors.WalkTo, func(r script.Run[nav.Cell]) systems.Order {
		building := behaviors.Building.Get(r.World, DemolishableAt(r.World, *r.Locals))
		return systems.Order{Goal: nav.Beside(building.Footprint), Urgent: true}
	}).Label("walk")
	s.Do(func(r script.Run[nav.Cell]) { face(r.World, r.Entity, r.Locals.Center()) })
	action.Play(s, behaviors.ClipConstruct)
	s.Sleep(demolishTime).Label("work")
	s.Require(stands, ReasonNoBuilding)
	s.Do(takeDown)
})

// DemolishableAt returns the hero's building that covers a cell, or [ecs.None].
func DemolishableAt(w *ecs.World, c nav.Cell) ecs.Entity {
	return systems.Nearest(w, c.Center(), siteReach, func(w *ecs.World, e ecs.Entity) bool {
		b := behaviors.Building.Get(w, e)
		return b != nil && IsHero(w, b.Builder) && b.Footprint.Rect().Contains(c.Center())
	})
}

func demolitionRules(w *ecs.World) {
	w.Use(Demolish, Demolished, Demolition)
	Demolish.On(w, events.Last, func(w *ecs.World, e *events.Event[nav.Cell]) { Demolition.Restart(w, e.Target, e.Data) })
}

func takeDown(r script.Run[nav.Cell]) {
	w, e := r.World, DemolishableAt(r.World, *r.Locals)
	b := *behaviors.Building.Get(w, e)
	behaviors.Stock.Get(w, b.Builder).Add(wood, b.Cost[wood])
	w.Despawn(e)
	events.Send(w, Demolished.To(r.Entity, behaviors.Placement{Building: e, Kind: b.Kind, Footprint: b.Footprint}))
}
