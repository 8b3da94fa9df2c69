package systems_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

const bodyRadius = 0.3

// A field is an open map of 30 by 20 cells.
type field struct {
	*engine.Game
	w     *ecs.World
	grid  *nav.Grid
	paths *enginetest.Log[systems.Path]
	ends  *enginetest.Log[systems.RouteEnd]
}

func newField() field {
	g := engine.New(engine.Config{}, systems.Movement, systems.Movement)
	grid := systems.Grid.Get(g.World())
	*grid = *nav.NewGrid(30, 20)
	return field{g, g.World(), grid, enginetest.Record(g, systems.PathFound), enginetest.Record(g, systems.RouteEnded)}
}

func (f field) walker(x, y int, speed float64) ecs.Entity {
	at := systems.At(nav.Cell{X: x, Y: y}.Center())
	return f.w.Spawn(systems.Position.With(at), systems.Walker.With(systems.Body{Speed: speed, Radius: bodyRadius}))
}

func (f field) pointOf(e ecs.Entity) geom.Vec {
	p, _ := systems.PointOf(f.w, e)
	return p
}

func (f field) outcome() string { return fmt.Sprintf("%v %v", f.ends.Data(), f.ends.Ticks()) }

func orderTo(x, y int, urgent bool) systems.Order {
	return systems.Order{Goal: nav.To(nav.Cell{X: x, Y: y}), Urgent: urgent}
}

func TestWalkerFollowsItsPathAtItsSpeed(t *testing.T) {
	f := newField()
	e := f.walker(1, 1, 4)
	body := systems.Walker.Get(f.w, e)
	systems.Travel(f.w, e, orderTo(9, 1, false))
	if body.State().String() != "idle" {
		t.Error("it walks before it has a path")
	}
	enginetest.Run(f.Game, time.Second)
	if p := f.pointOf(e); math.Abs(p.X-5.5) > 1e-9 || body.State().String() != "walking" || body.Facing != geom.V(1, 0) ||
		!slices.Equal(body.Waypoints(), []geom.Vec{geom.V(9.5, 1.5)}) {
		t.Errorf("after a second it is at %v: %+v", p, body)
	}
	enginetest.Run(f.Game, 2*time.Second)
	if f.pointOf(e) != geom.V(9.5, 1.5) || f.outcome() != "[arrived] [120]" || body.State() != systems.Idle {
		t.Errorf("it ends at %v with %v", f.pointOf(e), f.outcome())
	}
	if want := []systems.Path{{GridLength: 8, Cost: 8, End: nav.Cell{X: 9, Y: 1}, Reached: true}}; !slices.Equal(f.paths.Data(), want) {
		t.Errorf("paths: %v", f.paths.Data())
	}
}

func TestSteeringSlidesAlongWallsAndDiagonalsAreNoFaster(t *testing.T) {
	f := newField()
	diagonal, sliding, gentle := f.walker(1, 1, 4), f.walker(1, 0, 4), f.walker(1, 1, 4)
	systems.Steer(f.w, diagonal, geom.V(1, 1))
	systems.Steer(f.w, sliding, geom.V(1, -1))
	systems.Steer(f.w, gentle, geom.V(0.5, 0))
	enginetest.Run(f.Game, time.Second)
	systems.Steer(f.w, diagonal, geom.Vec{})
	systems.Steer(f.w, sliding, geom.V(math.NaN(), 1))
	systems.Halt(f.w, gentle)
	enginetest.Run(f.Game, time.Second)
	const along = 1.5 + 4/math.Sqrt2
	for e, want := range map[ecs.Entity]geom.Vec{diagonal: geom.V(along, along), sliding: geom.V(along, bodyRadius), gentle: geom.V(3.5, 1.5)} {
		if f.pointOf(e).Dist(want) > 1e-6 {
			t.Errorf("%v is at %v, want %v", e, f.pointOf(e), want)
		}
	}
}

func TestEveryOrderEndsOnce(t *testing.T) {
	f := newField()
	f.grid.Set(nav.Cell{X: 5, Y: 5}, true)
	e := f.walker(1, 1, 4)
	for _, end := range []func(){
		func() { systems.Halt(f.w, e) },
		func() { systems.Steer(f.w, e, geom.V(1, 0)) },
		func() { systems.Travel(f.w, e, orderTo(5, 5, true)) },
		func() { f.w.Despawn(e) },
	} {
		systems.Travel(f.w, e, orderTo(20, 10, false))
		f.Step()
		end()
		f.Step()
	}
	if got := f.outcome(); got != "[abandoned abandoned abandoned unreachable abandoned] [2 4 6 6 8]" {
		t.Error(got)
	}
	if systems.Travel(f.w, e, orderTo(1, 1, true)) || systems.Steer(f.w, e, geom.V(1, 0)) {
		t.Error("a despawned walker took an order")
	}
}

