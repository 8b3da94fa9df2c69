package bench

import (
	"fmt"
	"testing"

	ark "github.com/mlange-42/ark/ecs"
	"github.com/yohamta/donburi"
)

const population = 100_000

func BenchmarkQuery(b *testing.B)        { benchmarkQuery(b, 0) }
func BenchmarkQueryChurned(b *testing.B) { benchmarkQuery(b, 200_000) }

func benchmarkQuery(b *testing.B, respawns int) {
	b.Run("impl=tickwork", func(b *testing.B) { measureMove(b, population, newTickwork(population, respawns)) })
	b.Run("impl=ark", func(b *testing.B) { measureMove(b, population, newArk(population, respawns)) })
	b.Run("impl=ark-tables", func(b *testing.B) { measureMove(b, population, arkTables{newArk(population, respawns)}) })
	b.Run("impl=donburi", func(b *testing.B) { measureMove(b, population, newDonburi(population, respawns)) })
	b.Run("impl=slices", func(b *testing.B) {
		s := plainSlices{make([]position, population), make([]velocity, population)}
		for i := range s.velocities {
			s.velocities[i] = velocity{1, 2}
		}
		measureMove(b, population, s)
	})
}

func BenchmarkQuerySize(b *testing.B) {
	for n := 1000; n <= 1_000_000; n *= 10 {
		b.Run(fmt.Sprintf("entities=%d/impl=tickwork", n), func(b *testing.B) { measureMove(b, n, newTickwork(n, 0)) })
		b.Run(fmt.Sprintf("entities=%d/impl=ark", n), func(b *testing.B) { measureMove(b, n, newArk(n, 0)) })
	}
}

func BenchmarkQuery32Archetypes(b *testing.B) {
	b.Run("impl=tickwork", func(b *testing.B) {
		t := newTickwork(population, 0)
		t.spread(32)
		measureMove(b, population, t)
	})
	b.Run("impl=ark", func(b *testing.B) {
		a := newArk(0, 0)
		a.entities = populate(population, 0, a.spawn, nil)
		tags := []ark.ID{
			ark.ComponentID[[0]int8](a.World), ark.ComponentID[[0]int16](a.World), ark.ComponentID[[0]int32](a.World),
			ark.ComponentID[[0]int64](a.World), ark.ComponentID[[0]bool](a.World),
		}
		for bit, tag := range tags {
			for i, e := range a.entities {
				if i>>bit&1 == 1 {
					a.Unsafe().Add(e, tag)
				}
			}
		}
		measureMove(b, population, a)
	})
}

// BenchmarkQuerySparse is the case that storage by entity index suits least: one
// entity in ten matches, so its neighbours in memory do not.
func BenchmarkQuerySparse(b *testing.B) {
	random := seeded().Perm(population)
	others := random[population/10:]
	b.Run("impl=tickwork", func(b *testing.B) {
		t := newTickwork(population, 0)
		for _, i := range others {
			velocities.Remove(t.World, t.entities[i])
		}
		measureMove(b, population/10, t)
	})
	b.Run("impl=ark", func(b *testing.B) {
		a := newArk(population, 0)
		mapper := ark.NewMap[velocity](a.World)
		for _, i := range others {
			mapper.Remove(a.entities[i])
		}
		measureMove(b, population/10, a)
	})
}

type mover interface {
	move()
	total() position
}

func measureMove(b *testing.B, n int, m mover) {
	rounds := measure(b, n, m.move)
	check(b, "the sum of the positions", m.total(), travelled(n, rounds))
}

type arkTables struct{ arkWorld }

func (a arkTables) move() {
	q := a.filter.Query()
	for q.NextTable() {
		ps, vs := q.GetColumns()
		plainSlices{ps, vs}.move()
	}
}

func (d donburiWorld) move() {
	d.query.Each(d.World, func(entry *donburi.Entry) {
		p, v := donburiPosition.Get(entry), donburiVelocity.Get(entry)
		p.X += v.X
		p.Y += v.Y
	})
}

func (d donburiWorld) total() (sum position) {
	d.query.Each(d.World, func(entry *donburi.Entry) { sum.add(donburiPosition.Get(entry)) })
	return sum
}

type plainSlices struct {
	positions  []position
	velocities []velocity
}

func (s plainSlices) move() {
	vs := s.velocities[:len(s.positions)]
	for i := range s.positions {
		p, v := &s.positions[i], &vs[i]
		p.X += v.X
		p.Y += v.Y
	}
}

func (s plainSlices) total() (sum position) {
	for i := range s.positions {
		sum.add(&s.positions[i])
	}
	return sum
}
