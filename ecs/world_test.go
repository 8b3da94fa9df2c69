package ecs_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/internal/check/assert"
)

type bag struct {
	Items []string
	Count map[string]int
}

var (
	compA  = ecs.NewComponent[int]("a")
	compB  = ecs.NewComponent[int]("b")
	compC  = ecs.NewComponent[int]("c")
	compD  = ecs.NewComponent[int]("d")
	bags   = ecs.NewComponent[bag]("bag")
	sprite = ecs.NewViewComponent[*int]("sprite")
	score  = ecs.NewResource[int]("score")
	cache  = ecs.NewViewResource[*int]("cache")
	allA   = ecs.NewQuery1(compA)
)

func newGame() (*engine.Game, *ecs.World) {
	g := engine.New(engine.Config{}, func(w *ecs.World) { w.Use(compA, compB, compC, compD, bags, sprite, score, cache) })
	return g, g.World()
}

func snapshot(t *testing.T, g *engine.Game) *engine.Snapshot {
	t.Helper()
	s := new(engine.Snapshot)
	assert.Equal(t, g.Snapshot(s), nil)
	return s
}

func saveAndLoad(t *testing.T, from, to *engine.Game) {
	t.Helper()
	var file bytes.Buffer
	assert.Equal(t, from.Save(&file), nil)
	assert.Equal(t, to.Load(&file), nil)
}

func TestAnOldHandleTouchesNothingAfterItsSlotIsReused(t *testing.T) {
	_, w := newGame()
	old := w.Spawn(compA.With(1))
	assert.Equal(t, w.Despawn(old), true)
	fresh := w.Spawn(compA.With(2))
	assert.Equal(t, []string{old.String(), fresh.String()}, []string{"0v1", "0v2"})
	for _, e := range []ecs.Entity{old, 0, fresh + 1, fresh - 1, ^ecs.Entity(0)} {
		assert.Equal(t, compA.Get(w, e), nil)
		assert.Equal(t, w.Alive(e) || compA.Has(w, e) || compB.Add(w, e, 1) || compA.Remove(w, e) || w.Despawn(e), false)
	}
	assert.Equal(t, []int{*compA.Get(w, fresh), w.Len()}, []int{2, 1})
	assert.Equal(t, compB.Has(w, fresh), false)
	assert.Equal(t, ecs.Entity(0).String(), "none")
}

func TestAddingTwiceOrRemovingAMissingComponentChangesNothing(t *testing.T) {
	g, w := newGame()
	e := w.Spawn(compA.With(1))
	log, before := logHooks(w), g.Hash()
	assert.Equal(t, compA.Add(w, e, 2) || compB.Remove(w, e), false)
	assert.Equal(t, g.Hash(), before)
	assert.Equal(t, *log, nil)
}

func TestAComponentPointerSurvivesEveryOtherChange(t *testing.T) {
	g, w := newGame()
	first, e := w.Spawn(compA.With(0)), w.Spawn(compA.With(7), compC.With(0))
	pointer := compA.Get(w, e)
	for i := range 5000 {
		w.Spawn(compA.With(i))
	}
	w.Despawn(first)
	compB.Add(w, e, 1)
	compC.Remove(w, e)
	g.Step()
	snapshot(t, g)
	assert.Equal(t, compA.Get(w, e) == pointer && *pointer == 7, true)
}

func TestSpawnAndAddCopySlicesAndMaps(t *testing.T) {
	_, w := newGame()
	start := bag{[]string{"axe"}, map[string]int{"wood": 1}}
	spawned, added := w.Spawn(bags.With(start)), w.Spawn()
	bags.Add(w, added, start)
	start.Items[0], start.Count["wood"] = "saw", 2
	for _, e := range []ecs.Entity{spawned, added} {
		assert.Equal(t, *bags.Get(w, e), bag{[]string{"axe"}, map[string]int{"wood": 1}})
	}
}

func TestValuesBuiltInALoopStayApart(t *testing.T) {
	_, w := newGame()
	var values [3]ecs.Value
	for i, c := range []ecs.Component[int]{compA, compB, compC} {
		values[i] = c.With(i + 1)
	}
	e := w.Spawn(values[:]...)
	assert.Equal(t, []int{*compA.Get(w, e), *compB.Get(w, e), *compC.Get(w, e)}, []int{1, 2, 3})
}

