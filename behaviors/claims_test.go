package behaviors_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

func (r *rig) spawnBuilding(x, y int) ecs.Entity {
	return r.w.Spawn(behaviors.Building.With(behaviors.Structure{Footprint: nav.Footprint{X: x, Y: y, W: 2, H: 1}}))
}

// row draws columns 12 to 17 of row 5: B is blocked and taken, # blocked, t taken.
func (r *rig) row() (cells string) {
	for x := 12; x < 18; x++ {
		blocked, taken := systems.Grid.Get(r.w).Blocked(cell(x, 5)), behaviors.Taken(r.w, nav.Footprint{X: x, Y: 5, W: 1, H: 1})
		cells += map[[2]bool]string{{true, true}: "B", {true, false}: "#", {false, true}: "t", {}: "."}[[2]bool{blocked, taken}]
	}
	return cells
}

func TestDemolitionKeepsWhatElseHoldsTheCells(t *testing.T) {
	for _, c := range []struct {
		order [3]int
		rows  [3]string
	}{
		{[3]int{0, 1, 2}, [3]string{"..BBB.", "...BB.", "...#.."}},
		{[3]int{2, 1, 0}, [3]string{".BBB..", ".BB#..", "...#.."}},
		{[3]int{1, 0, 2}, [3]string{".BBBB.", "...BB.", "...#.."}},
	} {
		r := newRig(t)
		built := []ecs.Entity{r.spawnBuilding(13, 5), r.spawnBuilding(14, 5), r.spawnBuilding(15, 5)}
		for step, i := range c.order {
			loaded := newRig(t)
			transfer(t, r, loaded)
			r = loaded
			r.w.Despawn(built[i])
			r.equal(r.row(), c.rows[step])
		}
	}
}

func TestABuildingAndASiteUnderItKeepEachOthersClaims(t *testing.T) {
	r := newRig(t)
	r.build(r.hero, 12, 5)
	r.w.Despawn(r.spawnBuilding(13, 5))
	r.equal(r.row(), "tt.#..")
	over := r.spawnBuilding(13, 5)
	r.Step(r.cancel())
	r.equal(r.row(), ".BB#..")
	r.w.Despawn(over)
	r.equal(r.row(), "...#..")
}

func TestBuildingsStandOnAGridThatReplacesTheirs(t *testing.T) {
	for _, side := range []int{20, 30} {
		r := newRig(t)
		old := r.spawnBuilding(12, 5)
		*systems.Grid.Get(r.w) = *nav.NewGrid(side, 12)
		systems.Grid.Get(r.w).Set(cell(12, 5), true)
		loaded := newRig(t)
		transfer(t, r, loaded)
		r.Step()
		r.equal(r.row(), "BB....")
		for _, r := range []*rig{r, loaded} {
			r.w.Despawn(old)
			r.equal(r.row(), "#.....")
		}
	}
}

func TestABuildingCanBeOrderedInOneStep(t *testing.T) {
	plan := behaviors.Plan{Kind: "hut", Confirmed: true, Corner: cell(3, 1)}
	for name, order := range map[string]func(r *rig){
		"a command":  func(r *rig) { r.Step(behaviors.Build.For(r.hero, plan)) },
		"the action": func(r *rig) { behaviors.Construct.Start(r.w, r.hero, plan) },
		"two events": func(r *rig) {
			events.Send(r.w, behaviors.Build.To(r.hero, behaviors.Plan{Kind: "hut"}))
			events.Send(r.w, behaviors.Confirm.To(r.hero, plan.Corner))
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			order(r)
			r.run(5 * time.Second)
			r.equal(r.holdings(), oneHut)
			r.equal(behaviors.Building.Get(r.w, buildings.First(r.w)).Footprint, nav.Footprint{X: 3, Y: 1, W: 2, H: 2})
		})
	}
}

func TestAConfirmedPlanCanBeVetoed(t *testing.T) {
	r := newRig(t)
	behaviors.Confirm.On(r.w, events.High, func(_ *ecs.World, e *events.Event[nav.Cell]) { e.Stop() })
	r.Step(behaviors.Build.For(r.hero, behaviors.Plan{Kind: "hut", Confirmed: true, Corner: cell(3, 1)}))
	r.equal(r.holdings(), "wood 100, stone 5, ghosts 1, buildings 0, taken false")
}

func transfer(t *testing.T, from, to *rig) {
	t.Helper()
	var file bytes.Buffer
	assert.NoError(t, from.Save(&file))
	assert.NoError(t, to.Load(&file))
}
