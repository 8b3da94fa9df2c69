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

const (
	wood       = "wood"
	armful     = 10
	gatherTime = 2 * time.Second
	regrowTime = 30 * time.Second
)

// ReasonNoWood fails the gathering from a source that is empty or gone.
const ReasonNoWood = "no wood there"

// Wood returns what e can spend now.
func Wood(w *ecs.World, e ecs.Entity) int {
	if stock := behaviors.Stock.Get(w, e); stock != nil {
		return (*stock)[wood]
	}
	return 0
}

// supply gives a unit wood from outside the village, or takes some away.
func supply(w *ecs.World, unit ecs.Entity, amount int) {
	behaviors.Stock.Get(w, unit).Add(wood, amount)
	state.Get(w).Supplied += int64(amount)
}

// Source is on each place that gives wood. One that is emptied grows back.
var Source = ecs.NewComponent[Timber]("village.source")

// Timber is the value of [Source].
type Timber struct {
	Wood, Capacity int
	// Tree is set for one of the level's trees, which blocks its cell. The others
	// are woodpiles, scattered by the seed, which block nothing.
	Tree bool
	// Neighbours are the nearest other sources, among which villagers roam.
	Neighbours [8]ecs.Entity
}

// An Errand is a trip for wood.
type Errand struct {
	Source ecs.Entity
	// Urgent is for the hero: see [systems.Order].
	Urgent bool
}

var (
	// Gather is the command that starts or restarts [Gathering].
	Gather = events.New[Errand]("village.gather")
	// Gathered tells a unit how much wood it got.
	Gathered = events.New[int]("village.gathered")

	regrown = events.New[ecs.Tag]("village.regrown")
)

// Gathering is the action of walking to a source and taking an armful from it.
var Gathering = action.New("gather", behaviors.ActionPriority, func(s *script.Steps[Errand]) {
	hasWood := func(r script.Run[Errand]) bool { return woodAt(r.World, r.Locals.Source) > 0 }
	s.Require(hasWood, ReasonNoWood)
	script.Call(s, behaviors.WalkTo, func(r script.Run[Errand]) systems.Order {
		c := cellOf(r.World, r.Locals.Source)
		return systems.Order{Goal: nav.Beside(nav.Footprint{X: c.X, Y: c.Y, W: 1, H: 1}), Urgent: r.Locals.Urgent}
	}).Label("walk")
	s.Do(func(r script.Run[Errand]) { face(r.World, r.Entity, cellOf(r.World, r.Locals.Source).Center()) })
	action.Play(s, behaviors.ClipConstruct)
	s.Sleep(gatherTime).Label("work")
	s.Require(hasWood, ReasonNoWood)
	s.Do(takeWood)
})

func woodRules(w *ecs.World) {
	w.Use(Source, Gather, Gathered, regrown, Gathering)
	Gather.On(w, events.Last, func(w *ecs.World, e *events.Event[Errand]) { Gathering.Restart(w, e.Target, e.Data) })
	events.Handle(w, Source, regrown, events.Default, func(w *ecs.World, _ *events.Event[ecs.Tag], t *Timber) {
		state.Get(w).Supplied += int64(t.Capacity - t.Wood)
		t.Wood = t.Capacity
	})
}

func woodAt(w *ecs.World, source ecs.Entity) int {
	if t := Source.Get(w, source); t != nil {
		return t.Wood
	}
	return 0
}

func takeWood(r script.Run[Errand]) {
	w, source := r.World, r.Locals.Source
	timber, stock := Source.Get(w, source), behaviors.Stock.Get(w, r.Entity)
	if stock == nil {
		return
	}
	amount := min(armful, timber.Wood)
	stock.Add(wood, amount)
	timber.Wood -= amount
	if timber.Wood == 0 {
		systems.After(w, regrowTime, regrown.To(source, ecs.Tag{}))
	}
	events.Send(w, Gathered.To(r.Entity, amount))
}
