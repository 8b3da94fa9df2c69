package ecs_test

import (
	"errors"
	"fmt"
	"runtime"
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/systems"
)

func withEachNumberOfWorkers(test func()) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, workers := range []int{1, 2, 3, 16} {
		runtime.GOMAXPROCS(workers)
		test()
	}
}

type bird struct {
	Leader   ecs.Entity
	Velocity geom.Vec
}

var (
	birds   = ecs.NewComponent[bird]("bird")
	flock   = ecs.NewQuery1(birds).With(systems.Position)
	chirped = events.New[[]int]("chirped")
	song    = ecs.NewResource[uint32]("song")
)

func fly(job *ecs.Job, e ecs.Entity, b *bird) {
	at, _ := ecs.Read(job, systems.Position, e)
	if leader, ok := ecs.Read(job, systems.Position, b.Leader); ok {
		b.Velocity = b.Velocity.Add(leader.Point().Sub(at.Point()).Unit())
	}
	b.Velocity.X += job.Rand().Float64()
	systems.MoveLater(job, e, at.Point().Add(b.Velocity.Scale(job.Delta())))
	switch job.Rand().IntN(40) {
	case 0:
		job.Despawn(b.Leader)
	case 1:
		job.Spawn(birds.With(bird{Leader: e}), systems.Position.With(at))
	case 2:
		events.SendLater(job, chirped.To(e, []int{int(job.Tick()), int(*ecs.ReadResource(job, song) % 7)}))
	}
}

// newFlock's state depends on the order of its spawns, despawns, moves and events.
func newFlock(n int) *engine.Game {
	return engine.New(engine.Config{Seed: 7}, systems.Space, func(w *ecs.World) {
		w.Use(birds, chirped, song)
		note := func(w *ecs.World, n int) { *song.Get(w) = *song.Get(w)*31 + uint32(n) }
		chirped.On(w, events.Default, func(w *ecs.World, e *events.Event[[]int]) { note(w, e.Target.Slot()+e.Data[0]+e.Data[1]) })
		systems.OnMove(w, func(w *ecs.World, m systems.Move) { note(w, m.Entity.Slot()) })
		w.AddSystem("fly", func(w *ecs.World) { ecs.Parallel1(w, flock, fly) })
		var leader ecs.Entity
		for i := range n {
			leader = w.Spawn(birds.With(bird{Leader: leader}), systems.Position.With(systems.At(geom.V(float64(i%50), float64(i/50)))))
		}
	})
}

func TestAParallelQueryGivesTheSameBitsOnAnyNumberOfCores(t *testing.T) {
	withEachNumberOfWorkers(func() {
		g := newFlock(9000)
		for range 5 {
			g.Step()
		}
		assert.Equal(t, g.Hash().String(), "5be975805f8bf51c")
	})
}

func TestAParallelQueryIsSavedAndRolledBack(t *testing.T) {
	assert.NoError(t, enginetest.Sync(enginetest.SyncConfig{New: func() *engine.Game { return newFlock(200) }, Duration: 1100 * time.Millisecond}))
}

func TestAPanicInAWorkerIsTheSameOnAnyNumberOfCores(t *testing.T) {
	cause, outcomes := errors.New("too big"), map[string]bool{}
	withEachNumberOfWorkers(func() {
		g, w := newGame()
		numbered(w, 3000)
		w.AddSystem("fail", func(w *ecs.World) {
			ecs.Parallel1(w, allA, func(job *ecs.Job, e ecs.Entity, a *int) {
				job.Despawn(e)
				if *a = -*a; *a%700 == 0 {
					panic(cause)
				}
			})
		})
		defer func() {
			err, _ := recover().(error)
			assert.Equal(t, errors.Is(err, cause), true)
			assert.Mentions(t, err, "entity 699v1", "at parallel_test.go:")
			assert.Equal(t, w.Len(), 3000)
			w.Spawn()
			outcomes[fmt.Sprint(err, g.Hash())] = true
		}()
		g.Step()
	})
	assert.Equal(t, len(outcomes), 1)
}

