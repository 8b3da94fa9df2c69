package bench

import (
	"testing"

	ark "github.com/mlange-42/ark/ecs"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
)

const population = 100_000

func BenchmarkQuery(b *testing.B) {
	b.Run("impl=tickwork", func(b *testing.B) { measureMove(b, population, newTickwork(population, 0)) })
	b.Run("impl=ark", func(b *testing.B) { measureMove(b, population, newArk(population, 0)) })
	b.Run("impl=donburi", func(b *testing.B) { measureMove(b, population, newDonburi(population, 0)) })
}

func BenchmarkQueryChurned(b *testing.B) {
	b.Run("impl=tickwork", func(b *testing.B) { measureMove(b, population, newTickwork(population, 8)) })
	b.Run("impl=ark", func(b *testing.B) { measureMove(b, population, newArk(population, 8)) })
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
		a.spread(a.entities, 5)
		measureMove(b, population, a)
	})
}

// BenchmarkQuery256Archetypes has four times as many entities that do not match,
// in 256 archetypes.
func BenchmarkQuery256Archetypes(b *testing.B) {
	const matching, others = population / 5, 4 * population / 5
	b.Run("impl=tickwork", func(b *testing.B) {
		t := newTickwork(matching, 0)
		t.entities = populate(others, 0, func() ecs.Entity { return t.Spawn(positions.With(position{})) }, nil)
		t.spread(256)
		measureMove(b, matching, t)
	})
	b.Run("impl=ark", func(b *testing.B) {
		a := newArk(matching, 0)
		mapper := ark.NewMap[position](a.World)
		a.spread(populate(others, 0, func() ark.Entity { return mapper.NewEntity(&position{}) }, nil), 8)
		measureMove(b, matching, a)
	})
}

// BenchmarkQueryAdopted runs a tick of a donburi system, with the engine's search
// for what it changed through its entries.
func BenchmarkQueryAdopted(b *testing.B) {
	b.Run("impl=tickwork", func(b *testing.B) {
		query := ecs.NewDonburiQuery(filter.Contains(donburiPosition, donburiVelocity))
		game := engine.New(engine.Config{}, func(w *ecs.World) {
			w.Use(ecs.Adopt(donburiPosition, "position"), ecs.Adopt(donburiVelocity, "velocity"))
			w.AddSystem("move", func(w *ecs.World) { query.Each(w, moveEntry) })
		})
		measureMove(b, population, adoptedWorld{populateDonburi(game.World().Donburi(), population, 0), game})
	})
	b.Run("impl=donburi", func(b *testing.B) { measureMove(b, population, newDonburi(population, 0)) })
}

type adoptedWorld struct {
	donburiWorld
	game *engine.Game
}

func (a adoptedWorld) move() { a.game.Step() }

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
		measureMove(b, population/10, locked{t})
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
		moveAll(q.GetColumns())
	}
}

func (d donburiWorld) move() { d.query.Each(d.World, moveEntry) }

func moveEntry(entry *donburi.Entry) {
	p, v := donburiPosition.Get(entry), donburiVelocity.Get(entry)
	p.X += v.X
	p.Y += v.Y
}

func (d donburiWorld) total() (sum position) {
	d.query.Each(d.World, func(entry *donburi.Entry) { sum.add(donburiPosition.Get(entry)) })
	return sum
}

func moveAll(ps []position, vs []velocity) {
	vs = vs[:len(ps)]
	for i := range ps {
		p, v := &ps[i], &vs[i]
		p.X += v.X
		p.Y += v.Y
	}
}
