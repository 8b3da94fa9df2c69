package rules

import (
	"errors"
	"math"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/physics"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

const (
	gravity      = 60
	runSpeed     = 8
	jumpSpeed    = 20.5
	acceleration = 1.2 // in each tick
	lenience     = 6   // ticks by which a jump may come early, or late
	thickSwarm   = 10  // fewer moths do no harm

	// Mercy is the ticks after a hit in which a hero cannot be hurt.
	Mercy = 80
)

// Input is what a player holds down.
type Input struct {
	Run              float64 // from -1, left, to 1
	Jump, Drop, Fire bool
}

// Validate refuses what no controller sends.
func (in Input) Validate() error {
	if math.Abs(in.Run) > 1 {
		return errors.New("run must be from -1 to 1")
	}
	return nil
}

// An Explorer is what a hero remembers from tick to tick.
type Explorer struct {
	Input Input
	Sheet string // of the pictures
	// A jump begins while both are positive: the ticks left of a press, and of footing.
	Wish, Footing int
}

var (
	// Steer is the command that tells a hero of its player's input.
	Steer = events.New[Input]("steer")
	// Hero is on each player's character.
	Hero = ecs.NewComponent[Explorer]("hero")
	// Heroes finds them all.
	Heroes = ecs.NewQuery2(Hero, Health)
)

func heroes(w *ecs.World) {
	w.Use(Hero, Health, Facing)
	events.Handle(w, Hero, Steer, events.Default, func(_ *ecs.World, e *events.Event[Input], hero *Explorer) {
		if e.Data.Jump && !hero.Input.Jump {
			hero.Wish = lenience
		}
		hero.Input = e.Data
	})
	w.AddSystem("heroes", func(w *ecs.World) {
		Heroes.Each(w, func(e ecs.Entity, hero *Explorer, life *Life) {
			body := physics.Mover.Get(w, e)
			if life.Points == 0 {
				body.Velocity.X = 0
				systems.SwitchClip(w, e, hero.Sheet+"/fallen")
				return
			}
			move(w, e, hero, body)
			systems.SwitchClip(w, e, hero.Sheet+"/"+pose(body))
			if life.SinceHit > Mercy && inDanger(w, e) && scene.CurrentState(w) == Playing {
				hurt(w, e, life, body)
			}
		})
	})
}

func spawnHero(w *ecs.World, player events.Player) {
	sheet, at := "hero", *entrance.Get(w)
	if player > 1 {
		sheet = "friend"
	}
	if friend := standing(w); friend != ecs.None {
		at = place(w, friend)
	}
	hero := spawn(w, at, sheet+"/idle", Hero.With(Explorer{Sheet: sheet}), Health.With(fullLife(5)), Facing.With(1),
		physics.Collider.With(physics.Actor(physics.Box(.6, .9).At(geom.V(0, .05))).On(heroLayer)),
		physics.Mover.With(physics.Motion{Gravity: gravity, MaxFall: 22, StepHeight: .25}),
		netplay.Owner.With(player), scene.Keep.With(ecs.Tag{}))
	scene.SetParent(w, spawn(w, at, "things/wand", Wand.With(Weapon{})), hero, geom.Vec{})
}

func move(w *ecs.World, e ecs.Entity, hero *Explorer, body *physics.Motion) {
	in := hero.Input
	body.Velocity = body.Velocity.Toward(geom.V(float64(in.Run*runSpeed), body.Velocity.Y), acceleration)
	if in.Run != 0 {
		Facing.Replace(w, e, math.Copysign(1, in.Run))
	}

	hero.Wish, hero.Footing = max(hero.Wish-1, 0), max(hero.Footing-1, 0)
	if body.OnFloor() {
		hero.Footing = lenience
	}
	switch {
	case hero.Wish > 0 && hero.Footing > 0:
		hero.Wish, hero.Footing, body.Velocity.Y = 0, 0, -jumpSpeed
		announce(w, Jumped, e)
	case in.Drop:
		body.Drop()
	case !in.Jump:
		body.Velocity.Y = max(body.Velocity.Y, -jumpSpeed*.6) // letting go cuts a jump short
	}
}

func pose(body *physics.Motion) string {
	switch {
	case !body.OnFloor() && body.Velocity.Y < 0:
		return "jump"
	case !body.OnFloor():
		return "fall"
	case body.Velocity.X != 0:
		return "run"
	}
	return "idle"
}

func inDanger(w *ecs.World, hero ecs.Entity) bool {
	return len(touching(w, hero, foeLayer|hazardLayer)) > 0 || len(touching(w, hero, mothLayer)) >= thickSwarm
}

func touching(w *ecs.World, e ecs.Entity, layers physics.Layers) []ecs.Entity {
	shape, _ := physics.ShapeOf(w, e)
	return physics.Overlapping(w, shape, layers, nil)
}

func hurt(w *ecs.World, e ecs.Entity, life *Life, body *physics.Motion) {
	life.Points, life.SinceHit = life.Points-1, 0
	body.Velocity = geom.V(*Facing.Get(w, e)*-10, -12)
	scene.FreezeFor(w, 80*time.Millisecond)
	announce(w, Hurt, e)
	if life.Points == 0 {
		fall.Start(w, e, ecs.Tag{})
	}
}