func TestMistakesPanicWithTheNameAndTheRemedy(t *testing.T) {
	_, w := newGame()
	stranger := ecs.NewComponent[int]("stranger")
	w.AddSystem("move", func(*ecs.World) {})
	for want, mistake := range map[string]func(){
		`component "stranger" is not declared in this world; pass it to w.Use`: func() { w.Spawn(stranger.With(1)) },
		`when the view starts`:         func() { ecs.NewViewComponent[int]("picture").Get(w, ecs.None) },
		`"stranger" is not declared`:   func() { allA.Without(stranger).Count(w) },
		`two components are named "a"`: func() { w.Use(ecs.NewComponent[int]("a")) },
		`two systems are named "move"`: func() { w.AddSystem("move", func(*ecs.World) {}) },
		"one component twice":          func() { w.Spawn(compA.With(1), compA.With(2)) },
		"has no name":                  func() { ecs.NewComponent[int]("") },
		"field Image is a pointer":     func() { ecs.NewComponent[struct{ Image *int }]("x") },
		"field Do is a func":           func() { ecs.NewComponent[struct{ Do func() }]("x") },
		"field In is a channel":        func() { ecs.NewComponent[struct{ In chan int }]("x") },
		"NewViewResource":              func() { ecs.NewResource[struct{ Any any }]("x") },
		"floats in its keys":           func() { ecs.NewComponent[map[float64]int]("x") },
		"n of at least 1":              func() { w.Rand().IntN(0) },
	} {
		assert.Panics(t, want, mistake)
	}
	assert.Equal(t, w.Len(), 0)
}

func TestDeclaringAgainDoesNothingAndKindsHaveTheirOwnNames(t *testing.T) {
	_, w := newGame()
	e, sameName := w.Spawn(compA.With(1)), ecs.NewResource[int]("a")
	assert.Equal(t, w.Uses(sameName), false)
	w.Use(compA, sameName)
	assert.Equal(t, w.Uses(sameName) && *compA.Get(w, e) == 1, true)
}

func TestTheOrderOfUseAndUnusedComponentsDoNotChangeTheHash(t *testing.T) {
	hash := func(definitions ...ecs.Definition) engine.Hash {
		return engine.New(engine.Config{}, func(w *ecs.World) {
			w.Use(definitions...)
			w.Spawn(compA.With(1), compB.With(2))
		}).Hash()
	}
	assert.Equal(t, hash(compA, compB), hash(sprite, compC, compB, compA))
}

func TestSystemsRunOnceATickInTheOrderAdded(t *testing.T) {
	g := engine.New(engine.Config{Rate: 4})
	var log []string
	for _, name := range []string{"z", "a"} {
		g.World().AddSystem(name, func(w *ecs.World) { log = append(log, fmt.Sprintln(name, w.Tick(), w.Seconds(), w.Delta())) })
	}
	g.Step()
	g.Step()
	assert.Equal(t, strings.Join(log, ""), "z 1 0.25 0.25\na 1 0.25 0.25\nz 2 0.5 0.25\na 2 0.5 0.25\n")
}

func TestEachWorldHasOneOfAResourceAndARestoreWritesThroughIt(t *testing.T) {
	g, w := newGame()
	_, other := newGame()
	pointer := score.Get(w)
	*pointer = 1
	s, epoch := snapshot(t, g), w.Epoch()
	*pointer, *cache.Get(w) = 2, pointer
	assert.Equal(t, g.Restore(s), nil)
	assert.Equal(t, []int{*pointer, *score.Get(other)}, []int{1, 0})
	assert.Equal(t, w.Epoch() != epoch, true)
	saveAndLoad(t, g, g)
	assert.Equal(t, score.Get(w) == pointer && *cache.Get(w) == pointer, true)
}

func TestAResourceThatASaveLacksGetsItsStartingValue(t *testing.T) {
	newer := engine.New(engine.Config{}, func(w *ecs.World) { w.Use(score); *score.Get(w) = 5 })
	*score.Get(newer.World()) = 6
	saveAndLoad(t, engine.New(engine.Config{}), newer)
	assert.Equal(t, *score.Get(newer.World()), 5)
}

