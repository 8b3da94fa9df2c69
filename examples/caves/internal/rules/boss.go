package rules

import (
	"math"
	"time"

	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/behaviors/tween"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/physics"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

const swarmSize = 2000

var (
	// Boss is on the Moth Queen once she is awake.
	Boss = ecs.NewComponent[ecs.Tag]("boss")
	// Moth is on each of her swarm: its place in the whirl, as seen from her.
	Moth = ecs.NewComponent[geom.Vec]("moth")
)

func boss(w *ecs.World) {
	w.Use(Boss, Moth, queen)
	w.AddSystem("swarm", swarm)
}

// swarm whirls the moths round the queen. The outer ones are slower, and trail behind her.
func swarm(w *ecs.World) {
	leader := ecs.NewQuery1(Boss).First(w)
	if leader == ecs.None {
		return
	}
	center, scatter := place(w, leader), Health.Get(w, leader).Points == 0
	ecs.NewQuery1(Moth).Each(w, func(e ecs.Entity, orbit *geom.Vec) {
		haste := .1 / orbit.Len()
		*orbit = orbit.Rotate(haste)
		if scatter {
			*orbit = orbit.Scale(1.03)
		}
		systems.MoveTo(w, e, place(w, e).Lerp(center.Add(*orbit), haste+.02))
	})
}

// The queen's scripts have her lair as their locals.
type queenRun = script.Run[geom.Rect]

var queen = script.New("queen", func(s *script.Steps[geom.Rect]) {
	s.Until(func(r queenRun) bool {
		return len(physics.Overlapping(r.World, physics.Rect(*r.Locals), heroLayer, nil)) > 0
	}).Label("asleep")
	s.Do(wake)
	s.Sleep(1500 * time.Millisecond).Label("waking")
	s.First(func() {
		s.Forever(func() { script.Call(s, bout, func(r queenRun) geom.Rect { return *r.Locals }).Label("bout") })
	}, func() {
		s.Until(func(r queenRun) bool { return Health.Get(r.World, r.Entity).Points == 0 }).Label("alive")
	}).Label("fighting")
	s.Do(func(r queenRun) {
		physics.Collider.Remove(r.World, r.Entity)
		act(r, "queen/stagger", Roared)
	})
	tween.Play(s, func(r queenRun) tween.Handle {
		floor := geom.V(r.Locals.Center().X, r.Locals.Max.Y-1)
		return tween.Position.To(r.World, r.Entity, floor, 3*time.Second, tween.OutBounce)
	}).Label("dying")
	s.Do(func(r queenRun) { scene.ChangeState(r.World, Won) })
})

// In a bout she flies and spits at once. After a while her eye opens, and the next hit staggers her.
var bout = script.New("bout", func(s *script.Steps[geom.Rect]) {
	s.Do(func(r queenRun) { systems.PlayClip(r.World, r.Entity, "queen/fly") })
	s.First(func() {
		s.Forever(func() {
			tween.Play(s, climb).Label("climbing")
			tween.Play(s, swoop).Label("swooping")
		})
	}, func() {
		s.Forever(func() {
			s.Sleep(1300 * time.Millisecond).Label("spitting")
			s.Do(spit)
		})
	}, func() {
		s.Sleep(4500 * time.Millisecond).Label("guarded")
		s.Do(func(r queenRun) { systems.PlayClip(r.World, r.Entity, "queen/glare") })
		script.Await(s, hit, nil).Label("exposed")
	}).Label("attacking")
	s.Do(func(r queenRun) {
		act(r, "queen/stagger", Staggered)
		scene.FreezeFor(r.World, 100*time.Millisecond)
	})
	s.Sleep(1500 * time.Millisecond).Label("staggered")
})

func act(r queenRun, clip string, event events.Type[ecs.Tag]) {
	systems.PlayClip(r.World, r.Entity, clip)
	announce(r.World, event, r.Entity)
}

func wake(r queenRun) {
	w, random := r.World, r.World.Rand()
	Boss.Add(w, r.Entity, ecs.Tag{})
	physics.Collider.Add(w, r.Entity, physics.Actor(physics.Circle(.9)).On(foeLayer))
	act(r, "queen/glare", Roared)
	for i := range swarmSize {
		// They hatch in five arms, which wind up into a spiral.
		arm := float64(i%5) + float64(.4*random.Float64())
		orbit := geom.V(2+float64(3*random.Float64()), 0).Rotate(float64(arm * (2 * math.Pi / 5)))
		w.Spawn(Moth.With(orbit), systems.Position.With(systems.At(place(w, r.Entity))),
			physics.Collider.With(physics.Actor(physics.Circle(.1)).On(mothLayer)))
	}
}

func climb(r queenRun) tween.Handle {
	perches := r.Locals.Grow(-4)
	perch := perches.Min.Lerp(geom.V(perches.Max.X, perches.Min.Y), r.World.Rand().Float64())
	return tween.Position.To(r.World, r.Entity, perch, 2*time.Second, tween.InOutSine)
}

func swoop(r queenRun) tween.Handle {
	return tween.Position.To(r.World, r.Entity, r.Locals.Grow(-2).Clamp(prey(r)), 1800*time.Millisecond, tween.InOutBack)
}

func spit(r queenRun) {
	from := place(r.World, r.Entity)
	for _, angle := range []float64{-.5, 0, .5} {
		shoot(r.World, from, "things/venom", geom.V(6, 0).Rotate(prey(r).Sub(from).Angle()+angle), hazardLayer)
	}
	announce(r.World, Spat, r.Entity)
}

// prey returns where the nearest hero is.
func prey(r queenRun) geom.Vec {
	at, _ := systems.PointOf(r.World, systems.Nearest(r.World, place(r.World, r.Entity), 100, Hero.Has))
	return at
}
