package released

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/physics"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
	"github.com/tickwork/tickwork/tuning"
)

// This game has what 7d4dd88 lacks: terrain, kinds and sizes of walker, a group, fog, a
// treasury, crates, turned families, tuning, a transition, a timed state and a dialogue.
// Change it only by the changelog's upgrade steps.

var numbers = tuning.New[struct{ Speed float64 }]("numbers")

// fieldMoments are its saves, in order of their ticks.
var fieldMoments = []struct {
	name string
	tick int64
}{{"fading", 10}, {"ordered", 62}, {"marching", 150}, {"talking", 215}}

const army = 9

func newFieldGame(t *testing.T) *engine.Game {
	file, err := numbers.Load(fstest.MapFS{"n.toml": {Data: []byte("speed = 3")}}, "n.toml")
	assert.NoError(t, err)
	return engine.New(engine.Config{Version: 1}, behaviors.Construction, physics.Plugin, systems.Fog,
		scene.Transitions, scene.Dialogue, file.Plugin, fieldRules)
}

func fieldRules(w *ecs.World) {
	w.Use(name, count)
	systems.SetPathBudget(w, 1)
	systems.DefineWalkerKind(w, nav.Kind{Costs: map[string]float64{"swamp": 3}})
	systems.DefineWalkerKind(w, nav.Kind{Name: "boat", Costs: map[string]float64{"water": 1}, Only: true})
	systems.DefineWalkerKind(w, nav.Kind{Name: "bird", Flies: true})
	behaviors.DefineBuilding(w, behaviors.BuildingKind{Name: "hut", Width: 2, Height: 2, Cost: behaviors.Goods{"wood": 30}, Time: 3 * time.Second})
	scene.DefineLevel(w, "camp", func(w *ecs.World) { w.Spawn(name.With("tent")) })
	scene.DefineLevel(w, "field", field)
	scene.DefineState(w, scene.State{Name: "day", Lasts: 6 * time.Second, Next: "night"})
	scene.DefineState(w, scene.State{Name: "night"})
	w.AddSystem("push", func(w *ecs.World) {
		for _, e := range allCalled(w, "pusher") {
			physics.Mover.Get(w, e).Velocity = geom.V(3, 0)
		}
	})
	count.On(w, events.Default, func(w *ecs.World, e *events.Event[string]) {
		switch e.Data {
		case "leave":
			scene.ChangeLevelAfter(w, "field", time.Second/2, time.Second/4)
		case "talk":
			scene.Say(w, "Who goes there, so late in the day?", "止まれ")
		}
	})
	scene.Begin(w, func(w *ecs.World) {
		scene.ChangeLevel(w, "camp")
		scene.ChangeState(w, "day")
	})
}

// field has a wall with a gate, a swamp behind that, and a river along its foot.
func field(w *ecs.World) {
	systems.SetMap(w, nav.NewMap(40, 30, func(c nav.Cell) nav.Terrain {
		switch {
		case c.Y >= 26:
			return nav.Terrain{Name: "water", Stops: nav.Walkers}
		case c.X == 14 && (c.Y < 5 || c.Y > 9), c.X == 39:
			return nav.Terrain{Stops: nav.Everything}
		case c.X > 16 && c.X < 20:
			return nav.Terrain{Name: "swamp"}
		}
		return nav.Terrain{}
	}))
	systems.SetTerrain(w, nav.Footprint{X: 17, Y: 6, W: 3, H: 2}, nav.Terrain{Name: "road"})
	spawn := spawner(w)
	speed := numbers.Get(w).Speed
	for i := range army {
		spawn("soldier", 7.5+float64(i%3), 5.5+float64(i/3), systems.Owner.With(1),
			systems.Walker.With(systems.Body{Speed: speed, Radius: .4, Weight: 1}), systems.Viewer.With(systems.Vision{Team: 1, Range: 4}))
	}
	spawn("giant", 4, 18, systems.Walker.With(systems.Body{Speed: speed, Radius: 1.5}))
	spawn("boat", 2.5, 28.5, systems.Walker.With(systems.Body{Speed: speed, Radius: .4, Kind: "boat"}))
	spawn("bird", 10.5, 20.5, systems.Walker.With(systems.Body{Speed: speed, Radius: .4, Kind: "bird"}))
	spawn("tree", 0, 0, systems.Obstacle.With(nav.Footprint{X: 36, Y: 1, W: 2, H: 2}))
	vault := spawn("vault", 1, 1, behaviors.Stock.With(behaviors.Goods{"wood": 100}))
	spawn("builder", 2.5, 2.5, systems.Walker.With(systems.Body{Speed: speed, Radius: .3}), behaviors.Treasury.With(vault))

	spawn("pusher", 26, 23, physics.Collider.With(physics.Actor(physics.Box(1, 1))), physics.Mover.With(physics.Motion{}))
	spawn("crate", 28, 23, physics.Collider.With(physics.Solid(physics.Box(1, 1))), physics.Mover.With(physics.Motion{Pushable: .5}))
	puck := spawn("puck", 24, 18, physics.Collider.With(physics.Actor(physics.Circle(.5))), physics.Mover.With(physics.Motion{Velocity: geom.V(1, 0), Drag: 1}))
	physics.Mover.Get(w, puck).Knock(geom.V(0, -1), 4*time.Second)
	mill := spawn("mill", 34, 14)
	scene.SetParent(w, spawn("sail", 0, 0, physics.Collider.With(physics.Trigger(physics.Capsule(geom.V(-1, 0), geom.V(1, 0), .25)))), mill, geom.V(1, 0))
	scene.SetAngle(w, mill, 1)
	scene.SetScale(w, mill, geom.V(2, 2))
}

