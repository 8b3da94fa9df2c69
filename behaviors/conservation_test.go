package behaviors_test

import (
	"slices"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

var (
	// supplied is the wood that units brought, less what left with them or was demolished.
	supplied = ecs.NewResource[int]("supplied")
	stocks   = ecs.NewQuery1(behaviors.Stock)
	placed   = ecs.NewQuery1(systems.Position)
)

// newChaos has units take random commands while anything may be despawned, by a
// system or from inside a hook.
func newChaos(t *testing.T, seed uint64) *rig {
	r := newRig(t)
	w := r.w
	w.Use(supplied)
	*w.Rand(), *supplied.Get(w) = ecs.Rand(seed), 100
	behaviors.DefineBuilding(w, behaviors.BuildingKind{Name: "shed", Width: 3, Height: 1, Cost: behaviors.Goods{"wood": 7}, Time: time.Second / 4})
	behaviors.Stock.OnAttach(w, func(w *ecs.World, _ ecs.Entity, g *behaviors.Goods) { *supplied.Get(w) += (*g)["wood"] })
	behaviors.Stock.OnDetach(w, func(w *ecs.World, _ ecs.Entity, g *behaviors.Goods) { *supplied.Get(w) -= (*g)["wood"] })
	behaviors.Building.OnDetach(w, func(w *ecs.World, _ ecs.Entity, s *behaviors.Structure) { *supplied.Get(w) -= s.Cost["wood"] })
	sometimesDespawn := func(w *ecs.World, candidates ...ecs.Entity) {
		if w.Rand().IntN(12) == 0 {
			w.Despawn(candidates[w.Rand().IntN(len(candidates))])
		}
	}
	behaviors.Ghost.OnAttach(w, func(w *ecs.World, e ecs.Entity, s *behaviors.Site) { sometimesDespawn(w, e, s.Builder) })
	behaviors.Ghost.OnDetach(w, func(w *ecs.World, e ecs.Entity, s *behaviors.Site) { sometimesDespawn(w, e, s.Builder) })
	behaviors.Building.OnAttach(w, func(w *ecs.World, e ecs.Entity, s *behaviors.Structure) {
		sometimesDespawn(w, e, s.Builder, behaviors.GhostOf(w, s.Builder))
	})
	w.AddSystem("chaos", func(w *ecs.World) {
		if c := cell(w.Rand().IntN(15), w.Rand().IntN(12)); stocks.Count(w) < 6 && !systems.Grid.Get(w).Blocked(c) {
			r.unit(c.X, c.Y)
		}
		if all := slices.Collect(placed.Entities(w)); len(all) > 0 && w.Rand().IntN(4) == 0 {
			sometimesDespawn(w, all...)
		}
		stocks.Each(w, func(e ecs.Entity, _ *behaviors.Goods) { commandAtRandom(w, e) })
	})
	return r
}

func commandAtRandom(w *ecs.World, e ecs.Entity) {
	random := w.Rand()
	c := cell(random.IntN(18)-1, random.IntN(13)-1)
	switch roll := random.IntN(400); {
	case roll == 0:
		events.Send(w, behaviors.Cancel.To(e, ecs.Tag{}))
	case roll == 1:
		events.Send(w, behaviors.Walk.To(e, behaviors.ClickOrder(c.Center())))
	case roll == 2:
		events.Send(w, behaviors.Steer.To(e, geom.V(float64(c.X%2), 0)))
	case roll < 20:
		events.Send(w, behaviors.Build.To(e, behaviors.Plan{Kind: []string{"hut", "shed"}[roll%2], Restart: roll == 3}))
	case roll < 40:
		events.Send(w, behaviors.Aim.To(e, c))
	case roll < 80:
		events.Send(w, behaviors.Confirm.To(e, c))
	}
}

func TestBuildingNeverCreatesOrLosesResourcesOrReservations(t *testing.T) {
	for seed := range uint64(4) {
		r := newChaos(t, seed)
		built := enginetest.Record(r.Game, behaviors.Placed)
		for tick := 1; tick <= 6000 && !t.Failed(); tick++ {
			r.Step()
			checkBooks(r)
		}
		if len(built.Events) < 10 {
			t.Errorf("seed %d: only %d buildings were placed", seed, len(built.Events))
		}
	}
}

func checkBooks(r *rig) {
	wood, taken, grid := 0, nav.NewGrid(20, 12), systems.Grid.Get(r.w)
	hold := func(area nav.Footprint, cost behaviors.Goods) {
		r.equal(taken.Free(area), true)
		taken.Fill(area, true)
		wood += cost["wood"]
	}
	buildings.Each(r.w, func(_ ecs.Entity, s *behaviors.Structure) { hold(s.Footprint, s.Cost) })
	standing := taken.Clone()
	standing.Fill(nav.Footprint{X: 15, W: 1, H: 12}, true)
	r.equal(grid.Stamp(), standing.Stamp())
	ghosts.Each(r.w, func(e ecs.Entity, s *behaviors.Site) {
		r.equal(behaviors.GhostOf(r.w, s.Builder), e)
		if s.Reserved {
			hold(s.Footprint, s.Cost)
		}
	})
	stocks.Each(r.w, func(e ecs.Entity, g *behaviors.Goods) {
		p, _ := systems.PointOf(r.w, e)
		wood += (*g)["wood"]
		if (*g)["wood"] < 0 || !grid.CanWalk(p, p, 0.3) {
			r.t.Errorf("tick %d: %v has %v at %v", r.w.Tick(), e, *g, p)
		}
	})
	r.equal(wood, *supplied.Get(r.w))
	r.equal(r.w.Len(), stocks.Count(r.w)+ghosts.Count(r.w)+buildings.Count(r.w))
	for i := range 20 * 12 {
		if c := cell(i%20, i/20); behaviors.Taken(r.w, nav.Footprint{X: c.X, Y: c.Y, W: 1, H: 1}) != taken.Blocked(c) {
			r.t.Errorf("tick %d: the claim on %v is wrong", r.w.Tick(), c)
		}
	}
}

func TestAllOfBuildingAndWalkingIsSavedState(t *testing.T) {
	err := enginetest.Sync(enginetest.SyncConfig{New: func() *engine.Game { return newChaos(t, 9).Game }, Duration: 20 * time.Second})
	if err != nil {
		t.Fatal(err)
	}
}
