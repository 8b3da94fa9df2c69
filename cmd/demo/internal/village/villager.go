package village

import (
	"time"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/behaviors/action"
	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

// Villager is on each unit but the heroes.
var Villager = ecs.NewComponent[Person]("village.villager")

// A Person is the value of [Villager].
type Person struct {
	Name string
	// Number counts the villagers from 0. The view chooses their looks by it.
	Number int
}

// A routine is the locals of a villager's life.
type routine struct {
	// Source is where the villager last went for wood.
	Source ecs.Entity
}

const (
	shortestRest = 500 * time.Millisecond
	longestRest  = 3 * time.Second
	// firstRest is long, so that a crowd does not set out all at once.
	firstRest   = 6 * time.Second
	strollRange = 12
)

// life rests, does one thing through the same actions as the hero, and repeats.
var life = script.New("village.life", func(s *script.Steps[routine]) {
	rest := func(longest time.Duration) script.Wait[routine] {
		return s.SleepFor(func(r script.Run[routine]) time.Duration {
			return shortestRest + time.Duration(r.World.Rand().IntN(int((longest-shortestRest).Milliseconds())))*time.Millisecond
		})
	}
	busy := func(r script.Run[routine]) bool { return action.Current(r.World, r.Entity) != "" }
	rest(firstRest).Label("waking")
	s.Forever(func() {
		s.If(func(r script.Run[routine]) bool { return !busy(r) }, func() { s.Do(chooseWork) })
		s.While(busy, func() { script.Await(s, action.Ended, nil).Label("working") })
		rest(longestRest).Label("resting")
	})
})

func villagerRules(w *ecs.World) { w.Use(Villager, life) }

func chooseWork(r script.Run[routine]) {
	w, e := r.World, r.Entity
	if stepOff(w, e) || tryBuilding(w, e) {
		return
	}
	if last := Source.Get(w, r.Locals.Source); last != nil {
		if next := last.Neighbours[w.Rand().IntN(len(last.Neighbours))]; next != ecs.None {
			r.Locals.Source = next
		}
	}
	if w.Rand().IntN(4) > 0 && woodAt(w, r.Locals.Source) > 0 {
		Gathering.Start(w, e, Errand{Source: r.Locals.Source})
		return
	}
	stroll(w, e)
}

// stroll goes to a cell that is in plain sight, so it is never a long way round.
func stroll(w *ecs.World, e ecs.Entity) {
	from := cellOf(w, e)
	for range 4 {
		if to := randomCellNear(w.Rand(), from, strollRange); systems.Grid.Get(w).CanWalk(from.Center(), to.Center(), unitRadius) {
			behaviors.Locomotion.Start(w, e, behaviors.Motion{Order: systems.Order{Goal: nav.To(to)}})
			return
		}
	}
}

func randomCellNear(random *ecs.Rand, c nav.Cell, reach int) nav.Cell {
	return nav.Cell{X: c.X - reach + random.IntN(2*reach+1), Y: c.Y - reach + random.IntN(2*reach+1)}
}
