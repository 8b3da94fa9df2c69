package core

import (
	"errors"
	"fmt"
	"slices"
)

// A Snapshot is a deep copy of a world's state. The zero value is empty.
type Snapshot struct {
	tick       int64
	rate       int
	rand       uint64
	entities   Slots
	population int
	births     []uint64
	defs       []*Def
	stores     []any
	size       int
}

// Tick returns the tick after which the snapshot was taken.
func (s *Snapshot) Tick() int64 { return s.tick }

// Size returns about how many bytes the snapshot holds.
func (s *Snapshot) Size() int { return s.size }

// Snapshot overwrites s with the state, reusing its buffers. The caller has
// made sure that no closure task is pending.
func (w *World) Snapshot(s *Snapshot) {
	w.Settle()
	s.tick, s.rate, s.rand, s.population = w.tick, w.rate, w.rand, w.population
	s.size = s.entities.CopyFrom(&w.entities) + CopySlice(&s.births, w.views.births)
	s.defs = s.defs[:0]
	Extend(&s.stores, len(w.declared))
	for i, entry := range w.declared {
		var size int
		s.defs = append(s.defs, entry.def)
		s.stores[i], size = entry.store.Snapshot(s.stores[i])
		s.size += size
	}
}

// A Loan is a world's state as another's [World.CopyFrom] reads it. The zero value is ready.
type Loan struct {
	state  Snapshot
	copies []any // of the stores that do not lend themselves
}

// Lend fills l for one [World.CopyFrom], before which w must not change. It copies the
// values that may contain themselves, so that only it can fail, and not the restore.
func (w *World) Lend(l *Loan) {
	w.Settle()
	s := &l.state
	*s = Snapshot{w.tick, w.rate, w.rand, w.entities, w.population, w.views.births, s.defs[:0], s.stores[:0], 0}
	Extend(&l.copies, len(w.declared))
	for i, entry := range w.declared {
		var from any
		if lender, ok := entry.store.(Lender); ok && (entry.def.spec.Type == nil || !entry.def.spec.Type.Recursive()) {
			from = lender.Lend()
		}
		if from == nil {
			l.copies[i], _ = entry.store.Snapshot(l.copies[i])
			from = l.copies[i]
		}
		s.defs, s.stores = append(s.defs, entry.def), append(s.stores, from)
	}
}

// CopyFrom is [World.Restore] from another world. l then keeps none of that world's memory.
func (w *World) CopyFrom(l *Loan) error {
	defer func() {
		clear(l.state.stores)
		l.state.entities, l.state.births = Slots{}, nil
	}()
	return w.Restore(&l.state, Restored)
}

// Restore replaces the state with s and runs no hooks. Entities that are the same
// on both sides keep their view-only components, unless it is a load.
func (w *World) Restore(s *Snapshot, why Cause) error {
	stores, err := w.pair(s)
	if err != nil {
		return err
	}
	w.Settle()
	w.stopWatching()
	w.undoRewirings()
	w.epoch++
	for _, cursor := range w.cursors[:w.running] {
		cursor.exhaust()
	}
	w.restoreViews(s, why != Loaded)
	w.dropCopies()
	w.changes.all, w.changes.doubted = why == Loaded || w.changes.doubted, false
	w.markChangedSlots(s.entities.Generations)
	w.tick, w.rand, w.population = s.tick, s.rand, s.population
	w.entities.CopyFrom(&s.entities)
	for i, entry := range w.declared {
		if i < len(stores) {
			entry.store.Restore(stores[i])
		} else {
			entry.store.Restore(nil)
		}
	}
	w.remakeStaleRows()
	w.announce(Replacement{why})
	return nil
}

// pair returns the snapshot's stores in the order of the world's. Stores refer
// to events and scripts by position, so saved definitions must come in the same
// order; those that hold no state may differ.
func (w *World) pair(s *Snapshot) ([]any, error) {
	switch {
	case s.rate == 0:
		return nil, errors.New("the snapshot is empty")
	case s.rate != w.rate:
		return nil, fmt.Errorf("the snapshot has %d ticks a second and the game has %d", s.rate, w.rate)
	case len(s.defs) <= len(w.declared) && slices.EqualFunc(s.defs, w.declared[:len(s.defs)], func(d *Def, e declared) bool { return d == e.def }):
		return s.stores[:len(s.defs)], nil
	}
	stores := make([]any, len(w.declared))
	next := 0
	for i, d := range s.defs {
		if !d.spec.holdsState() {
			continue
		}
		found := slices.IndexFunc(w.declared[next:], func(e declared) bool { return e.def.spec.holdsState() })
		if found < 0 || !w.declared[next+found].def.spec.matches(&d.spec) {
			return nil, fmt.Errorf("the snapshot has %s where the game does not; use Save and Load between games that are set up differently", d.spec.key())
		}
		stores[next+found] = s.stores[i]
		next += found + 1
	}
	return stores, nil
}

func (s *Spec) holdsState() bool { return s.Type != nil }

func (s *Spec) matches(other *Spec) bool {
	return s.Kind == other.Kind && s.Name == other.Name && s.Type.Same(other.Type)
}

// markChangedSlots notes the slots in which a restore changes who lives there.
func (w *World) markChangedSlots(then []uint32) {
	now := w.entities.Generations
	w.changes.slots = w.changes.slots[:0]
	for first := 0; first < max(len(now), len(then)); first += PageSize {
		a, b := pageOf(now, first), pageOf(then, first)
		if len(a) == PageSize && len(b) == PageSize && [PageSize]uint32(a) == [PageSize]uint32(b) {
			continue
		}
		var changed uint64
		for i := range max(len(a), len(b)) {
			if i >= min(len(a), len(b)) || a[i] != b[i] {
				changed |= 1 << i
			}
		}
		w.archetypes.markStale(uint32(first/PageSize), changed)
		Extend(&w.changes.slots, first/PageSize+1)
		w.changes.slots[first/PageSize] = changed
	}
}

func pageOf(generations []uint32, first int) []uint32 {
	return generations[min(first, len(generations)):min(first+PageSize, len(generations))]
}

// Blank returns a new world with the definitions that s has, and no wiring.
func (s *Snapshot) Blank() *World {
	w := NewWorld(s.rate, 0)
	for _, d := range s.defs {
		w.Use(d)
	}
	return w
}
