package behaviors_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/behaviors/action"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

var (
	ghosts    = ecs.NewQuery1(behaviors.Ghost)
	buildings = ecs.NewQuery1(behaviors.Building)
)

// A rig is a map of 20 by 12 cells with a wall down column 15, which cuts off
// what lies beyond. The hero stands on (1, 1) and walks 4 cells a second.
type rig struct {
	*engine.Game
	t    *testing.T
	w    *ecs.World
	hero ecs.Entity
	log  []string
}

func newRig(t *testing.T) *rig {
	g := engine.New(engine.Config{Seed: 1}, behaviors.Basics, behaviors.Basics, behaviors.Construction, behaviors.Walking)
	r := &rig{Game: g, t: t, w: g.World()}
	*systems.Grid.Get(r.w) = *nav.NewGrid(20, 12)
	systems.Grid.Get(r.w).Fill(nav.Footprint{X: 15, W: 1, H: 12}, true)
	behaviors.DefineBuilding(r.w, behaviors.BuildingKind{
		Name: "hut", Width: 2, Height: 2, Cost: behaviors.Goods{"wood": 30, "stone": 1}, Time: 3 * time.Second,
	})
	r.hero = r.unit(1, 1)
	note(r, action.Started, func(a action.Report) string { return a.Action })
	note(r, action.Refused, func(a action.Report) string { return a.Action + " refused" })
	note(r, action.Ended, func(a action.Report) string { return strings.TrimSuffix(a.Outcome.String()+":"+a.Reason, ":") })
	note(r, behaviors.Placed, func(p behaviors.Placement) string { return "placed " + p.Kind })
	return r
}

func note[T any](r *rig, event events.Type[T], describe func(T) string) {
	event.Observe(r.w, func(e events.Effect[T]) {
		if e.Target == r.hero {
			r.log = append(r.log, fmt.Sprint(describe(e.Data), "@", e.Tick))
		}
	})
}

func (r *rig) unit(x, y int) ecs.Entity {
	return r.w.Spawn(
		systems.Position.With(systems.At(cell(x, y).Center())),
		systems.Walker.With(systems.Body{Speed: 4, Radius: 0.3}),
		behaviors.Stock.With(behaviors.Goods{"wood": 100, "stone": 5}),
	)
}

func cell(x, y int) nav.Cell { return nav.Cell{X: x, Y: y} }

func (r *rig) run(d time.Duration) { enginetest.Run(r.Game, d) }

func (r *rig) click(x, y int) events.Command {
	return behaviors.Walk.For(r.hero, behaviors.ClickOrder(cell(x, y).Center()))
}

func (r *rig) steer(x, y float64) events.Command { return behaviors.Steer.For(r.hero, geom.V(x, y)) }

func (r *rig) cancel() events.Command { return behaviors.Cancel.For(r.hero, ecs.Tag{}) }

func (r *rig) preview() events.Command {
	return behaviors.Build.For(r.hero, behaviors.Plan{Kind: "hut", Urgent: true})
}

// build orders a hut, in one tick.
func (r *rig) build(builder ecs.Entity, x, y int) {
	r.Step(behaviors.Build.For(builder, behaviors.Plan{Kind: "hut"}), behaviors.Confirm.For(builder, cell(x, y)))
}

func (r *rig) where() geom.Vec {
	p, _ := systems.PointOf(r.w, r.hero)
	return p
}

// holdings gives the hero's stock, and what stands or is reserved.
func (r *rig) holdings() string {
	stock := *behaviors.Stock.Get(r.w, r.hero)
	return fmt.Sprintf("wood %d, stone %d, ghosts %d, buildings %d, taken %v", stock["wood"], stock["stone"],
		ghosts.Count(r.w), buildings.Count(r.w), behaviors.Taken(r.w, nav.Footprint{X: -5, Y: -5, W: 99, H: 99}))
}

const (
	untouched = "wood 100, stone 5, ghosts 0, buildings 0, taken false"
	oneHut    = "wood 70, stone 4, ghosts 0, buildings 1, taken true"
)

func (r *rig) equal(got, want any) {
	r.t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		r.t.Errorf("got %v, want %v", got, want)
	}
}

// heard checks the hero's events since it was last called.
func (r *rig) heard(want string) {
	r.t.Helper()
	r.equal(strings.Join(r.log, ", "), want)
	r.log = nil
}
