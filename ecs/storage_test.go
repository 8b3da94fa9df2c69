package ecs_test

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"testing"

	"github.com/yohamta/donburi"
	"github.com/yohamta/donburi/filter"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/internal/check/assert"
)

// A cargo is large enough that a page with few of them keeps them in boxes.
type cargo struct {
	Number int
	Notes  []int
	_      [400]byte
}

// Components 0 and 1 are adopted, 2 and 3 are loose, and the rest are ordinary.
const (
	adoptedCargoes = 2
	looseCargoes   = 4
	cargoKinds     = 16
)

// A hold checks every way to store a value against a map, under random changes
// through the engine and through donburi.
type hold struct {
	t          *testing.T
	rand       ecs.Rand
	game       *engine.Game
	w          *ecs.World
	components [cargoKinds]ecs.Component[cargo]
	numbers    map[ecs.Entity][cargoKinds]int
	pointers   map[[2]uint64]*cargo // by entity and kind, since the last restore
	everything *donburi.Query
}

func newHold(t *testing.T, seed uint64) *hold {
	h := &hold{
		t: t, rand: ecs.Rand(seed), game: engine.New(engine.Config{}), everything: donburi.NewQuery(filter.Contains()),
		numbers: map[ecs.Entity][cargoKinds]int{}, pointers: map[[2]uint64]*cargo{},
	}
	h.w = h.game.World()
	for kind := range h.components {
		switch name := fmt.Sprint("cargo", kind); {
		case kind < adoptedCargoes:
			h.components[kind] = ecs.Adopt(donburi.NewComponentType[cargo](), name)
		case kind < looseCargoes:
			h.components[kind] = ecs.NewLooseComponent[cargo](name)
		default:
			h.components[kind] = ecs.NewComponent[cargo](name)
		}
		h.w.Use(h.components[kind])
	}
	return h
}

func (h *hold) set(e ecs.Entity, kind, number int) {
	numbers := h.numbers[e]
	numbers[kind] = number
	h.numbers[e] = numbers
	delete(h.pointers, [2]uint64{uint64(e), uint64(kind)})
}

func (h *hold) change(e ecs.Entity) {
	kind, number := h.rand.IntN(cargoKinds), 1+h.rand.IntN(1000)
	c, value := h.components[kind], cargo{Number: number, Notes: []int{number}}
	throughEntry := (kind < adoptedCargoes || kind >= looseCargoes) && h.rand.IntN(8) == 0
	switch action := h.rand.IntN(24); {
	case !h.w.Alive(e) || action < 2 && len(h.numbers) < 300:
		h.set(h.w.Spawn(c.With(value)), kind, number)
	case action == 2 && len(h.numbers) > 200:
		if throughEntry {
			h.w.DonburiEntry(e).Remove()
		} else {
			h.w.Despawn(e)
		}
		delete(h.numbers, e)
	case action < 14:
		if throughEntry {
			donburi.Add(h.w.DonburiEntry(e), c.Donburi(h.w), &value)
		} else {
			c.Set(h.w, e, value)
		}
		h.set(e, kind, number)
	default:
		if throughEntry && len(h.w.DonburiEntry(e).Archetype().ComponentTypes()) > 1 {
			h.w.DonburiEntry(e).RemoveComponent(c.Donburi(h.w))
		} else {
			c.Remove(h.w, e)
		}
		h.set(e, kind, 0)
	}
}

// visit changes the world from inside a query, and often the next entity to come.
func (h *hold) visit() {
	entities, kind := slices.Sorted(maps.Keys(h.numbers)), h.rand.IntN(cargoKinds)
	c := h.components[kind]
	ecs.NewQuery1(c).Each(h.w, func(e ecs.Entity, value *cargo) {
		if value != c.Get(h.w, e) {
			h.t.Fatalf("a query gives %v another cargo%d than Get does", e, kind)
		}
		at, _ := slices.BinarySearch(entities, e)
		for _, next := range entities[at:min(at+3, len(entities))] {
			if c.Remove(h.w, next) {
				thief := h.w.Spawn(c.With(cargo{})) // of the box that is free now
				c.Add(h.w, next, cargo{Number: 2, Notes: []int{2}})
				h.set(next, kind, 2)
				h.w.Despawn(thief)
				break
			}
		}
	})
}

