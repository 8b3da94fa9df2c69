package rules

import (
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/physics"
	"github.com/tickwork/tickwork/systems"
	"github.com/tickwork/tickwork/tuning"
)

// A Fox is what the hero remembers from tick to tick.
type Fox struct {
	Name      string
	Input     Input
	Leaps     bool // jump was pressed in this tick
	FacesLeft bool
	Footing   time.Duration // how much longer a jump will work
}

// Input is what the player holds down.
type Input struct {
	Run  float64 // from -1, left, to 1
	Jump bool
}

// Numbers are read from assets/tuning.toml.
type Numbers struct {
	RunSpeed, Acceleration float64
	JumpSpeed, Gravity     float64
	Grace                  time.Duration
}

var (
	// Tuning has the numbers.
	Tuning = tuning.New[Numbers]("tuning")
	// Hero is on the player's character.
	Hero = ecs.NewComponent[Fox]("hero")
	// Heroes finds it.
	Heroes = ecs.NewQuery2(Hero, physics.Mover)
	// Steer is the command that tells the hero of the player's input.
	Steer = events.New[Input]("steer")
	// Jumped is for the view, which plays a sound.
	Jumped = events.New[ecs.Tag]("jumped")
)

func heroes(w *ecs.World) {
	w.Use(Hero, Steer, Jumped)
	events.Handle(w, Hero, Steer, events.Default, func(_ *ecs.World, e *events.Event[Input], fox *Fox) {
		fox.Leaps = e.Data.Jump && !fox.Input.Jump
		fox.Input = e.Data
	})
	w.Schedule(ecs.System{Name: "heroes", Before: []string{physics.MoveSystem}, Run: func(w *ecs.World) {
		Heroes.Each(w, func(e ecs.Entity, fox *Fox, body *physics.Motion) {
			run(w, fox, body)
			jump(w, e, fox, body)
			systems.SwitchClip(w, e, pose(body))
		})
	}})
}

func spawnHero(w *ecs.World) {
	w.Spawn(
		Hero.With(Fox{Name: "Fox"}),
		systems.Position.With(systems.At(geom.Vec{})),
		physics.Collider.With(physics.Actor(physics.Box(.6, .8).At(geom.V(0, .1)))),
		physics.Mover.With(physics.Motion{MaxFall: 24}),
	)
}

func run(w *ecs.World, fox *Fox, body *physics.Motion) {
	numbers := Tuning.Get(w)
	wanted := geom.V(float64(fox.Input.Run*numbers.RunSpeed), body.Velocity.Y)
	body.Velocity = body.Velocity.Toward(wanted, float64(numbers.Acceleration*w.Delta()))
	if fox.Input.Run != 0 {
		fox.FacesLeft = fox.Input.Run < 0
	}
}

func jump(w *ecs.World, e ecs.Entity, fox *Fox, body *physics.Motion) {
	numbers := Tuning.Get(w)
	body.Gravity = numbers.Gravity
	fox.Footing = max(fox.Footing-systems.Duration(w, 1), 0)
	if body.OnFloor() {
		fox.Footing = numbers.Grace
	}
	switch {
	case fox.Leaps && (body.OnFloor() || fox.Footing > 0):
		fox.Footing, body.Velocity.Y = 0, -numbers.JumpSpeed
		Score.Get(w).Jumps++
		events.Send(w, Jumped.To(e, ecs.Tag{}))
	case !fox.Input.Jump:
		body.Velocity.Y = max(body.Velocity.Y, -numbers.JumpSpeed/2) // letting go cuts a jump short
	}
	fox.Leaps = false
}

// pose returns the clip to show: a tag of assets/hero.json.
func pose(body *physics.Motion) string {
	switch {
	case !body.OnFloor():
		return "hero/jump"
	case body.Velocity.X != 0:
		return "hero/run"
	}
	return "hero/idle"
}