func TestViewComponentsMissTheHashSurviveARestoreAndNotALoad(t *testing.T) {
	g, w := newGame()
	stays, goes := w.Spawn(compA.With(1)), w.Spawn(compA.With(2))
	s, before := snapshot(t, g), g.Hash()
	sprite.Add(w, stays, new(int))
	sprite.Add(w, goes, new(int))
	assert.Equal(t, g.Hash(), before)
	w.Despawn(goes)
	w.Spawn(sprite.With(new(int)))
	assert.Equal(t, g.Restore(s), nil)
	assert.Equal(t, []bool{sprite.Has(w, stays), w.Alive(goes), sprite.Has(w, goes)}, []bool{true, true, false})
	saveAndLoad(t, g, g)
	assert.Equal(t, sprite.Has(w, stays), false)
}

type positive int

func (p positive) Validate() error {
	if p < 0 {
		return fmt.Errorf("%d is negative", p)
	}
	return nil
}

func TestValidateIsAskedAboutEachSavedValue(t *testing.T) {
	c := ecs.NewComponent[positive]("positive")
	g := engine.New(engine.Config{}, func(w *ecs.World) { w.Use(c); w.Spawn(c.With(-1)) })
	assert.Equal(t, strings.Contains(fmt.Sprint(g.Save(new(bytes.Buffer))), "-1 is negative"), true)
}

var _ rand.Source = new(ecs.Rand)

func TestRandIsSplitMix64(t *testing.T) {
	var r ecs.Rand
	assert.Equal(t, []uint64{r.Uint64(), r.Uint64()}, []uint64{0xe220a8397b1dcdaf, 0x6e789e6aa1b965f4})
}

func TestTheWorldsGeneratorIsSeededAndSaved(t *testing.T) {
	g, other, seeded := engine.New(engine.Config{Seed: 7}), engine.New(engine.Config{}), ecs.Rand(7)
	assert.Equal(t, g.World().Rand().Uint64(), seeded.Uint64())
	saveAndLoad(t, g, other)
	assert.Equal(t, other.World().Rand().Uint64(), seeded.Uint64())
}

func TestRandCoversItsRangeEvenly(t *testing.T) {
	r := ecs.Rand(1)
	var ints, floats [5]int
	for range 10_000 {
		ints[r.IntN(5)]++
		floats[int(r.Float64()*5)]++
	}
	for _, n := range append(ints[:], floats[:]...) {
		if n < 1850 || n > 2150 {
			t.Fatalf("uneven counts: %v, %v", ints, floats)
		}
	}
}

func TestAWarmWorldDoesNotAllocate(t *testing.T) {
	for _, hooked := range []bool{false, true} {
		_, w := newGame()
		if hooked {
			compB.OnAttach(w, func(*ecs.World, ecs.Entity, *int) {})
			w.OnDetach(func(*ecs.World, ecs.Entity, string) {})
		}
		e := w.Spawn(compA.With(1))
		for i := range 200 {
			w.Spawn(compA.With(i), compB.With(i), compC.With(i), compD.With(i))
		}
		q2, q3, q4 := ecs.NewQuery2(compA, compB).Without(bags), ecs.NewQuery3(compA, compB, compC), ecs.NewQuery4(compA, compB, compC, compD)
		sum := 0
		for name, work := range map[string]func(){
			"Spawn and Despawn": func() { w.Despawn(w.Spawn(compA.With(sum), compB.With(2))) },
			"Add and Remove":    func() { compB.Add(w, e, sum); compB.Remove(w, e) },
			"Query1":            func() { allA.Each(w, func(_ ecs.Entity, a *int) { sum += *a }) },
			"Query2":            func() { q2.Each(w, func(_ ecs.Entity, _, b *int) { sum += *b }) },
			"Query3":            func() { q3.Each(w, func(_ ecs.Entity, _, _, c *int) { sum += *c }) },
			"Query4":            func() { q4.Each(w, func(_ ecs.Entity, _, _, _, d *int) { sum += *d }) },
			"Count":             func() { sum += q2.Count(w) },
			"Entities": func() {
				for range q2.Entities(w) {
					sum++
				}
			},
		} {
			if n := testing.AllocsPerRun(20, work); n != 0 {
				t.Errorf("%s allocates %v times (hooks: %v)", name, n, hooked)
			}
		}
	}
}

func TestGetOrAddCreatesOnceAndNeverForTheDead(t *testing.T) {
	_, w := newGame()
	e, created := w.Spawn(), 0
	create := func() int { created++; return 7 }
	*compA.GetOrAdd(w, e, create)++
	assert.Equal(t, *compA.GetOrAdd(w, e, create), 8)
	assert.Equal(t, compA.GetOrAdd(w, ecs.None, create) == nil, true)
	assert.Equal(t, created, 1)
}