func (h *hold) compare() {
	for e, numbers := range h.numbers {
		entry := h.w.DonburiEntry(e)
		for kind, c := range h.components {
			value, key := c.Get(h.w, e), [2]uint64{uint64(e), uint64(kind)}
			if want := numbers[kind]; (value == nil) != (want == 0) || value != nil && (value.Number != want || value.Notes[0] != want) {
				h.t.Fatalf("entity %v has %v for cargo%d, want %d", e, value, kind, want)
			}
			if before := h.pointers[key]; before != nil && before != value {
				h.t.Fatalf("cargo%d of %v has moved", kind, e)
			}
			h.pointers[key] = value
			if kind >= adoptedCargoes && kind < looseCargoes {
				continue
			}
			if t := c.Donburi(h.w); entry.HasComponent(t) != (value != nil) || value != nil && donburi.Get[cargo](entry, t) != value {
				h.t.Fatalf("donburi disagrees on cargo%d of %v", kind, e)
			}
		}
	}
	d, n := h.w.Donburi(), len(h.numbers)
	assert.Equal(h.t, []int{h.w.Len(), d.Len(), h.everything.Count(d)}, []int{n, n, n})
}

func TestEveryWayToStoreAValueAgreesWithAPlainMap(t *testing.T) {
	seeds := uint64(1)
	if os.Getenv("TICKWORK_FULL") != "" {
		seeds = 30
	}
	for seed := range seeds {
		h := newHold(t, seed)
		var saved engine.Snapshot
		var savedNumbers map[ecs.Entity][cargoKinds]int
		firstID := h.w.Donburi().Id()
		for round := range 21 {
			entities := append(slices.Sorted(maps.Keys(h.numbers)), ecs.None)
			for range 600 {
				h.change(entities[h.rand.IntN(len(entities))])
			}
			for range 10 {
				h.game.Step()
			}
			h.visit()
			h.compare()
			switch round % 7 {
			case 1:
				assert.NoError(t, h.game.Snapshot(&saved))
				savedNumbers = maps.Clone(h.numbers)
				continue
			case 3:
				assert.NoError(t, h.game.Restore(&saved))
				h.numbers = maps.Clone(savedNumbers)
			case 5:
				saveAndLoad(t, h.game, h.game)
			default:
				continue
			}
			clear(h.pointers)
			h.compare()
		}
		if h.w.Donburi().Id() == firstID {
			t.Error("too few archetypes were made for any to be dropped")
		}
	}
}

func TestALooseComponentIsLikeAnyOtherButInNoArchetype(t *testing.T) {
	burning := ecs.NewLooseComponent[int]("b")
	g := engine.New(engine.Config{}, func(w *ecs.World) { w.Use(compA, burning, compC) })
	w := g.World()
	log := logComponents(w)
	e := w.Spawn(compC.With(3), burning.With(2), compA.With(1))
	assert.Equal(t, ecs.NewQuery2(compA, burning).First(w), e)
	assert.Equal(t, len(w.DonburiEntry(e).Archetype().ComponentTypes()), 2)
	assert.Panics(t, "is loose", func() { burning.Donburi(w) })
	assert.Panics(t, "twice", func() { w.Spawn(burning.With(1), burning.With(2)) })

	ordinary := engine.New(engine.Config{}, func(w *ecs.World) { w.Use(compA, compB, compC) })
	saveAndLoad(t, g, ordinary)
	assert.Equal(t, ordinary.Hash(), g.Hash())

	w.Despawn(e)
	assert.Equal(t, *log, []string{"+a", "+b", "+c", "-a", "-b", "-c"})
	assert.Equal(t, burning.Has(w, w.Spawn()), false)
}

func TestALongChainOfDespawnsThroughHooksEndsThemAllOnEveryPlatform(t *testing.T) {
	_, w := newGame()
	e := numbered(w, 20_000)
	compA.OnDetach(w, func(w *ecs.World, _ ecs.Entity, a *int) { w.Despawn(e[*a%20_000+1]) })
	w.Despawn(e[1])
	assert.Equal(t, w.Len(), 0)
}
