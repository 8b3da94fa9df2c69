package bench

import (
	"fmt"
	"testing"

	ark "github.com/mlange-42/ark/ecs"

	"github.com/tickwork/tickwork/ecs"
)

const batch = 10_000

func shuffled[E any](entities []E) []E {
	seeded().Shuffle(len(entities), func(i, j int) { entities[i], entities[j] = entities[j], entities[i] })
	return entities
}

func BenchmarkGet(b *testing.B) {
	run := func(b *testing.B, sumOfY func() float64) {
		var total float64
		rounds := measure(b, population, func() { total += sumOfY() })
		check(b, "the sum of the values", total, travelled(population, rounds).Y)
	}
	b.Run("impl=tickwork", func(b *testing.B) {
		t := newTickwork(population, 0)
		w, entities := t.World, shuffled(t.entities)
		run(b, func() (sum float64) {
			for _, e := range entities {
				sum += velocities.Get(w, e).Y
			}
			return sum
		})
	})
	b.Run("impl=ark", func(b *testing.B) {
		a := newArk(population, 0)
		mapper, entities := ark.NewMap[velocity](a.World), shuffled(a.entities)
		run(b, func() (sum float64) {
			for _, e := range entities {
				sum += mapper.Get(e).Y
			}
			return sum
		})
	})
	b.Run("impl=donburi", func(b *testing.B) {
		d := newDonburi(population, 0)
		entities := shuffled(d.entities)
		run(b, func() (sum float64) {
			for _, e := range entities {
				sum += donburiVelocity.Get(d.Entry(e)).Y
			}
			return sum
		})
	})
}

// measureChange times do and undo together. count is called after each, and
// must tell that batch entities changed. Tickwork ends each with a tick.
func measureChange(b *testing.B, do, undo func(), count func() int) {
	before := count()
	measure(b, batch, func() {
		do()
		undo()
	})
	check(b, "entities after undoing", count(), before)
	do()
	check(b, "entities after the change", count(), before+batch)
}

func BenchmarkAddRemove(b *testing.B) {
	b.Run("impl=tickwork", func(b *testing.B) { newTickwork(batch, 0).addRemove(b) })
	b.Run("impl=ark", func(b *testing.B) { newArk(batch, 0).addRemove(b) })
	b.Run("impl=ark-batch", func(b *testing.B) {
		a := newArk(batch, 0)
		mapper := ark.NewMap1[health](a.World)
		measureChange(b,
			func() { mapper.AddBatch(a.filter.Batch(), &health{5, 10}) },
			func() { mapper.RemoveBatch(a.filter.Batch(), nil) }, arkCount[health](a))
	})
	b.Run("impl=donburi", func(b *testing.B) {
		d := newDonburi(batch, 0)
		measureChange(b, func() {
			for _, e := range d.entities {
				entry := d.Entry(e)
				entry.AddComponent(donburiHealth)
				donburiHealth.SetValue(entry, health{5, 10})
			}
		}, func() {
			for _, e := range d.entities {
				d.Entry(e).RemoveComponent(donburiHealth)
			}
		}, func() (n int) {
			for range donburiHealth.Iter(d.World) {
				n++
			}
			return n
		})
	})
}

func BenchmarkAddRemoveLoose(b *testing.B) {
	b.Run("impl=tickwork", func(b *testing.B) { newTickwork(batch, 0).toggle(b, burns) })
	b.Run("impl=ark", func(b *testing.B) { newArk(batch, 0).addRemove(b) })
}

// BenchmarkAddRemoveLarge has ten more components on each entity.
func BenchmarkAddRemoveLarge(b *testing.B) {
	b.Run("impl=tickwork", func(b *testing.B) {
		t := newTickwork(batch, 0)
		t.useParts()
		for _, e := range t.entities {
			for _, c := range parts {
				c.Add(t.World, e, part[int]{})
			}
		}
		t.addRemove(b)
	})
	b.Run("impl=ark", func(b *testing.B) {
		a := newArk(batch, 0)
		for _, e := range a.entities {
			a.Unsafe().Add(e, a.partIDs()...)
		}
		a.addRemove(b)
	})
}

func (t tickworkWorld) addRemove(b *testing.B) { t.toggle(b, healths) }

func (t tickworkWorld) toggle(b *testing.B, c ecs.Component[health]) {
	t.Use(c)
	measureChange(b, func() {
		for _, e := range t.entities {
			c.Add(t.World, e, health{5, 10})
		}
		t.game.Step()
	}, func() {
		for _, e := range t.entities {
			c.Remove(t.World, e)
		}
		t.game.Step()
	}, func() int { return ecs.NewQuery1(c).Count(t.World) })
}

func (a arkWorld) addRemove(b *testing.B) {
	mapper := ark.NewMap1[health](a.World)
	measureChange(b, func() {
		for _, e := range a.entities {
			mapper.Add(e, &health{5, 10})
		}
	}, func() {
		for _, e := range a.entities {
			mapper.Remove(e)
		}
	}, arkCount[health](a))
}

func arkCount[T any](a arkWorld) func() int {
	return func() int {
		q := ark.NewFilter1[T](a.World).Query()
		defer q.Close()
		return q.Count()
	}
}

func BenchmarkSpawn(b *testing.B) {
	b.Run("impl=tickwork", func(b *testing.B) { newTickwork(0, 0).spawnDespawn(b) })
	b.Run("impl=ark", func(b *testing.B) { newArk(0, 0).smallWave().measure(b) })
	b.Run("impl=ark-batch", func(b *testing.B) {
		a := newArk(0, 0)
		measureChange(b,
			func() { a.mapper.NewBatch(batch, &position{}, &velocity{1, 2}) },
			func() { a.RemoveEntities(a.filter.Batch(), nil) }, arkCount[velocity](a))
	})
	b.Run("impl=donburi", func(b *testing.B) {
		d := newDonburi(0, 0)
		measureChange(b, func() {
			d.entities = d.CreateMany(batch, donburiPosition, donburiVelocity)
			for _, e := range d.entities {
				donburiVelocity.SetValue(d.Entry(e), velocity{1, 2})
			}
		}, func() {
			for _, e := range d.entities {
				d.Remove(e)
			}
		}, func() int { return d.query.Count(d.World) })
	})
}

func (t tickworkWorld) spawnDespawn(b *testing.B) { t.smallWave().measure(b) }

// The next two repeat AddRemove and Spawn in a world where other entities
// occupy many archetypes.

func BenchmarkAddRemoveAmong(b *testing.B) { benchmarkAmong(b, tickworkWorld.addRemove) }
func BenchmarkSpawnAmong(b *testing.B)     { benchmarkAmong(b, tickworkWorld.spawnDespawn) }

func benchmarkAmong(b *testing.B, work func(tickworkWorld, *testing.B)) {
	for _, archetypes := range []int{10, 1000} {
		b.Run(fmt.Sprintf("archetypes=%d/impl=tickwork", archetypes), func(b *testing.B) {
			t := newTickwork(batch, 0)
			t.spread(archetypes)
			t.entities = populate(batch, 0, t.spawn, nil)
			work(t, b)
		})
	}
}
