package behaviors_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

func (r *rig) site() *behaviors.Site { return behaviors.Ghost.Get(r.w, behaviors.GhostOf(r.w, r.hero)) }

func (r *rig) clip() string {
	name, _ := systems.PlayingClip(r.w, r.hero)
	return name
}

func TestConstructGoesThroughItsSixSteps(t *testing.T) {
	r := newRig(t)
	area := nav.Footprint{X: 6, Y: 1, W: 2, H: 2}
	r.Step(r.preview(), behaviors.Aim.For(r.hero, cell(9, 9)))
	centre, _ := systems.PointOf(r.w, behaviors.GhostOf(r.w, r.hero))
	r.equal(centre, geom.V(10, 10))
	r.equal(r.holdings(), "wood 100, stone 5, ghosts 1, buildings 0, taken false")

	r.Step(behaviors.Confirm.For(r.hero, cell(6, 1)), behaviors.Aim.For(r.hero, cell(3, 3)), behaviors.Confirm.For(r.hero, cell(3, 3)))
	r.equal(r.holdings(), "wood 70, stone 4, ghosts 1, buildings 0, taken true")
	r.equal([]any{r.site().Footprint, r.site().Progress(r.w), r.site().Obstacle(r.w)}, []any{area, 0, ""})

	r.run(149 * time.Second / 60)
	r.equal([]any{r.where(), r.clip(), r.site().Progress(r.w)}, []any{geom.V(5.5, 1.5), "construct", 0.5})
	r.equal(systems.Grid.Get(r.w).Free(area), true)

	r.run(1500 * time.Millisecond)
	r.equal([]any{r.holdings(), r.clip(), systems.Grid.Get(r.w).Blocked(cell(7, 2))}, []any{oneHut, "construct-end", true})

	r.run(time.Second)
	r.heard("construct@1, placed hut@241, completed@271")
}

func TestUnknownKindFailsWithItsName(t *testing.T) {
	r := newRig(t)
	r.Step(behaviors.Build.For(r.hero, behaviors.Plan{Kind: "castle"}))
	r.heard(`construct@1, failed:unknown building "castle"@1`)
	r.equal(r.holdings(), untouched)
	r.equal(behaviors.CheckSite(r.w, r.hero, "castle", cell(1, 1)), `unknown building "castle"`)
}

func TestGhostShowsTheReasonForWhichConfirmingFails(t *testing.T) {
	for corner, reason := range map[nav.Cell]string{
		cell(14, 5): "blocked", cell(9, 9): "taken", cell(4, 9): "taken", cell(17, 5): "unreachable", cell(5, 5): "unaffordable",
		cell(-1, 0): "off the map", cell(3, 11): "off the map", cell(19, 3): "off the map", cell(math.MaxInt, math.MinInt): "off the map",
	} {
		r := newRig(t)
		r.w.Spawn(behaviors.Building.With(behaviors.Structure{Footprint: nav.Footprint{X: 5, Y: 10, W: 1, H: 1}}))
		r.build(r.unit(1, 5), 10, 10)
		(*behaviors.Stock.Get(r.w, r.hero))["stone"] = 0
		before := r.holdings()
		r.Step(r.preview(), behaviors.Aim.For(r.hero, corner))
		r.equal(r.site().Obstacle(r.w), reason)
		r.Step(behaviors.Confirm.For(r.hero, corner))
		r.heard("construct@2, failed:" + reason + "@3")
		r.equal(r.holdings(), before)
	}
}

func TestBuilderStepsOffItsOwnSiteAndFacesIt(t *testing.T) {
	r := newRig(t)
	r.build(r.hero, 0, 1)
	r.run(4 * time.Second)
	r.equal(r.holdings(), oneHut)
	facing := r.where().Add(systems.Walker.Get(r.w, r.hero).Facing)
	r.equal([]bool{systems.Grid.Get(r.w).Blocked(nav.CellAt(r.where())), systems.Grid.Get(r.w).Blocked(nav.CellAt(facing))}, "[false true]")
}

func TestBuilderWaitsFiveSecondsForAUnitToLeave(t *testing.T) {
	for leaves, want := range map[bool]string{true: "placed hut@302, completed@332", false: "failed:occupied@481"} {
		r := newRig(t)
		idler := r.unit(0, 0)
		systems.Teleport(r.w, idler, geom.V(4.2, 1.5)) // only its shoulder is on the site
		r.build(r.hero, 2, 1)
		r.run(5 * time.Second)
		if leaves {
			systems.Teleport(r.w, idler, geom.V(4.3, 1.5))
		}
		r.run(5 * time.Second)
		r.heard("construct@1, " + want)
		r.equal(r.holdings(), map[bool]string{true: oneHut, false: untouched}[leaves])
	}
}

