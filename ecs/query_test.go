package ecs_test

import (
	"slices"
	"testing"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/internal/check/assert"
)

// numbered spawns entities whose A is 1 to n, and returns them by that number.
func numbered(w *ecs.World, n int) []ecs.Entity {
	entities := make([]ecs.Entity, n+1)
	for i := 1; i <= n; i++ {
		entities[i] = w.Spawn(compA.With(i), compB.With(i), compC.With(i), compD.With(i))
	}
	return entities
}

// forEachKindOfQuery runs a test with a walk that returns the numbers visited.
func forEachKindOfQuery(t *testing.T, test func(t *testing.T, walk func(w *ecs.World, visit func(n int)) []int)) {
	for name, each := range map[string]func(w *ecs.World, visit func(n int)){
		"Query1": func(w *ecs.World, visit func(int)) {
			ecs.NewQuery1(compA).With(compB).Without(bags).Each(w, func(_ ecs.Entity, a *int) { visit(*a) })
		},
		"Query2": func(w *ecs.World, visit func(int)) {
			ecs.NewQuery2(compA, compC).With(compB).Without(bags).Each(w, func(_ ecs.Entity, _, c *int) { visit(*c) })
		},
		"Query3": func(w *ecs.World, visit func(int)) {
			ecs.NewQuery3(compA, compD, compC).With(compB).Without(bags).Each(w, func(_ ecs.Entity, _, _, c *int) { visit(*c) })
		},
		"Query4": func(w *ecs.World, visit func(int)) {
			ecs.NewQuery4(compA, compB, compC, compD).With(compB).Without(bags).Each(w, func(_ ecs.Entity, _, _, _, d *int) { visit(*d) })
		},
		"Entities": func(w *ecs.World, visit func(int)) {
			for e := range allA.With(compB).Without(bags).Entities(w) {
				visit(*compA.Get(w, e))
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			test(t, func(w *ecs.World, visit func(int)) (visited []int) {
				each(w, func(n int) { visited = append(visited, n); visit(n) })
				return visited
			})
		})
	}
}

type walk = func(*ecs.World, func(int)) []int

func TestWhenTheVisitTo1Despawns2AndSpawns5Then1And3And4AreVisited(t *testing.T) {
	forEachKindOfQuery(t, func(t *testing.T, walk walk) {
		_, w := newGame()
		e := numbered(w, 4)
		assert.Equal(t, walk(w, func(n int) {
			if n == 1 {
				w.Despawn(e[2])
				w.Spawn(compA.With(5), compB.With(5), compC.With(5), compD.With(5))
			}
		}), []int{1, 3, 4})
		assert.Equal(t, walk(w, func(int) {}), []int{1, 5, 3, 4})
	})
}

func TestAQuerySkipsWhatStopsMatchingAndWhatOnlyBeginsTo(t *testing.T) {
	forEachKindOfQuery(t, func(t *testing.T, walk walk) {
		_, w := newGame()
		e := numbered(w, 5)
		compB.Remove(w, e[4])
		assert.Equal(t, walk(w, func(int) {
			compB.Remove(w, e[2])
			bags.Add(w, e[3], bag{})
			compB.Add(w, e[4], 4)
		}), []int{1, 5})
	})
}

func TestAnEntityThatMatchesAgainByItsTurnIsVisited(t *testing.T) {
	forEachKindOfQuery(t, func(t *testing.T, walk walk) {
		_, w := newGame()
		e := numbered(w, 200)
		assert.Equal(t, len(walk(w, func(n int) {
			for _, other := range []ecs.Entity{e[1], e[3], e[150]} {
				if n == 1 {
					compB.Remove(w, other)
				} else {
					compB.Add(w, other, 0)
				}
			}
		})), 200)
	})
}

func TestSteppingInsideAQueryDoesNotDisturbIt(t *testing.T) {
	forEachKindOfQuery(t, func(t *testing.T, walk walk) {
		g, w := newGame()
		e := numbered(w, 200)
		w.Spawn(bags.With(bag{}))
		w.AddSystem("other", func(w *ecs.World) {
			ecs.NewQuery1(bags).Each(w, func(ecs.Entity, *bag) { w.Despawn(e[100]) })
		})
		visited := walk(w, func(int) { g.Step() })
		assert.Equal(t, len(visited), 199)
		assert.Equal(t, slices.IsSorted(visited), true)
	})
}

func TestARestoreInsideAQueryEndsIt(t *testing.T) {
	forEachKindOfQuery(t, func(t *testing.T, walk walk) {
		g, w := newGame()
		numbered(w, 200)
		s := snapshot(t, g)
		assert.Equal(t, walk(w, func(int) {
			assert.Equal(t, g.Restore(s), nil)
			assert.Equal(t, allA.Count(w), 200)
		}), []int{1})
	})
}

func TestQueriesWorkAfterAPanicInsideOne(t *testing.T) {
	g, w := newGame()
	e := numbered(w, 3)
	w.AddSystem("faulty", func(w *ecs.World) { allA.Each(w, func(ecs.Entity, *int) { panic("boom") }) })
	step := func() {
		defer func() { _ = recover() }()
		g.Step()
	}
	// A query that stayed open would cost the next one a new cursor.
	assert.Equal(t, testing.AllocsPerRun(50, step) < 2, true)
	w.Despawn(e[2])
	assert.Equal(t, slices.Collect(allA.Entities(w)), []ecs.Entity{e[1], e[3]})
}

func TestAnInnerQuerysChangesReachTheOuterOne(t *testing.T) {
	_, w := newGame()
	numbered(w, 6)
	var visited []int
	allA.Each(w, func(_ ecs.Entity, a *int) {
		visited = append(visited, *a)
		for e := range allA.Entities(w) {
			if *compA.Get(w, e) > *a {
				w.Despawn(e)
				break
			}
		}
	})
	assert.Equal(t, visited, []int{1, 3, 5})
}

func TestNarrowingAQueryLeavesTheOriginalAlone(t *testing.T) {
	_, w := newGame()
	w.Spawn(compA.With(0), compB.With(0), compC.With(0), compD.With(0))
	base := allA.With(compB, compC)
	withD, withBag := base.With(compD), base.With(bags)
	assert.Equal(t, []int{base.Count(w), withD.Count(w), withBag.Count(w)}, []int{1, 1, 0})
}

func TestFirstIsTheLowestMatchOrZero(t *testing.T) {
	_, w := newGame()
	query := ecs.NewQuery1(compA).Without(compB)
	w.Spawn(compA.With(1), compB.With(1))
	assert.Equal(t, query.First(w), 0)
	want := w.Spawn(compA.With(2))
	w.Spawn(compA.With(3))
	assert.Equal(t, query.First(w), want)
}

func TestTheWorldsEntitiesLeaveOutWhatTheLoopSpawnsAndDespawns(t *testing.T) {
	w := engine.New(engine.Config{}).World()
	first, doomed, last := w.Spawn(), w.Spawn(), w.Spawn()
	var visited []ecs.Entity
	for e := range w.Entities() {
		visited = append(visited, e)
		w.Despawn(doomed)
		w.Spawn()
	}
	assert.Equal(t, visited, []ecs.Entity{first, last})
	for range w.Entities() {
		break // yielding again would panic
	}
}