func TestQueueIsFirstComeFirstServedWithinItsBudgetAndUrgentOrdersPassIt(t *testing.T) {
	f := newField()
	systems.SetPathBudget(f.w, 1)
	a, b, gone, c, hero := f.walker(1, 1, 1), f.walker(1, 2, 1), f.walker(1, 3, 1), f.walker(1, 4, 1), f.walker(1, 5, 1)
	for _, e := range []ecs.Entity{c, a, gone, b, c} {
		systems.Travel(f.w, e, orderTo(20, 10, false))
	}
	f.w.Despawn(gone)
	f.w.AddSystem("after the queue", func(w *ecs.World) {
		if w.Tick() == 1 {
			systems.Travel(w, hero, orderTo(20, 10, true))
		}
	})
	enginetest.Run(f.Game, time.Second)
	var order []ecs.Entity
	for _, e := range f.paths.Events {
		order = append(order, e.Target)
	}
	if !slices.Equal(order, []ecs.Entity{c, hero, a, b}) || !slices.Equal(f.paths.Ticks(), []int64{1, 1, 2, 3}) {
		t.Errorf("answered %v at ticks %v", order, f.paths.Ticks())
	}
}

func TestOnlyAChangeThatBlocksThePathBringsANewOne(t *testing.T) {
	for _, urgent := range []bool{true, false} {
		f := newField()
		e := f.walker(1, 5, 4)
		systems.Travel(f.w, e, orderTo(25, 5, urgent))
		f.Step()
		f.grid.Set(nav.Cell{X: 10, Y: 15}, true)
		enginetest.Run(f.Game, time.Second)
		f.grid.Fill(nav.Footprint{X: 20, Y: 3, W: 2, H: 5}, true)
		enginetest.Run(f.Game, 10*time.Second)
		if ticks := f.paths.Ticks(); len(ticks) != 2 || ticks[1] < 62 || ticks[1] > 95 || urgent && ticks[1] != 62 || f.pointOf(e) != geom.V(25.5, 5.5) {
			t.Errorf("urgent %v: paths at %v, ending at %v", urgent, ticks, f.pointOf(e))
		}
	}
}

func TestWalkerThatIsMovedOffItsPathStillArrives(t *testing.T) {
	f := newField()
	f.grid.Fill(nav.Footprint{X: 0, Y: 8, W: 28, H: 1}, true)
	e := f.walker(1, 1, 20)
	systems.Travel(f.w, e, orderTo(25, 1, false))
	for _, to := range []geom.Vec{geom.V(3, 4), geom.V(3, 15)} {
		f.Step()
		systems.Teleport(f.w, e, to)
	}
	enginetest.Run(f.Game, 5*time.Second)
	if len(f.paths.Events) != 2 || f.pointOf(e) != geom.V(25.5, 1.5) {
		t.Errorf("%d paths, ending at %v", len(f.paths.Events), f.pointOf(e))
	}
}

func TestCopiedBodyTakesNoOrderAlong(t *testing.T) {
	f := newField()
	e := f.walker(1, 1, 60)
	systems.Travel(f.w, e, orderTo(5, 1, false))
	twin := f.w.Spawn(systems.Position.With(systems.At(geom.V(1.5, 3.5))), systems.Walker.With(*systems.Walker.Get(f.w, e)))
	systems.Travel(f.w, twin, orderTo(3, 3, false))
	enginetest.Run(f.Game, time.Second)
	if got := f.outcome(); got != "[arrived arrived] [2 4]" {
		t.Error(got)
	}
}

func TestOrderFromAnAttachHookIsCarriedOut(t *testing.T) {
	f := newField()
	systems.Position.OnAttach(f.w, func(w *ecs.World, e ecs.Entity, _ *systems.Location) {
		systems.Travel(w, e, orderTo(5, 1, false))
	})
	f.walker(1, 1, 60)
	enginetest.Run(f.Game, time.Second)
	if got := f.outcome(); got != "[arrived] [4]" || len(f.paths.Events) != 1 {
		t.Error(got, f.paths.Data())
	}
}

var allWalkers = ecs.NewQuery2(systems.Walker, systems.Position)

// newBustle has walkers of all speeds take random orders while walls come and go.
func newBustle() *engine.Game {
	f := newField()
	systems.SetPathBudget(f.w, 100)
	for i := range 40 {
		f.walker(i%30, i%20, float64(1+i*i*i/10))
	}
	f.w.AddSystem("bustle", func(w *ecs.World) {
		random := w.Rand()
		if c := (nav.Cell{X: random.IntN(30), Y: random.IntN(20)}); len(systems.Near(w, c.Center(), 1.2, nil)) == 0 {
			f.grid.Set(c, random.IntN(3) == 0)
		}
		allWalkers.Each(w, func(e ecs.Entity, _ *systems.Body, _ *systems.Location) {
			switch roll := random.IntN(200); roll {
			case 0:
				systems.Steer(w, e, geom.V(random.Float64()-0.5, random.Float64()-0.5))
			case 1, 2, 3:
				systems.Travel(w, e, orderTo(random.IntN(30), random.IntN(20), roll == 1))
			}
		})
	})
	return f.Game
}

