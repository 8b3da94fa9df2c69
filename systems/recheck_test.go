package systems_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

func (f field) steps(n int) {
	for range n {
		f.Step()
	}
}

func TestAWalkerLeavesAWallWhileTheGridKeepsChanging(t *testing.T) {
	for name, start := range map[string]geom.Vec{"by a shoulder": geom.V(5.1, 5.5), "by its centre": geom.V(4.8, 5.5)} {
		for _, urgent := range []bool{false, true} {
			t.Run(fmt.Sprint(name, " urgent ", urgent), func(t *testing.T) {
				f := newField()
				far := nav.Cell{X: 28, Y: 18}
				f.w.Schedule(ecs.System{Name: "flicker", Before: []string{"tickwork.movement"}, Run: func(*ecs.World) { f.grid.Set(far, !f.grid.Blocked(far)) }})
				f.grid.Set(nav.Cell{X: 4, Y: 5}, true)
				e := f.walker(0, 0, 4)
				systems.Teleport(f.w, e, start)
				systems.Travel(f.w, e, orderTo(10, 5, urgent))
				f.steps(100)
				assert.Equal(t, f.pointOf(e), geom.V(10.5, 5.5))
				assert.Equal(t, len(f.paths.Data()), 1)
			})
		}
	}
}

func TestAWalkerThatSettledForLessGoesOnWhenTheGateOpens(t *testing.T) {
	for _, c := range []struct {
		name   string
		goal   nav.Cell
		urgent bool
		want   geom.Vec
	}{
		{"to its goal", nav.Cell{X: 27, Y: 2}, true, geom.V(27.5, 2.5)},
		{"in its turn", nav.Cell{X: 27, Y: 2}, false, geom.V(27.5, 2.5)},
		{"nearer to a goal off the map", nav.Cell{X: 40, Y: 2}, true, geom.V(29.5, 2.5)},
	} {
		t.Run(c.name, func(t *testing.T) {
			f, gate := newField(), nav.Cell{X: 20, Y: 2}
			f.grid.Fill(nav.Footprint{X: 20, W: 1, H: 20}, true)
			f.grid.Set(gate, false)
			e := f.walker(1, 2, 4)
			systems.Travel(f.w, e, systems.Order{Goal: nav.To(c.goal).OrNearest(), Urgent: c.urgent})
			for _, shut := range []bool{true, false} {
				f.steps(40)
				f.grid.Set(gate, shut)
			}
			f.steps(500)
			assert.Equal(t, f.pointOf(e), c.want)
			assert.Equal(t, f.ends.Data(), []systems.RouteEnd{systems.Arrived})
			assert.Equal(t, len(f.paths.Data()), 3)
		})
	}
}

// chase has a system give a new order on every tick, after the walkers have moved.
func chase(order func(w *ecs.World, e ecs.Entity, o systems.Order)) (g *engine.Game, unit ecs.Entity) {
	g = engine.New(engine.Config{}, behaviors.Walking, func(w *ecs.World) {
		*systems.Grid.Get(w) = *nav.NewGrid(60, 10)
		unit = w.Spawn(systems.Position.With(systems.At(geom.V(1.5, 5.5))), systems.Walker.With(systems.Body{Speed: 7.5}))
		w.AddSystem("chase", func(w *ecs.World) { order(w, unit, orderTo(40+int(w.Tick()/20), 3, false)) })
	})
	return g, unit
}

func TestAChaserReadsAsWalking(t *testing.T) {
	for name, order := range map[string]func(*ecs.World, ecs.Entity, systems.Order){
		"Travel": func(w *ecs.World, e ecs.Entity, o systems.Order) { systems.Travel(w, e, o) },
		"Walk":   func(w *ecs.World, e ecs.Entity, o systems.Order) { events.Send(w, behaviors.Walk.To(e, o)) },
	} {
		t.Run(name, func(t *testing.T) {
			g, unit := chase(order)
			g.Step()
			assert.Equal(t, systems.Walker.Get(g.World(), unit).State(), systems.Idle)
			for range 100 {
				g.Step()
				assert.Equal(t, systems.Walker.Get(g.World(), unit).State(), systems.Walking)
			}
			fresh := func() *engine.Game { g, _ := chase(order); return g }
			assert.NoError(t, enginetest.Sync(enginetest.SyncConfig{New: fresh, Duration: time.Second}))
		})
	}
}

