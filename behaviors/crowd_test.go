package behaviors_test

import (
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/behaviors/action"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

// crowd gives the hero a weight, and spawns more such units on each cell of an area.
func (r *rig) crowd(area nav.Footprint) (units []ecs.Entity) {
	systems.Walker.Get(r.w, r.hero).Weight = 1
	for i := range area.W * area.H {
		units = append(units, r.unit(area.X+i%area.W, area.Y+i/area.W))
		systems.Walker.Get(r.w, units[i]).Weight = 1
	}
	return units
}

func TestWalkGroupStartsLocomotionForEachUnitThatMayGo(t *testing.T) {
	r := newRig(t)
	units := r.crowd(nav.Footprint{X: 1, Y: 3, W: 2, H: 2})
	vetoed, steered, gone := units[0], units[1], units[2]
	behaviors.Walk.On(r.w, events.High, func(_ *ecs.World, e *events.Event[systems.Order]) {
		if e.Target == vetoed {
			e.Stop()
		}
	})
	r.w.Despawn(gone)
	r.Step(behaviors.Steer.For(steered, geom.V(0, 1)), r.click(1, 9))
	r.Step(behaviors.WalkGroup.For(events.Broadcast, systems.GroupOrder{Units: append(units, r.hero, r.hero), Goal: nav.To(cell(10, 5))}))
	r.equal([]string{action.Current(r.w, vetoed), action.Current(r.w, units[3])}, "[ locomotion]")
	r.run(4 * time.Second)
	other, _ := systems.PointOf(r.w, units[3])
	r.equal([]any{other.Sub(r.where()).Dist(geom.V(1, 3)) < .2, other.Dist(geom.V(10.5, 5.5)) < 2}, "[true true]")
	r.heard("locomotion@1, interrupted:replaced@2, locomotion@2, completed@136")
}

func TestAWalkThatIsBlockedFailsWithThatReason(t *testing.T) {
	r := newRig(t)
	for _, e := range r.crowd(nav.Footprint{X: 4, W: 1, H: 12}) {
		systems.Walker.Get(r.w, e).HoldsGround = true
	}
	ended := enginetest.Record(r.Game, action.Ended)
	r.Step(r.click(9, 1))
	r.run(10 * time.Second)
	r.equal(ended.Data()[0].Reason, behaviors.ReasonBlocked)
}

func TestABuilderWorksInACrowdWhichStepsOffItsSite(t *testing.T) {
	r := newRig(t)
	units := r.crowd(nav.Footprint{X: 4, Y: 2, W: 6, H: 6})
	r.build(r.hero, 6, 4)
	r.run(2 * time.Second)
	working := r.where()
	r.Step(behaviors.WalkGroup.For(events.Broadcast, systems.GroupOrder{Units: units[:6], Goal: nav.To(cell(3, 9))}))
	r.run(2 * time.Second)
	r.equal(r.where(), working)
	r.run(4 * time.Second)
	r.equal([]any{r.holdings(), systems.Walker.Get(r.w, r.hero).HoldsGround}, []any{oneHut, false})
}

func TestBuildersShareATreasuryWhichGetsEachRefund(t *testing.T) {
	r := newRig(t)
	treasury := r.w.Spawn(behaviors.Stock.With(behaviors.Goods{"wood": 70, "stone": 9}))
	second, third := r.unit(1, 5), r.unit(1, 9)
	for _, e := range []ecs.Entity{r.hero, second, third} {
		behaviors.Treasury.Add(r.w, e, treasury)
	}
	wood := func() int { return (*behaviors.Stock.Get(r.w, treasury))["wood"] }
	r.build(r.hero, 3, 1)
	r.build(second, 3, 5)
	r.equal([]any{wood(), behaviors.CheckSite(r.w, third, "hut", cell(3, 9))}, "[10 unaffordable]")
	behaviors.Treasury.Remove(r.w, second)
	r.w.Despawn(second)
	r.run(5 * time.Second)
	r.equal([]any{wood(), r.holdings()}, "[40 wood 100, stone 5, ghosts 0, buildings 1, taken true]")
}

func TestAStreamOfPassersByCannotKeepASiteOccupied(t *testing.T) {
	r := newRig(t)
	units := r.crowd(nav.Footprint{X: 3, Y: 4, W: 8, H: 2})
	r.build(r.hero, 6, 4)
	for r.w.Tick() < 7*60 {
		for _, e := range units {
			if _, ordered := systems.Walker.Get(r.w, e).Order(); !ordered {
				at, _ := systems.PointOf(r.w, e)
				systems.Travel(r.w, e, systems.Order{Goal: nav.To(cell(13-int(at.X), int(at.Y))).OrNearest()})
			}
		}
		r.Step()
		for _, e := range units {
			if at, _ := systems.PointOf(r.w, e); !systems.Grid.Get(r.w).CanWalk(at, at, 0.3) {
				t.Fatalf("tick %d: %v is in a wall, at %v", r.w.Tick(), e, at)
			}
		}
	}
	r.equal(r.holdings(), oneHut)
}