func TestSiteThatIsBlockedOrCutOffMeanwhileFailsAndRefunds(t *testing.T) {
	for wall, want := range map[nav.Footprint]string{{X: 7, Y: 2, W: 1, H: 1}: "failed:blocked@240", {X: 3, W: 1, H: 12}: "failed:unreachable@2"} {
		r := newRig(t)
		r.Step(r.preview(), behaviors.Confirm.For(r.hero, cell(6, 1)))
		systems.Grid.Get(r.w).Fill(wall, true)
		r.run(5 * time.Second)
		r.heard("construct@1, " + want)
		r.equal(r.holdings(), untouched)
	}
}

func TestAnEndBeforePlacingRefundsAllAndAfterItTheBuildingStays(t *testing.T) {
	r := newRig(t)
	r.build(r.hero, 6, 1)
	enginetest.InterruptEveryTick(t, r.Game, r.hero, 10*time.Second, func(w *ecs.World) error {
		want := untouched
		if w.Tick() >= 240 {
			want = oneHut
		}
		r.run(4 * time.Second)
		if r.holdings() != want || r.clip() != "" {
			return fmt.Errorf("%s, with clip %q", r.holdings(), r.clip())
		}
		return nil
	})
}

func TestLocomotionAndConstructInterruptEachOther(t *testing.T) {
	r := newRig(t)
	r.Step(r.steer(1, 0))
	r.build(r.hero, 6, 1)
	r.Step(r.steer(0, 0), r.click(3, 3))
	r.heard("locomotion@1, interrupted:replaced@2, construct@2, interrupted:replaced@3, locomotion@3")
	r.equal(r.holdings(), untouched)
}

func TestSecondBuildIsRefusedUnlessItAsksToRestart(t *testing.T) {
	r := newRig(t)
	r.build(r.hero, 6, 1)
	r.Step(r.preview())
	r.Step(behaviors.Build.For(r.hero, behaviors.Plan{Kind: "hut", Restart: true}))
	r.heard("construct@1, construct refused@2, interrupted:replaced@3, construct@3")
	r.equal(r.holdings(), "wood 100, stone 5, ghosts 1, buildings 0, taken false")
}

func TestCommandsWithNothingToActOnAreIgnored(t *testing.T) {
	r := newRig(t)
	r.Step(r.cancel(), behaviors.Aim.For(r.hero, cell(5, 5)), behaviors.Confirm.For(r.hero, cell(5, 5)), r.preview())
	r.run(time.Second)
	r.heard("construct@1")
	r.equal(r.site().Reserved, false)
}

func TestDespawningTheGhostInterruptsAndRefunds(t *testing.T) {
	r := newRig(t)
	r.build(r.hero, 6, 1)
	r.w.Despawn(behaviors.GhostOf(r.w, r.hero))
	r.Step()
	r.heard("construct@1, interrupted:cancelled@2")
	r.equal(r.holdings(), untouched)
}

func TestDespawnedBuilderHasItsWholeStockAndFreesTheSite(t *testing.T) {
	r := newRig(t)
	var left string
	behaviors.Stock.OnDetach(r.w, func(_ *ecs.World, _ ecs.Entity, stock *behaviors.Goods) { left = fmt.Sprint(*stock) })
	other := r.unit(1, 5)
	r.build(other, 6, 1)
	r.w.Despawn(other)
	r.equal(left, "map[stone:5 wood:100]")
	r.equal(r.holdings(), untouched)
}

func TestDemolitionFreesTheCellsAndRefundsNothing(t *testing.T) {
	r := newRig(t)
	placed := enginetest.Record(r.Game, behaviors.Placed)
	r.build(r.hero, 6, 1)
	r.run(5 * time.Second)
	r.w.Despawn(placed.Data()[0].Building)
	r.equal(r.holdings(), "wood 70, stone 4, ghosts 0, buildings 0, taken false")
	r.equal(behaviors.CheckSite(r.w, r.hero, "hut", cell(6, 1)), "")
}

func TestGameCanRedefineKindsAndClips(t *testing.T) {
	r := newRig(t)
	behaviors.Stock.Remove(r.w, r.hero)
	behaviors.DefineBuilding(r.w, behaviors.BuildingKind{Name: "hut", Width: 1, Height: 1})
	systems.DefineClip(r.w, systems.Clip{
		Name: behaviors.ClipConstructEnd, Duration: 2 * time.Second,
		Markers: []systems.Marker{{Name: behaviors.MarkerConstructFinish, At: time.Second}},
	})
	r.build(r.hero, 2, 1)
	r.run(2 * time.Second)
	r.heard("construct@1, placed hut@2, completed@62")
	r.equal(len(behaviors.BuildingKinds(r.w)), 1)
	assert.Panics(r.t, `building "mint" is not valid`, func() {
		behaviors.DefineBuilding(r.w, behaviors.BuildingKind{Name: "mint", Width: 1, Height: 1, Cost: behaviors.Goods{"gold": -1}})
	})
}
