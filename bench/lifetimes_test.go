package bench

import (
	"runtime"
	"testing"
	"time"

	ark "github.com/mlange-42/ark/ecs"
	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/tickwork/tickwork/ecs"
)

// A part is one of the ten components of a large entity. Ark tells components
// apart by their Go types, which is what K is for.
type part[K any] struct{ X, Y float64 }

var parts = func() (all [10]ecs.Component[part[int]]) {
	for i := range all {
		all[i] = ecs.NewComponent[part[int]]("part" + string(rune('0'+i)))
	}
	return all
}()

func (t tickworkWorld) useParts() {
	for _, c := range parts {
		t.Use(c)
	}
}

func (a arkWorld) partIDs() []ark.ID {
	w := a.World
	return []ark.ID{
		ark.ComponentID[part[int]](w), ark.ComponentID[part[int8]](w), ark.ComponentID[part[int16]](w),
		ark.ComponentID[part[int32]](w), ark.ComponentID[part[int64]](w), ark.ComponentID[part[uint]](w),
		ark.ComponentID[part[uint8]](w), ark.ComponentID[part[uint16]](w), ark.ComponentID[part[uint32]](w),
		ark.ComponentID[part[uint64]](w),
	}
}

// A wave makes a batch of entities and ends them again. Tickwork ends each of the
// two with a tick.
type wave struct {
	create, remove func()
	count          func() int
}

// wave has spawn make the batch, so that the loop and its calls are compiled together.
func (t tickworkWorld) wave(spawn func(entities []ecs.Entity)) wave {
	entities := make([]ecs.Entity, batch)
	return wave{func() {
		spawn(entities)
		t.game.Step()
	}, func() {
		for _, e := range entities {
			t.Despawn(e)
		}
		t.game.Step()
	}, t.Len}
}

func (a arkWorld) wave(spawn func(entities []ark.Entity)) wave {
	entities := make([]ark.Entity, batch)
	return wave{func() { spawn(entities) }, func() {
		for _, e := range entities {
			a.RemoveEntity(e)
		}
	}, func() int { return a.Stats().Entities.Used }}
}

func (t tickworkWorld) smallWave() wave {
	return t.wave(func(entities []ecs.Entity) {
		for i := range entities {
			entities[i] = t.spawn()
		}
	})
}

func (a arkWorld) smallWave() wave {
	return a.wave(func(entities []ark.Entity) {
		for i := range entities {
			entities[i] = a.spawn()
		}
	})
}

func (t tickworkWorld) largeWave() wave {
	t.useParts()
	return t.wave(func(entities []ecs.Entity) {
		c, v := &parts, part[int]{1, 2}
		for i := range entities {
			entities[i] = t.Spawn(c[0].With(v), c[1].With(v), c[2].With(v), c[3].With(v), c[4].With(v),
				c[5].With(v), c[6].With(v), c[7].With(v), c[8].With(v), c[9].With(v))
		}
	})
}

func (a arkWorld) largeWave() wave {
	mapper := ark.NewMap10[part[int], part[int8], part[int16], part[int32], part[int64],
		part[uint], part[uint8], part[uint16], part[uint32], part[uint64]](a.World)
	return a.wave(func(entities []ark.Entity) {
		for i := range entities {
			entities[i] = mapper.NewEntity(&part[int]{1, 2}, &part[int8]{1, 2}, &part[int16]{1, 2}, &part[int32]{1, 2}, &part[int64]{1, 2},
				&part[uint]{1, 2}, &part[uint8]{1, 2}, &part[uint16]{1, 2}, &part[uint32]{1, 2}, &part[uint64]{1, 2})
		}
	})
}

// measurePart times one part of a round, so its ns/item is less than ns/op says.
func measurePart(b *testing.B, before, timed, after func()) {
	round := func() time.Duration {
		before()
		start := time.Now()
		timed()
		defer after()
		return time.Since(start)
	}
	round()
	runtime.GC()
	var spent time.Duration
	for b.Loop() {
		spent += round()
	}
	b.ReportMetric(float64(spent)/float64(b.N)/batch, "ns/item")
}

func (w wave) measure(b *testing.B) { measureChange(b, w.create, w.remove, w.count) }