func TestAParallelQueryRefusesWhatWouldRace(t *testing.T) {
	g := newFlock(200)
	w := g.World()
	for _, misuse := range []func(e ecs.Entity){
		func(ecs.Entity) { w.Spawn() },
		func(e ecs.Entity) { w.Despawn(e) },
		func(e ecs.Entity) { birds.Replace(w, e, bird{}) },
		func(ecs.Entity) { w.Rand() },
		func(ecs.Entity) { flock.Count(w) },
		func(e ecs.Entity) { systems.Position.Get(w, e) },
		func(e ecs.Entity) { systems.MoveTo(w, e, geom.Vec{}) },
		func(ecs.Entity) { systems.Near(w, geom.Vec{}, 1, nil) },
		func(e ecs.Entity) { events.Send(w, chirped.To(e, nil)) },
		func(e ecs.Entity) { _, _ = events.Propagate(w, chirped.To(e, nil)) },
		func(e ecs.Entity) { systems.After(w, time.Second, chirped.To(e, nil)) },
		func(ecs.Entity) { ecs.ParallelParts(w, 1, func(*ecs.Job, int) {}) },
	} {
		assert.Panics(t, "the world was used", func() { ecs.Parallel1(w, flock, func(_ *ecs.Job, e ecs.Entity, _ *bird) { misuse(e) }) })
	}
	assert.Panics(t, "write the results to another component", func() {
		ecs.Parallel1(w, flock, func(job *ecs.Job, _ ecs.Entity, b *bird) { ecs.Read(job, birds, b.Leader) })
	})
	assert.Panics(t, "part 2", func() { ecs.ParallelParts(w, 4, func(_ *ecs.Job, part int) { _ = make([]int, 2)[part] }) })
	assert.Equal(t, g.Hash(), newFlock(200).Hash())
}

func TestEachEntityAndQueryHasItsOwnRandomNumbers(t *testing.T) {
	g, w := newGame()
	numbered(w, 200)
	before := g.Hash()
	ecs.Parallel1(w, allA, func(*ecs.Job, ecs.Entity, *int) {})
	assert.Equal(t, g.Hash(), before)
	drawn := map[uint64]bool{}
	for range 2 {
		ecs.Parallel1(w, allA, func(job *ecs.Job, e ecs.Entity, _ *int) {
			a, b := job.Rand().Uint64(), job.Rand().Uint64()
			job.Later(e, func(*ecs.World, ecs.Entity) { drawn[a], drawn[b] = true, true })
		})
	}
	assert.Equal(t, len(drawn), 800)
}

func TestAChangeMayRunAnotherParallelQuery(t *testing.T) {
	_, w := newGame()
	e := numbered(w, 100)[1]
	ecs.ParallelParts(w, 3, func(job *ecs.Job, part int) {
		ecs.LaterWith(job, e, compB, part, func(w *ecs.World, _ ecs.Entity, part *int) {
			ecs.Parallel1(w, allA, func(_ *ecs.Job, _ ecs.Entity, a *int) { *a = *a*10 + *part })
		})
	})
	assert.Equal(t, *compA.Get(w, e), 1012)
}

func TestASteadyParallelQueryAllocatesNothing(t *testing.T) {
	g := engine.New(engine.Config{}, systems.Space, func(w *ecs.World) {
		w.Use(birds, chirped, compA)
		w.AddSystem("fly", func(w *ecs.World) {
			allA.Each(w, func(e ecs.Entity, _ *int) { w.Despawn(e) })
			ecs.Parallel1(w, flock, func(job *ecs.Job, e ecs.Entity, _ *bird) {
				systems.MoveLater(job, e, geom.V(job.Rand().Float64(), 0))
				events.SendLater(job, chirped.To(e, nil))
				job.Spawn(compA.With(1))
				job.Despawn(ecs.None)
			})
		})
		for range 300 {
			w.Spawn(birds.With(bird{}), systems.Position.With(systems.At(geom.Vec{})))
		}
	})
	g.Step()
	assert.Equal(t, testing.AllocsPerRun(10, func() { g.Step() }), 0)
}
