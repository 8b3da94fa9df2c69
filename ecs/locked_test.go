package ecs_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/internal/check/assert"
)

// A wide value fills a component's free blocks soon, so that its pages get boxes.
type wide struct {
	N int
	_ [30]int64
}

var (
	wideA, wideB = ecs.NewComponent[wide]("wide a"), ecs.NewComponent[wide]("wide b")
	query1       = ecs.NewQuery1(wideA).Without(bags)
	query2       = ecs.NewQuery2(compA, wideA)
	query3       = ecs.NewQuery3(compA, compB, wideB).With(wideA)
	query4       = ecs.NewQuery4(wideB, compB, compA, wideA).Without(bags)
)

// A sight is an entity with the addresses of its values.
type sight struct {
	entity ecs.Entity
	values [4]any
}

type seer func(e ecs.Entity, values ...any)

// loops has, for each query, Each and then the loops that must visit the same.
var loops = [][]func(w *ecs.World, see seer){{
	func(w *ecs.World, see seer) { query1.Each(w, func(e ecs.Entity, a *wide) { see(e, a) }) },
	func(w *ecs.World, see seer) { ecs.Locked1(w, query1, func(e ecs.Entity, a *wide) { see(e, a) }) },
	func(w *ecs.World, see seer) {
		ecs.Slices1(w, query1, func(r ecs.Run, a []wide) {
			for i := range r.Len() {
				see(r.At(i), &a[i])
			}
		})
	},
	func(w *ecs.World, see seer) {
		ecs.Parallel1(w, query1, func(j *ecs.Job, e ecs.Entity, a *wide) { see.later(j, e, a) })
	},
}, {
	func(w *ecs.World, see seer) { query2.Each(w, func(e ecs.Entity, a *int, b *wide) { see(e, a, b) }) },
	func(w *ecs.World, see seer) {
		ecs.Locked2(w, query2, func(e ecs.Entity, a *int, b *wide) { see(e, a, b) })
	},
	func(w *ecs.World, see seer) {
		ecs.Slices2(w, query2, func(r ecs.Run, a []int, b []wide) {
			for i := range a {
				see(r.At(i), &a[i], &b[i])
			}
		})
	},
	func(w *ecs.World, see seer) {
		ecs.Parallel2(w, query2, func(j *ecs.Job, e ecs.Entity, a *int, b *wide) { see.later(j, e, a, b) })
	},
}, {
	func(w *ecs.World, see seer) {
		query3.Each(w, func(e ecs.Entity, a, b *int, c *wide) { see(e, a, b, c) })
	},
	func(w *ecs.World, see seer) {
		ecs.Locked3(w, query3, func(e ecs.Entity, a, b *int, c *wide) { see(e, a, b, c) })
	},
	func(w *ecs.World, see seer) {
		ecs.Slices3(w, query3, func(r ecs.Run, a, b []int, c []wide) {
			for i := range b {
				see(r.At(i), &a[i], &b[i], &c[i])
			}
		})
	},
	func(w *ecs.World, see seer) {
		ecs.Parallel3(w, query3, func(j *ecs.Job, e ecs.Entity, a, b *int, c *wide) { see.later(j, e, a, b, c) })
	},
}, {
	func(w *ecs.World, see seer) {
		query4.Each(w, func(e ecs.Entity, a *wide, b, c *int, d *wide) { see(e, a, b, c, d) })
	},
	func(w *ecs.World, see seer) {
		ecs.Locked4(w, query4, func(e ecs.Entity, a *wide, b, c *int, d *wide) { see(e, a, b, c, d) })
	},
	func(w *ecs.World, see seer) {
		ecs.Slices4(w, query4, func(r ecs.Run, a []wide, b, c []int, d []wide) {
			for i := range d {
				see(r.At(i), &a[i], &b[i], &c[i], &d[i])
			}
		})
	},
	func(w *ecs.World, see seer) {
		ecs.Parallel4(w, query4, func(j *ecs.Job, e ecs.Entity, a *wide, b, c *int, d *wide) { see.later(j, e, a, b, c, d) })
	},
}}

func (see seer) later(j *ecs.Job, e ecs.Entity, values ...any) {
	j.Later(e, func(_ *ecs.World, e ecs.Entity) { see(e, values...) })
}

func sights(w *ecs.World, loop func(*ecs.World, seer)) (seen []sight) {
	loop(w, func(e ecs.Entity, values ...any) {
		seen = append(seen, sight{entity: e})
		copy(seen[len(seen)-1].values[:], values)
	})
	return seen
}