func allCalled(w *ecs.World, called string) (all []ecs.Entity) {
	named.Each(w, func(e ecs.Entity, its *string) {
		if *its == called {
			all = append(all, e)
		}
	})
	return all
}

func fieldCommands(w *ecs.World) []events.Command {
	walk := func(called string, x, y int) events.Command {
		return behaviors.Walk.For(allCalled(w, called)[0], systems.Order{Goal: nav.To(nav.Cell{X: x, Y: y})})
	}
	switch w.Tick() {
	case 0:
		return []events.Command{count.For(events.Broadcast, "leave"), numbers.Change.For(events.Broadcast, struct{ Speed float64 }{4})}
	case 60:
		return []events.Command{
			behaviors.WalkGroup.For(events.Broadcast, systems.GroupOrder{Units: allCalled(w, "soldier"), Goal: nav.To(nav.Cell{X: 30, Y: 6}), KeepPace: true}),
			walk("giant", 23, 12), walk("boat", 30, 28), walk("bird", 22, 20),
			behaviors.Build.For(allCalled(w, "builder")[0], behaviors.Plan{Kind: "hut", Confirmed: true, Corner: nav.Cell{X: 4, Y: 1}}),
		}
	case 200:
		return []events.Command{count.For(events.Broadcast, "talk")}
	case 400, 500:
		return []events.Command{scene.Continue.For(events.Broadcast, ecs.Tag{})}
	}
	return nil
}

func playFieldTo(g *engine.Game, tick int64) {
	for g.World().Tick() < tick {
		g.Step(fieldCommands(g.World())...)
	}
}

func describeField(w *ecs.World) string {
	text := &strings.Builder{}
	transition, _ := scene.CurrentTransition(w)
	line, _ := scene.CurrentLine(w)
	fmt.Fprintln(text, "tick", w.Tick(), scene.CurrentLevel(w), scene.CurrentState(w), scene.Remaining(w), "frozen", scene.Frozen(w), "speed", numbers.Get(w).Speed)
	fmt.Fprintf(text, "from %q to %q at %d, saying %q as far as %v\n", transition.From, transition.To, transition.Changes, line.Text, line.Shown)
	named.Each(w, func(e ecs.Entity, called *string) {
		at, _ := systems.PointOf(w, e)
		fmt.Fprint(text, e, " ", *called, " at ", at.X, at.Y)
		if body := systems.Walker.Get(w, e); body != nil {
			_, ordered := body.Order()
			fmt.Fprintf(text, " %q radius %v weight %v ordered %v", body.Kind, body.Radius, body.Weight, ordered)
		}
		if pose, posed := scene.PoseOf(w, e); posed {
			fmt.Fprint(text, " angle ", pose.Angle, " scale ", pose.Scale.X)
		}
		if stock := behaviors.Stock.Get(w, e); stock != nil {
			fmt.Fprint(text, " stock ", *stock)
		}
		fmt.Fprintln(text)
	})
	// Each cell has its terrain's initial, or # if it is blocked. Then + is seen, and - explored.
	for y := range 30 {
		var terrain, fog string
		for x := range 40 {
			cell := nav.Cell{X: x, Y: y}
			if systems.Grid.Get(w).Blocked(cell) {
				terrain += "#"
			} else {
				terrain += (systems.MapOf(w).At(cell).Name + ".")[:1]
			}
			fog += map[[2]bool]string{{true, true}: "+", {false, true}: "-", {}: "."}[[2]bool{systems.Sees(w, 1, cell.Center()), systems.Explored(w, 1, cell.Center())}]
		}
		fmt.Fprintln(text, terrain, fog)
	}
	return text.String()
}