func TestNoWalkerEverEntersABlockedCell(t *testing.T) {
	g := newBustle()
	for range 5000 {
		g.Step()
		allWalkers.Each(g.World(), func(e ecs.Entity, _ *systems.Body, l *systems.Location) {
			if !systems.Grid.Get(g.World()).CanWalk(l.Point(), l.Point(), bodyRadius) {
				t.Fatalf("tick %d: %v is at %v", g.World().Tick(), e, l.Point())
			}
		})
	}
}

func TestMovementAndTheQueueAreSavedState(t *testing.T) {
	if err := enginetest.Sync(enginetest.SyncConfig{New: newBustle, Duration: 5 * time.Second}); err != nil {
		t.Fatal(err)
	}
}

func TestWalkingAllocatesNothing(t *testing.T) {
	f := newField()
	e, x := f.walker(1, 1, 30), 1
	systems.RouteEnded.On(f.w, events.Default, func(w *ecs.World, _ *events.Event[systems.RouteEnd]) {
		x = 10 - x
		systems.Travel(w, e, orderTo(x, 1, false))
	})
	systems.Travel(f.w, e, orderTo(x, 1, false))
	f.paths.Events, f.ends.Events = slices.Grow(f.paths.Events, 100), slices.Grow(f.ends.Events, 100)
	if n := testing.AllocsPerRun(10, func() { enginetest.Run(f.Game, time.Second) }); n != 0 || len(f.ends.Events) < 30 {
		t.Errorf("%v allocations a second, over %d walks", n, len(f.ends.Events))
	}
}

func TestSettingAChangedCopyOfTheBodyKeepsTheOrderAndANewBodyEndsIt(t *testing.T) {
	for want, replace := range map[string]func(old systems.Body) systems.Body{
		"[arrived] [90]":   func(old systems.Body) systems.Body { old.Speed = 2; return old },
		"[abandoned] [31]": func(systems.Body) systems.Body { return systems.Body{Speed: 2} },
	} {
		f := newField()
		e := f.walker(0, 0, 4)
		systems.Travel(f.World(), e, orderTo(4, 0, true))
		enginetest.Run(f.Game, time.Second/2)
		systems.Walker.Set(f.World(), e, replace(*systems.Walker.Get(f.World(), e)))
		enginetest.Run(f.Game, 2*time.Second)
		if got := f.outcome(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestOverwritingABodyEndsItsOrderOnce(t *testing.T) {
	for name, overwrite := range map[string]func(w *ecs.World, e ecs.Entity){
		"Replace":   func(w *ecs.World, e ecs.Entity) { systems.Walker.Replace(w, e, systems.Body{Speed: 2}) },
		"a pointer": func(w *ecs.World, e ecs.Entity) { *systems.Walker.Get(w, e) = systems.Body{Speed: 2} },
	} {
		f := newField()
		e := f.walker(0, 0, 4)
		systems.Travel(f.w, e, orderTo(9, 0, false))
		f.steps(10)
		overwrite(f.w, e)
		f.steps(200)
		if got := f.outcome(); got != "[abandoned] [11]" {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestOneOwnersThousandOrdersDoNotHoldUpAnothersOne(t *testing.T) {
	for _, budget := range []int{1, 2000} {
		f := newField()
		systems.SetPathBudget(f.w, budget)
		var last ecs.Entity
		for i := range 1001 {
			last = f.walker(i%30, i%20, 1)
			systems.Owner.Add(f.w, last, events.Player(1+i/1000))
			systems.Travel(f.w, last, orderTo(29-i%30, 5, false))
		}
		f.steps(2)
		if state := systems.Walker.Get(f.w, last).State(); state != systems.Walking || len(f.paths.Events) > 200 {
			t.Errorf("with a budget of %d it is %v, after %d paths", budget, state, len(f.paths.Events))
		}
	}
}

func TestAnUnfrozenWalkerGetsItsPathAndWalksInAFreeze(t *testing.T) {
	f := newField()
	systems.Freezing(f.w)
	frozen, free := f.walker(1, 1, 4), f.walker(1, 3, 4)
	systems.Unfrozen.Add(f.w, free, ecs.Tag{})
	systems.SetFrozen(f.w, true)
	systems.Travel(f.w, frozen, orderTo(5, 1, false))
	systems.Travel(f.w, free, orderTo(5, 3, false))
	f.steps(60)
	if f.pointOf(frozen) != geom.V(1.5, 1.5) || f.pointOf(free) != geom.V(5.5, 3.5) || len(f.paths.Events) != 1 {
		t.Errorf("they are at %v and %v", f.pointOf(frozen), f.pointOf(free))
	}
	systems.SetFrozen(f.w, false)
	if f.steps(60); f.outcome() != "[arrived arrived] [60 120]" {
		t.Error(f.outcome())
	}
}