func TestEveryLoopVisitsWhatEachDoesThroughAnyChange(t *testing.T) {
	for seed, oneIn := range []int{1, 2, 9, 9} {
		g, w := newGame()
		w.Use(wideA, wideB)
		if seed == 3 {
			wideA.OnStore(w, func(*ecs.World, ecs.Entity, *wide) {})
		}
		r, s := rand.New(rand.NewPCG(uint64(seed), 0)), snapshot(t, g)
		var all []ecs.Entity
		spawn := func() {
			values := []ecs.Value{compA.With(1), compB.With(2)}
			if r.IntN(oneIn) == 0 {
				values = append(values, wideA.With(wide{}), wideB.With(wide{}))
			}
			all = append(all, w.Spawn(values...))
		}
		for range 1500 { // enough for full pages to share a slab
			spawn()
		}
		for step := range 80 {
			switch e := all[r.IntN(len(all))]; r.IntN(9) {
			case 0:
				w.Despawn(e)
				spawn()
			case 1:
				w.Despawn(e)
			case 2:
				wideA.Add(w, e, wide{})
			case 3: // the same bits, and other boxes
				if seen := sights(w, loops[1][0]); len(seen) > 0 {
					a, b := seen[r.IntN(len(seen))].entity, seen[r.IntN(len(seen))].entity
					wideA.Remove(w, a)
					wideA.Remove(w, b)
					wideA.Add(w, a, wide{})
					wideA.Add(w, b, wide{})
				}
			case 4:
				bags.Add(w, query4.First(w), bag{})
			case 5:
				s = snapshot(t, g)
			case 6:
				if step > 25 {
					assert.NoError(t, g.Restore(s))
				}
			case 7:
				for range 130 {
					g.Step()
				}
			}
			for query, same := range loops {
				want := sights(w, same[0])
				for kind, loop := range same[1:] {
					if got := sights(w, loop); !slices.Equal(got, want) {
						t.Fatalf("seed %d, step %d: loop %d of query %d visits %d entities, and not the %d of Each", seed, step, kind, query+1, len(got), len(want))
					}
				}
			}
		}
	}
}

func TestALockedQueryFindsValuesWhoseMemoryWasLetGoOfAndMadeAgain(t *testing.T) {
	g, w := newGame()
	w.Use(wideA)
	var all []ecs.Entity
	for i := range 20_000 {
		all = append(all, w.Spawn(compA.With(i)))
		if i%9 == 0 {
			wideA.Add(w, all[i], wide{})
		}
	}
	each, locked := loops[1][0], loops[1][1]
	before := sights(w, locked)
	for _, e := range all {
		compA.Remove(w, e)
	}
	for range 130 {
		g.Step()
	}
	for i, e := range all {
		compA.Add(w, e, i)
	}
	now := sights(w, each)
	assert.Equal(t, []bool{slices.Equal(now, before), slices.Equal(now, sights(w, locked))}, []bool{false, true})
}

func TestALockedQueryRefusesWhatWouldChangeItsEntities(t *testing.T) {
	g, w := newGame()
	e, s := w.Spawn(compA.With(1)), snapshot(t, g)
	want := g.Hash()
	for _, change := range []func(){
		func() { w.Spawn() }, func() { w.Despawn(e) }, func() { compB.Add(w, e, 1) }, func() { compA.Set(w, e, 2) },
		func() { compA.Remove(w, e) }, func() { g.Step() }, func() { _ = g.Restore(s) },
	} {
		assert.Panics(t, "locked", func() { ecs.Locked1(w, allA, func(ecs.Entity, *int) { change() }) })
		assert.Panics(t, "locked", func() {
			ecs.Slices1(w, allA, func(ecs.Run, []int) {
				ecs.Locked1(w, allA, func(ecs.Entity, *int) {})
				change()
			})
		})
		assert.Equal(t, g.Hash(), want)
	}
	ecs.Locked1(w, allA, func(e ecs.Entity, a *int) { compA.Replace(w, e, *a+allA.Count(w)) })
	assert.Equal(t, *compA.Get(w, e), 2)
}

func TestAPanicUnlocksTheWorld(t *testing.T) {
	failThenSpawn := func(w *ecs.World) {
		w.Spawn(compA.With(1))
		assert.Panics(t, "mine", func() { ecs.Locked1(w, allA, func(ecs.Entity, *int) { panic("mine") }) })
		w.Spawn(compA.With(1))
	}
	g, w := newGame()
	w.AddSystem("fail", failThenSpawn)
	failThenSpawn(w)
	g.Step()
	assert.Equal(t, w.Len(), 4)
}

func TestTrackersHearOfWritesInEveryLoop(t *testing.T) {
	const n = 400
	for kind, loop := range loops[0][:3] {
		var heard int
		g := engine.New(engine.Config{}, func(w *ecs.World) {
			w.Use(wideA, bags)
			for i := range 10 * n {
				if e := w.Spawn(); i%10 == 0 {
					wideA.Add(w, e, wide{})
				}
			}
			wideA.OnStore(w, func(*ecs.World, ecs.Entity, *wide) { heard++ })
			w.AddSystem("write", func(w *ecs.World) {
				loop(w, func(_ ecs.Entity, values ...any) {
					want := heard + 1
					values[0].(*wide).N++
					if ecs.DirectIn(w, wideA).Flush(); heard != want {
						t.Fatalf("loop %d: a flush missed write %d", kind, want)
					}
				})
				ecs.Parallel1(w, query1, func(_ *ecs.Job, _ ecs.Entity, a *wide) { a.N++ })
			})
		})
		g.Step()
		g.Step()
		assert.Equal(t, heard, 4*n)
	}
}

func TestASteadyLockedQueryAllocatesNothing(t *testing.T) {
	_, w := newGame()
	e, sum := numbered(w, 1000)[1], 0
	assert.Equal(t, testing.AllocsPerRun(5, func() {
		compA.Remove(w, e)
		compA.Add(w, e, 1)
		ecs.Locked1(w, allA, func(_ ecs.Entity, a *int) { sum += *a })
		ecs.Slices1(w, allA, func(_ ecs.Run, a []int) { sum += a[0] })
	}), 0)
}