func checkTheEndOfTheField(t *testing.T, w *ecs.World) {
	t.Helper()
	_, talking := scene.CurrentLine(w)
	assert.Equal(t, []any{scene.CurrentLevel(w), scene.CurrentState(w), scene.Frozen(w), talking}, []any{"field", "night", false, false})
	assert.Equal(t, *behaviors.Stock.Get(w, allCalled(w, "vault")[0]), behaviors.Goods{"wood": 70})
	assert.Equal(t, []bool{systems.Sees(w, 1, geom.V(8, 6)), systems.Explored(w, 1, geom.V(8, 6)), systems.Sees(w, 1, geom.V(30, 6))}, []bool{false, true, true})
	assert.Equal(t, []any{len(allCalled(w, "soldier")), systems.Grid.Get(w).Blocked(nav.Cell{X: 4, Y: 1})}, []any{army, true})
	for _, want := range []struct {
		called       string
		x, y, within float64
	}{
		{"soldier", 30.5, 6.5, 2.5}, {"giant", 23.5, 12.5, 1}, {"boat", 30.5, 28.5, .01}, {"bird", 22.5, 20.5, .01},
		{"crate", 38.5, 23, .01}, {"puck", 25, 16, .1}, {"sail", 35.08, 15.68, .01},
	} {
		for _, e := range allCalled(w, want.called) {
			if at, _ := systems.PointOf(w, e); at.Dist(geom.V(want.x, want.y)) > want.within {
				t.Errorf("the %s %v is at %v, want %v, %v", want.called, e, at, want.x, want.y)
			}
		}
	}
}

func writeField(t *testing.T, folder string) {
	g := newFieldGame(t)
	t.Setenv("TICKWORK_ACCEPT", "1")
	enginetest.CheckSchema(t, g, folder)
	for _, moment := range fieldMoments {
		playFieldTo(g, moment.tick)
		assert.NoError(t, g.SaveFile(filepath.Join(folder, moment.name+".save")))
		assert.NoError(t, os.WriteFile(filepath.Join(folder, moment.name+".txt"), []byte(describeField(g.World())), 0o644))
	}
}

func TestEachSaveOfTheFieldOpensAsItWasAndPlaysOn(t *testing.T) {
	folders, err := filepath.Glob("testdata/*/field")
	assert.NoError(t, err)
	today := t.TempDir()
	writeField(t, today)
	t.Setenv("TICKWORK_ACCEPT", "")
	for _, folder := range append(folders, today) {
		enginetest.CheckSchema(t, newFieldGame(t), folder)
		for _, moment := range fieldMoments {
			t.Run(moment.name, func(t *testing.T) {
				file := filepath.Join(folder, moment.name)
				t.Log(file)
				loaded := func() *engine.Game {
					g := newFieldGame(t)
					assert.NoError(t, g.LoadFile(file+".save"))
					return g
				}
				g := loaded()
				saved, err := os.ReadFile(file + ".txt")
				assert.NoError(t, err)
				assert.Equal(t, describeField(g.World()), string(saved))
				playFieldTo(g, 1800)
				checkTheEndOfTheField(t, g.World())
				assert.NoError(t, enginetest.Sync(enginetest.SyncConfig{New: loaded, Duration: 2 * time.Second, Commands: fieldCommands}))
			})
		}
	}
}
