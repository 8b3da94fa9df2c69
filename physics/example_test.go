package physics_test

import (
	"fmt"
	"log"
	"time"

	"github.com/tickwork/tickwork/behaviors/tween"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/physics"
	"github.com/tickwork/tickwork/systems"
)

const (
	Players = physics.Custom << iota
	Enemies
	Bullets
)

// Pad is what the player holds down.
type Pad struct {
	Run        float64
	Jump, Down bool
}

var (
	Hero = ecs.NewComponent[Pad]("hero")
	Coin = ecs.NewComponent[int]("coin")

	heroes = ecs.NewQuery2(Hero, physics.Mover)
)

func at(x, y float64) ecs.Value { return systems.Position.With(systems.At(geom.V(x, y))) }

func control(w *ecs.World) {
	heroes.Each(w, func(_ ecs.Entity, pad *Pad, m *physics.Motion) {
		m.Velocity.X = 6 * pad.Run
		if pad.Jump && pad.Down {
			m.Drop()
		} else if pad.Jump && m.OnFloor() {
			m.Velocity.Y = -14
		}
	})
}

// A hero runs over a hill, up to a wall.
func Example() {
	cave, err := level.LoadFile("testdata/cave.tmx")
	if err != nil {
		log.Fatal(err)
	}
	game := engine.New(engine.Config{}, physics.Plugin)
	w := game.World()
	w.Use(Hero)

	systems.SetMap(w, cave.Map())
	hero := w.Spawn(at(1, 4), Hero.With(Pad{Run: 1}),
		physics.Collider.With(physics.Actor(physics.Box(.5, 1)).On(Players)),
		physics.Mover.With(physics.Motion{Gravity: 40, MaxFall: 20, StepHeight: .25}))
	w.Schedule(ecs.System{Name: "control", Run: control, Before: []string{physics.MoveSystem}})

	enginetest.Run(game, 2*time.Second)
	where, _ := systems.PointOf(w, hero)
	m := physics.Mover.Get(w, hero)
	fmt.Println(where, m.OnFloor(), m.OnWall())
	// Output: {10.75 3.5} true true
}

// A lift that a tween moves takes its rider along.
func ExampleSolid() {
	game := engine.New(engine.Config{}, physics.Plugin, tween.Plugin)
	w := game.World()
	rider := w.Spawn(at(0, -1), physics.Collider.With(physics.Actor(physics.Box(1, 1))), physics.Mover.With(physics.Motion{Gravity: 40}))

	lift := w.Spawn(at(0, 0), physics.Collider.With(physics.Solid(physics.Box(3, 1))))
	tween.Position.By(w, lift, geom.V(4, -3), time.Second, tween.InOutSine, tween.Yoyo(), tween.Forever())
	physics.Crushed.On(w, events.Default, func(w *ecs.World, e *events.Event[ecs.Entity]) { w.Despawn(e.Target) })

	enginetest.Run(game, time.Second)
	where, _ := systems.PointOf(w, rider)
	fmt.Printf("%.2f\n", where)
	// Output: {4.00 -4.00}
}

func ExampleTrigger() {
	game := engine.New(engine.Config{}, physics.Plugin)
	w := game.World()
	w.Use(Coin)
	w.Spawn(at(0, 0), physics.Collider.With(physics.Actor(physics.Box(1, 1)).On(Players)), physics.Mover.With(physics.Motion{Velocity: geom.V(6, 0)}))

	w.Spawn(at(3, 0), Coin.With(5), physics.Collider.With(physics.Trigger(physics.Circle(.3)).Against(Players)))
	events.Handle(w, Coin, physics.Entered, events.Default, func(w *ecs.World, e *events.Event[physics.Crossing], worth *int) {
		fmt.Println(e.Data.Other, "gains", *worth)
		w.Despawn(e.Target)
	})

	enginetest.Run(game, time.Second)
	// Output: 0v1 gains 5
}

// A bullet is a trigger that moves. It finds what it passes at any speed.
func ExampleMotion_bullet() {
	game := engine.New(engine.Config{}, physics.Plugin)
	w := game.World()
	w.Spawn(at(7, 0), physics.Collider.With(physics.Actor(physics.Circle(.5)).On(Enemies)))
	w.Spawn(at(9, 0), physics.Collider.With(physics.Solid(physics.Box(1, 9))))
	physics.Entered.On(w, events.Default, func(_ *ecs.World, e *events.Event[physics.Crossing]) { fmt.Println("hit", e.Data.Other) })

	bullet := w.Spawn(at(0, 0),
		physics.Collider.With(physics.Trigger(physics.Circle(.1)).On(Bullets).Against(Enemies|physics.Solids)),
		physics.Mover.With(physics.Motion{Velocity: geom.V(900, 0), OnHit: physics.Stop}))

	game.Step()
	fmt.Println("spent:", physics.Mover.Get(w, bullet).OnWall())
	// Output:
	// hit 0v1
	// spent: true
}

func ExampleMotion_swarm() {
	game := engine.New(engine.Config{}, physics.Plugin)
	w := game.World()
	for range 20 {
		w.Spawn(at(0, 0),
			physics.Collider.With(physics.Actor(physics.Circle(.4)).On(Enemies)),
			physics.Mover.With(physics.Motion{Weight: 1}))
	}
	fmt.Println(len(physics.Pairs(w, Enemies, Enemies, nil)), "pairs overlap")
	enginetest.Run(game, 5*time.Second)
	fmt.Println(len(physics.Pairs(w, Enemies, Enemies, nil)), "pairs overlap")
	// Output:
	// 190 pairs overlap
	// 0 pairs overlap
}

func ExampleRaycast() {
	w := engine.New(engine.Config{}, physics.Plugin).World()
	guard := w.Spawn(at(0, 0), physics.Collider.With(physics.Actor(physics.Circle(.5)).On(Enemies)))
	hero := w.Spawn(at(8, 0), physics.Collider.With(physics.Actor(physics.Box(1, 1)).On(Players)))
	var victims []ecs.Entity

	hit, ok := physics.Raycast(w, geom.V(0, 0), geom.V(10, 0), physics.Solids|Players, guard)
	seen := ok && hit.Entity == hero
	victims = physics.Overlapping(w, physics.Circle(3).At(hit.Point), Players|Enemies, victims[:0])

	fmt.Println(seen, hit.Point, hit.Normal, victims)
	// Output: true {7.5 0} {-1 0} [1v1]
}
