package released

import (
	"time"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/behaviors/tween"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/physics"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

// This game stands for a user's that has shipped: it has every part of the engine
// in use at once. Change it only by the changelog's upgrade steps.

type lamp struct{ Radius float64 }

var (
	name  = ecs.NewComponent[string]("name")
	light = ecs.NewComponent[lamp]("light")
	tally = ecs.NewResource[map[string]int]("tally")
	glow  = tween.Field("glow", light, func(l *lamp) *float64 { return &l.Radius })

	count  = events.New[string]("count")
	choose = events.New[string]("choose")

	named = ecs.NewQuery1(name)
)

func note(w *ecs.World, what string) { (*tally.Get(w))[what]++ }

func noting(what string) func(script.Run[int]) {
	return func(r script.Run[int]) { note(r.World, what) }
}

var boss = script.New("boss", func(s *script.Steps[int]) {
	s.First(func() {
		s.Defer(noting("shield down"))
		s.Sleep(5 * time.Second).Label("charging")
	}, func() {
		s.Forever(func() {
			s.Sleep(1100 * time.Millisecond).Label("reloading")
			s.Do(noting("fire"))
		})
	}, func() {
		s.All(
			func() { s.Sleep(time.Second).Label("roaring") },
			func() { script.Await(s, count, nil).Label("listening") },
		).Label("waking")
	}).Label("attacking")
	tween.Play(s, func(r script.Run[int]) tween.Handle {
		return tween.Position.By(r.World, r.Entity, geom.V(float64(*r.Locals), 0), time.Second, tween.InBack)
	}).Label("retreating")
	s.Do(noting("retreated"))
})

func newGame() *engine.Game {
	return engine.New(engine.Config{Version: 1},
		behaviors.Construction, physics.Plugin, tween.Plugin, glow.Plugin, scene.Plugin, netplay.Roster, rules)
}

func rules(w *ecs.World) {
	w.Use(name, light, tally, count, choose, boss)
	*tally.Get(w) = map[string]int{}
	systems.DefineClip(w, systems.Clip{Name: "slash", Duration: 4 * time.Second, Markers: []systems.Marker{
		{Name: "swish", At: 200 * time.Millisecond}, {Name: "hit", At: 3 * time.Second},
	}})
	behaviors.DefineBuilding(w, behaviors.BuildingKind{
		Name: "hut", Width: 2, Height: 2, Cost: behaviors.Goods{"wood": 30}, Time: 3 * time.Second,
	})
	scene.DefineLevel(w, "porch", func(w *ecs.World) { w.Spawn(name.With("doormat")) })
	scene.DefineLevel(w, "yard", yard)
	scene.DefineState(w, scene.State{Name: "playing"})
	scene.DefineState(w, scene.State{Name: "paused", Freezes: true, Enter: func(w *ecs.World) {
		cursor := w.Spawn(name.With("cursor"), scene.During.With("paused"), systems.Unfrozen.With(ecs.Tag{}))
		systems.After(w, time.Second, choose.To(cursor, "playing"))
	}})

	count.On(w, events.Default, func(w *ecs.World, e *events.Event[string]) { note(w, e.Data) })
	systems.Marked.On(w, events.Default, func(w *ecs.World, e *events.Event[systems.Mark]) { note(w, e.Data.Marker) })
	systems.RouteEnded.On(w, events.Default, func(w *ecs.World, e *events.Event[systems.RouteEnd]) { note(w, "route ended") })
	behaviors.Placed.On(w, events.Default, func(w *ecs.World, _ *events.Event[behaviors.Placement]) { note(w, "placed") })
	physics.Entered.On(w, events.Default, func(w *ecs.World, _ *events.Event[physics.Crossing]) { note(w, "entered") })
	physics.Exited.On(w, events.Default, func(w *ecs.World, _ *events.Event[physics.Crossing]) { note(w, "exited") })
	choose.On(w, events.Default, func(w *ecs.World, e *events.Event[string]) {
		switch e.Data {
		case "yard":
			scene.ChangeLevel(w, "yard")
		case "playing":
			scene.Thaw(w, "dialogue")
			scene.ChangeState(w, "playing")
		case "paused":
			scene.Freeze(w, "dialogue")
			scene.FreezeFor(w, 1500*time.Millisecond)
			scene.ChangeState(w, "paused")
		}
	})
	scene.Begin(w, func(w *ecs.World) {
		scene.ChangeLevel(w, "porch")
		scene.ChangeState(w, "playing")
	})
}

// spawner returns a function that spawns an entity with a name and a place.
func spawner(w *ecs.World) func(called string, x, y float64, values ...ecs.Value) ecs.Entity {
	return func(called string, x, y float64, values ...ecs.Value) ecs.Entity {
		return w.Spawn(append(values, name.With(called), systems.Position.With(systems.At(geom.V(x, y))))...)
	}
}

const crowd = 12

// yard has a wall with a gap for the walkers, and beneath them a floor for the bodies.
func yard(w *ecs.World) {
	spawn := spawner(w)
	grid := nav.NewGrid(40, 30)
	for y := range 16 {
		grid.Set(nav.Cell{X: 14, Y: y}, y < 5 || y > 8)
	}
	for x := range 40 {
		grid.Set(nav.Cell{X: x, Y: 16}, true)
		grid.Set(nav.Cell{X: x, Y: 28}, true)
	}
	*systems.Grid.Get(w) = *grid.Clone()
	physics.SetWalls(w, level.Walls{Cells: grid, Shapes: []level.Wall{
		{Shape: level.Polygon, Points: []geom.Vec{{X: 30, Y: 28}, {X: 36, Y: 25}, {X: 36, Y: 28}}},
	}}, physics.WallConfig{Enclosed: true})

	for i := range crowd {
		walker := spawn("walker", 6.5+float64(i%4)*.7, 5.5+float64(i/4)*.7,
			systems.Walker.With(systems.Body{Speed: 4, Radius: .4, Tolerance: 1}),
			physics.Collider.With(physics.Actor(physics.Circle(.4))), physics.Mover.With(physics.Motion{Weight: 1}))
		systems.Travel(w, walker, systems.Order{Goal: nav.To(nav.Cell{X: 22 + i%4*3, Y: 2 + i/4*4})})
	}
	builder := spawn("builder", 1.5, 13.5,
		systems.Walker.With(systems.Body{Speed: 4, Radius: .3}), behaviors.Stock.With(behaviors.Goods{"wood": 100}))
	events.Send(w, behaviors.Build.To(builder, behaviors.Plan{Kind: "hut"}))
	events.Send(w, behaviors.Confirm.To(builder, nav.Cell{X: 5, Y: 13}))
	systems.PlayClip(w, spawn("fencer", 2, 2), "slash")

	falling := func(velocity geom.Vec) ecs.Value {
		return physics.Mover.With(physics.Motion{Velocity: velocity, Gravity: 4})
	}
	actor := physics.Collider.With(physics.Actor(physics.Box(1, 1)))
	lift := spawn("lift", 5, 26, physics.Collider.With(physics.Solid(physics.Box(3, 1))))
	tween.Position.By(w, lift, geom.V(4, -3), 4*time.Second, tween.InOutSine, tween.Yoyo(), tween.Rest(time.Second))
	rider := spawn("rider", 5, 25, actor, falling(geom.Vec{}))
	scene.SetParent(w, spawn("sword", 0, 0), rider, geom.V(.5, 0))
	spawn("diver", 20, 18, actor, falling(geom.Vec{}))
	spawn("pool", 20, 22, physics.Collider.With(physics.Trigger(physics.Box(2, 5))))
	spawn("runner", 25, 27.5, actor, falling(geom.V(3, 0)))
	glow.To(w, spawn("torch", 1, 1, light.With(lamp{1})), 6, 5*time.Second, tween.OutQuad, tween.Delay(time.Second/2))
	boss.Start(w, spawn("boss", 30, 20), 3)
	systems.After(w, 7*time.Second, count.To(events.Broadcast, "bell"))
}

// commandsAfter gives the players' commands for the tick after tick.
func commandsAfter(tick int64) []events.Command {
	switch tick {
	case 0:
		return []events.Command{
			netplay.Joined.For(events.Broadcast, netplay.Arrival{Player: 1, Name: "Ann"}),
			netplay.Joined.For(events.Broadcast, netplay.Arrival{Player: 3, Name: "花子"}),
		}
	case 5:
		return []events.Command{choose.For(events.Broadcast, "yard")}
	case 130:
		return []events.Command{choose.For(events.Broadcast, "paused")}
	}
	return nil
}

func playTo(g *engine.Game, tick int64) {
	for g.World().Tick() < tick {
		g.Step(commandsAfter(g.World().Tick())...)
	}
}