func (w wave) measureCreate(b *testing.B) {
	measurePart(b, func() {}, w.create, func() {
		check(b, "the entities", w.count(), batch)
		w.remove()
	})
}

func (w wave) measureDelete(b *testing.B) {
	measurePart(b, w.create, w.remove, func() { check(b, "the entities", w.count(), 0) })
}

func BenchmarkCreate2(b *testing.B) {
	b.Run("impl=tickwork", func(b *testing.B) { newTickwork(0, 0).smallWave().measureCreate(b) })
	b.Run("impl=ark", func(b *testing.B) { newArk(0, 0).smallWave().measureCreate(b) })
}

func BenchmarkCreate10(b *testing.B) {
	b.Run("impl=tickwork", func(b *testing.B) { newTickwork(0, 0).largeWave().measureCreate(b) })
	b.Run("impl=ark", func(b *testing.B) { newArk(0, 0).largeWave().measureCreate(b) })
}

func BenchmarkDelete2(b *testing.B) {
	b.Run("impl=tickwork", func(b *testing.B) { newTickwork(0, 0).smallWave().measureDelete(b) })
	b.Run("impl=ark", func(b *testing.B) { newArk(0, 0).smallWave().measureDelete(b) })
}

func BenchmarkDelete10(b *testing.B) {
	b.Run("impl=tickwork", func(b *testing.B) { newTickwork(0, 0).largeWave().measureDelete(b) })
	b.Run("impl=ark", func(b *testing.B) { newArk(0, 0).largeWave().measureDelete(b) })
}

// BenchmarkDeleteThenRead is Delete2 in a world that donburi reads, with a read.
func BenchmarkDeleteThenRead(b *testing.B) {
	b.Run("impl=tickwork", func(b *testing.B) {
		t := newTickwork(0, 0)
		w, query := t.smallWave(), donburi.NewQuery(filter.Contains(positions.Donburi(t.World)))
		left := 0
		measurePart(b, w.create, func() {
			w.remove()
			left = query.Count(t.Donburi())
		}, func() { check(b, "the entities", left, 0) })
	})
	b.Run("impl=ark", func(b *testing.B) { newArk(0, 0).smallWave().measureDelete(b) })
}

// BenchmarkCreate2Fresh makes each batch in a new world, which has to grow.
func BenchmarkCreate2Fresh(b *testing.B) {
	run := func(b *testing.B, fresh func() wave) {
		var w wave
		measurePart(b, func() { w = fresh() }, func() { w.create() }, func() { check(b, "the entities", w.count(), batch) })
	}
	b.Run("impl=tickwork", func(b *testing.B) { run(b, func() wave { return newTickwork(0, 0).smallWave() }) })
	b.Run("impl=ark", func(b *testing.B) { run(b, func() wave { return newArk(0, 0).smallWave() }) })
}

// BenchmarkSpawnMixed spawns and despawns a batch of one kind and then of another,
// so no entity gets a slot that its own kind has just left.
func BenchmarkSpawnMixed(b *testing.B) {
	run := func(b *testing.B, first, second wave) {
		measure(b, 2*batch, func() {
			first.create()
			first.remove()
			second.create()
			second.remove()
		})
		second.create()
		check(b, "the entities", second.count(), batch)
	}
	b.Run("impl=tickwork", func(b *testing.B) {
		t := newTickwork(0, 0)
		run(b, t.smallWave(), t.wave(func(entities []ecs.Entity) {
			for i := range entities {
				entities[i] = t.Spawn(positions.With(position{}), healths.With(health{5, 10}))
			}
		}))
	})
	b.Run("impl=ark", func(b *testing.B) {
		a := newArk(0, 0)
		mapper := ark.NewMap2[position, health](a.World)
		run(b, a.smallWave(), a.wave(func(entities []ark.Entity) {
			for i := range entities {
				entities[i] = mapper.NewEntity(&position{}, &health{5, 10})
			}
		}))
	})
}

func BenchmarkNewWorld(b *testing.B) {
	b.Run("impl=tickwork", func(b *testing.B) {
		measure(b, 1, func() { check(b, "the entities", newTickwork(1, 0).Len(), 1) })
	})
	b.Run("impl=ark", func(b *testing.B) {
		measure(b, 1, func() { check(b, "the entities", len(newArk(1, 0).entities), 1) })
	})
}
