package bench

import (
	"math"
	"math/rand/v2"
	"runtime"
	"testing"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/tickwork/tickwork/ecs"
)

type inSlices struct{ tickworkWorld }

func (t inSlices) move() {
	ecs.Slices2(t.World, movers, func(_ ecs.Run, ps []position, vs []velocity) { moveAll(ps, vs) })
}

type locked struct{ tickworkWorld }

func (t locked) move() {
	ecs.Locked2(t.World, movers, func(_ ecs.Entity, p *position, v *velocity) {
		p.X += v.X
		p.Y += v.Y
	})
}

func BenchmarkQueryLocked(b *testing.B) {
	b.Run("impl=tickwork", func(b *testing.B) { measureMove(b, population, inSlices{newTickwork(population, 0)}) })
	b.Run("impl=ark-tables", func(b *testing.B) { measureMove(b, population, arkTables{newArk(population, 0)}) })
}

func BenchmarkQueryLockedChurned(b *testing.B) {
	b.Run("impl=tickwork", func(b *testing.B) { measureMove(b, population, locked{newTickwork(population, 8)}) })
	b.Run("impl=ark", func(b *testing.B) { measureMove(b, population, newArk(population, 8)) })
}

// A changing world spawns and despawns an entity before each query.
type changing struct {
	mover
	change func()
}

func (c changing) move() {
	c.change()
	c.mover.move()
}

// BenchmarkQueryLockedChanging makes the locked query find its values again each time.
func BenchmarkQueryLockedChanging(b *testing.B) {
	b.Run("impl=tickwork", func(b *testing.B) {
		t := newTickwork(population, 8)
		measureMove(b, population, changing{locked{t}, func() { t.Despawn(t.spawn()) }})
	})
	b.Run("impl=ark", func(b *testing.B) {
		a := newArk(population, 8)
		measureMove(b, population, changing{a, func() { a.RemoveEntity(a.spawn()) }})
	})
}

// BenchmarkQueryMixed has ten kinds of entity, spawned in turn, of which one moves.
func BenchmarkQueryMixed(b *testing.B) { benchmarkMixed(b, 0) }

// BenchmarkQueryMixedChanging replaces ten of those that move, chosen at random, before each query.
func BenchmarkQueryMixedChanging(b *testing.B) { benchmarkMixed(b, 10) }

func newMixed() tickworkWorld {
	t := newTickwork(0, 0)
	t.useParts()
	for i := range population {
		if i%10 == 0 {
			t.entities = append(t.entities, t.spawn())
		} else {
			t.Spawn(positions.With(position{}), parts[i%10].With(part[int]{}))
		}
	}
	return t
}

func benchmarkMixed(b *testing.B, changes int) {
	b.Run("impl=tickwork", func(b *testing.B) {
		t, r := newMixed(), rand.New(rand.NewPCG(1, 2))
		measureMove(b, population/10, changing{locked{t}, func() {
			for range changes {
				e := &t.entities[r.IntN(len(t.entities))]
				at := *positions.Get(t.World, *e)
				t.Despawn(*e)
				*e = t.Spawn(positions.With(at), velocities.With(velocity{1, 2}))
			}
		}})
	})
	b.Run("impl=ark", func(b *testing.B) {
		a, r := newArk(0, 0), rand.New(rand.NewPCG(1, 2))
		place, ids := ark.ComponentID[position](a.World), a.partIDs()
		for i := range population {
			if i%10 == 0 {
				a.entities = append(a.entities, a.spawn())
			} else {
				a.Unsafe().NewEntity(place, ids[i%10])
			}
		}
		measureMove(b, population/10, changing{a, func() {
			for range changes {
				e := &a.entities[r.IntN(len(a.entities))]
				p, _ := a.mapper.Get(*e)
				at := *p
				a.RemoveEntity(*e)
				*e = a.mapper.NewEntity(&at, &velocity{1, 2})
			}
		}})
	})
}

// orbit is about 100 ns of work: some steps of a fall around a sun.
func orbit(p *position, v *velocity) {
	for range 5 {
		squared := p.X*p.X + p.Y*p.Y + 1
		pull := 1 / (squared * math.Sqrt(squared))
		v.X, v.Y = v.X-p.X*pull, v.Y-p.Y*pull
		p.X, p.Y = p.X+v.X/64, p.Y+v.Y/64
	}
}

func BenchmarkQueryParallel(b *testing.B) {
	run := func(b *testing.B) {
		t := newTickwork(population, 0)
		rounds := measure(b, population, func() {
			ecs.Parallel2(t.World, movers, func(_ *ecs.Job, _ ecs.Entity, p *position, v *velocity) { orbit(p, v) })
		})
		want, v := position{}, velocity{1, 2}
		for range rounds {
			orbit(&want, &v)
		}
		movers.Each(t.World, func(_ ecs.Entity, p *position, _ *velocity) { check(b, "a position", *p, want) })
	}
	b.Run("impl=tickwork", run)
	b.Run("impl=serial", func(b *testing.B) {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
		run(b)
	})
}