func TestAChaserThatMustWaitForItsPathReadsAsIdle(t *testing.T) {
	f := newField()
	systems.SetPathBudget(f.w, 1)
	first, second := f.walker(1, 1, 4), f.walker(1, 3, 4)
	systems.Steer(f.w, second, geom.V(1, 0))
	f.Step()
	systems.Travel(f.w, first, orderTo(20, 1, false))
	systems.Travel(f.w, second, orderTo(20, 3, false))
	before := f.pointOf(second)
	f.Step()
	assert.Equal(t, f.pointOf(second), before)
	assert.Equal(t, systems.Walker.Get(f.w, second).State(), systems.Idle)
}

func TestNudgedWalkersGoTheSameWayInAGameThatWasRestored(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	f := newField()
	for range 40 {
		f.grid.Set(nav.Cell{X: 2 + random.IntN(26), Y: random.IntN(20)}, true)
	}
	var units []ecs.Entity
	for y := range 20 {
		units = append(units, f.walker(0, y, 6))
		systems.Travel(f.w, units[y], orderTo(29, random.IntN(20), true))
	}
	var state engine.Snapshot
	for tick := range 300 {
		assert.NoError(t, f.Snapshot(&state))
		fresh := newField()
		assert.NoError(t, fresh.Restore(&state))
		for i, e := range units {
			to := f.pointOf(e).Add(geom.V(random.Float64()-0.5, random.Float64()-0.5).Scale(float64(i) / 60))
			systems.MoveTo(f.w, e, to)
			systems.MoveTo(fresh.w, e, to)
		}
		f.Step()
		fresh.Step()
		if f.Hash() != fresh.Hash() {
			t.Fatalf("the games part at tick %d", tick+1)
		}
	}
	if n := len(f.paths.Data()); n <= len(units) {
		t.Errorf("only %d paths: no nudge put a walker behind a wall", n)
	}
}

func TestAWalkingBodyWalksHoweverItWasStored(t *testing.T) {
	for name, store := range map[string]func(*ecs.World, ecs.Entity, systems.Body) bool{"Set": systems.Walker.Set, "Replace": systems.Walker.Replace} {
		f := newField()
		e := f.walker(1, 1, 60)
		systems.Steer(f.w, e, geom.V(1, 0))
		steered := *systems.Walker.Get(f.w, e)
		systems.Halt(f.w, e)
		store(f.w, e, steered)
		f.Step()
		if got := f.pointOf(e); got != geom.V(2.5, 1.5) {
			t.Errorf("after %s it is at %v", name, got)
		}
	}
}

func TestAWalkerGoesOnWhenItsPositionIsReplaced(t *testing.T) {
	f := newField()
	e := f.walker(1, 1, 60)
	systems.Steer(f.w, e, geom.V(1, 0))
	systems.Position.Replace(f.w, e, systems.At(geom.V(5.5, 5.5)))
	f.Step()
	assert.Equal(t, f.pointOf(e), geom.V(6.5, 5.5))
}

// BenchmarkWalkers times a tick of 2,000 walkers on long routes, which the game
// leaves alone or nudges. An item is a walker.
func BenchmarkWalkers(b *testing.B) {
	for _, nudged := range []bool{false, true} {
		b.Run(fmt.Sprint("nudged=", nudged), func(b *testing.B) {
			f, random := newField(), rand.New(rand.NewPCG(1, 2))
			*f.grid = *nav.NewGrid(512, 512)
			for range 200 {
				f.grid.Fill(nav.Footprint{X: 8 + random.IntN(490), Y: random.IntN(512), W: 6, H: 6}, true)
			}
			units := make([]ecs.Entity, 2000)
			for i := range units {
				units[i] = f.walker(i%4, i/4, 0.01)
				systems.Travel(f.w, units[i], orderTo(511, random.IntN(512), true))
			}
			f.Step()
			for b.Loop() {
				for i := 0; nudged && i < len(units); i++ {
					systems.MoveTo(f.w, units[i], f.pointOf(units[i]).Add(geom.V(0, 0.001-0.002*float64(f.w.Tick()%2))))
				}
				f.Step()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(units)), "ns/item")
			assert.Equal(b, len(f.ends.Data()), 0)
		})
	}
}
