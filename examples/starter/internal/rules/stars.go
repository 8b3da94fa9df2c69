package rules

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/physics"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

// A Tally is how the player stands.
type Tally struct {
	Stars int
	Jumps int
}

var (
	// Score is the game's one Tally.
	Score = ecs.NewResource[Tally]("score")
	// Star is on each one that is yet to be collected.
	Star = ecs.NewComponent[ecs.Tag]("star")
	// Stars finds them all.
	Stars = ecs.NewQuery1(Star)
	// Collected is for the view, which plays a sound and scatters sparks.
	Collected = events.New[ecs.Tag]("collected")
)

func stars(w *ecs.World) {
	w.Use(Score, Star, Collected)
	events.Handle(w, Star, physics.Entered, events.Default, func(w *ecs.World, e *events.Event[physics.Crossing], _ *ecs.Tag) {
		if !Hero.Has(w, e.Data.Other) {
			return
		}
		Score.Get(w).Stars++
		events.Send(w, Collected.To(e.Target, ecs.Tag{}))
		w.Despawn(e.Target)
		if Stars.Count(w) == 0 {
			scene.ChangeState(w, Won)
		}
	})
}

func spawnStar(w *ecs.World, at geom.Vec) {
	star := w.Spawn(
		Star.With(ecs.Tag{}),
		systems.Position.With(systems.At(at)),
		physics.Collider.With(physics.Trigger(physics.Circle(.4))),
	)
	systems.PlayClip(w, star, "star/shine")
}
