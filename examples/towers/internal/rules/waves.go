package rules

import (
	"time"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/behaviors/action"
	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

// Vitals is what a creep can take.
type Vitals struct {
	Health, Full int
	Armour       map[Kind]int // taken off each hit of that kind
}

var (
	// Creep is on each attacker.
	Creep = ecs.NewComponent[Vitals]("creep")
	// Shield stops that many more hits.
	Shield = ecs.NewComponent[int]("shield")
	// NextWave is the timer that starts the waves.
	NextWave = ecs.NewResource[systems.Task]("next-wave")

	wave  = events.New[ecs.Tag]("wave")
	hatch = events.New[int]("hatch") // the creep's place in its wave
)

const pace = 2 // cells a second

func waves(w *ecs.World) {
	w.Use(Creep, Shield, NextWave, wave, hatch, March)
	events.Send(w, wave.To(events.Broadcast, ecs.Tag{}))

	wave.On(w, events.Default, func(w *ecs.World, _ *events.Event[ecs.Tag]) {
		score := Player.Get(w)
		score.Wave++
		for i := range min(4+score.Wave, 20) {
			systems.After(w, time.Duration(i)*700*time.Millisecond, hatch.To(events.Broadcast, i))
		}
		*NextWave.Get(w) = systems.After(w, 15*time.Second, wave.To(events.Broadcast, ecs.Tag{}))
	})

	hatch.On(w, events.Default, func(w *ecs.World, e *events.Event[int]) {
		n := Player.Get(w).Wave
		health := 6 + 2*n*n
		creep := w.Spawn(
			systems.Position.With(systems.At(Entry.Center())),
			systems.Walker.With(systems.Body{Speed: pace, Radius: 0.5}),
			Creep.With(Vitals{Health: health, Full: health}),
		)
		switch e.Data % 4 {
		case 1:
			Shield.Add(w, creep, 3)
		case 3:
			Creep.Get(w, creep).Armour = map[Kind]int{Arrow: 2}
		}
		March.Start(w, creep, ecs.Tag{})
	})
}

// March walks a creep to the exit, where it costs a life.
var March = action.New("march", 1, func(s *script.Steps[ecs.Tag]) {
	script.Call(s, behaviors.WalkTo, func(script.Run[ecs.Tag]) systems.Order {
		return systems.Order{Goal: nav.To(Exit)}
	}).Label("walking")
	s.Do(func(r script.Run[ecs.Tag]) {
		r.World.Despawn(r.Entity)
		score := Player.Get(r.World)
		score.Lives = max(score.Lives-1, 0)
		if score.Lives == 0 {
			NextWave.Get(r.World).Cancel(r.World)
		}
	})
})
