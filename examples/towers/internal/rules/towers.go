package rules

import (
	"time"

	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

// A Turret is a tower and its last shot.
type Turret struct {
	Kind    Kind
	Aim     geom.Vec
	FiredAt float64 // in seconds of game time
}

// A Plan says what to build, and where.
type Plan struct {
	Kind Kind
	Cell nav.Cell
}

var (
	// Tower is on each tower.
	Tower = ecs.NewComponent[Turret]("tower")
	// Build is the player's only command.
	Build = events.New[Plan]("build")
	// Hit is sent to a creep, with the kind of tower that shot it.
	Hit = events.New[Kind]("hit")
)

// CanBuild reports whether Build would carry out a plan.
func CanBuild(w *ecs.World, plan Plan) bool {
	spec, known := Specs[plan.Kind]
	grid, score := systems.Grid.Get(w), Player.Get(w)
	offRoad := grid.Contains(plan.Cell) && grid.Blocked(plan.Cell)
	vacant := systems.Nearest(w, plan.Cell.Center(), 0.5, Tower.Has) == 0
	return known && offRoad && vacant && score.Gold >= spec.Cost && score.Lives > 0
}

func towers(w *ecs.World) {
	w.Use(Tower, Build, Hit, guard)
	Build.On(w, events.Default, func(w *ecs.World, e *events.Event[Plan]) {
		if plan := e.Data; CanBuild(w, plan) {
			Player.Get(w).Gold -= Specs[plan.Kind].Cost
			tower := w.Spawn(systems.Position.With(systems.At(plan.Cell.Center())), Tower.With(Turret{Kind: plan.Kind}))
			guard.Start(w, tower, watch{})
		}
	})
}

type watch struct{ Target ecs.Entity }

// guard is what a tower does for as long as it stands.
var guard = script.New("guard", func(s *script.Steps[watch]) {
	s.Forever(func() {
		s.Until(func(r script.Run[watch]) bool {
			at, _ := systems.PointOf(r.World, r.Entity)
			reach := Specs[Tower.Get(r.World, r.Entity).Kind].Range
			r.Locals.Target = systems.Nearest(r.World, at, reach, Creep.Has)
			return r.Locals.Target != ecs.None
		}).Label("watching")
		s.Do(func(r script.Run[watch]) {
			tower := Tower.Get(r.World, r.Entity)
			tower.Aim, _ = systems.PointOf(r.World, r.Locals.Target)
			tower.FiredAt = r.World.Seconds()
			events.Send(r.World, Hit.To(r.Locals.Target, tower.Kind))
		})
		s.SleepFor(func(r script.Run[watch]) time.Duration {
			return Specs[Tower.Get(r.World, r.Entity).Kind].Reload
		}).Label("reloading")
	})
})
