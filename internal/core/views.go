package core

import (
	"encoding/binary"
	"slices"
	"unsafe"

	"github.com/zeebo/xxh3"
)

// views decides which view-only values outlive a restore.
//
// Handles are issued again after a restore, so one handle may name a goblin in a
// snapshot and a tree in the game. Births tell them apart. A birth is a digest of
// the tick in which an entity was spawned, and of its saved components at the end
// of that tick. Two games that ran the same ticks have the same births.
type views struct {
	columns []*Column
	noting  bool
	births  []uint64 // by entity index. Those beyond its end are not yet noted
	newborn []uint64 // a bit for each of the others that is not yet noted
	encoder Encoder

	savedState  uint64 // a digest of the last save
	savedBirths []uint64

	kept []asideView // inside Redo
}

// A asideView is a view-only value that has been taken off its entity.
type asideView struct {
	entity Handle
	birth  uint64
	column *Column
	value  unsafe.Pointer
}

// NoteBirths has the world note births, as one with a view-only component does.
func (w *World) NoteBirths() { w.views.noting = true }

// Birth returns e's birth, or zero if e is not alive. It is for a world that notes
// births, between ticks.
func (w *World) Birth(e Handle) uint64 {
	if !w.Alive(e) {
		return 0
	}
	if v := &w.views; int(e.Index()) >= len(v.births) || len(v.newborn) > 0 {
		w.noteBirths()
	}
	return w.views.births[e.Index()]
}

func (v *views) noteSpawn(index uint32) {
	if int(index) < len(v.births) {
		setBit(&v.newborn, index)
	}
}

func (w *World) noteBirths() {
	v := &w.views
	for index := range indexesIn(v.newborn) {
		v.births[index] = w.digestEntity(index)
	}
	v.newborn = v.newborn[:0]
	for len(v.births) < len(w.entities.Generations) {
		v.births = append(v.births, w.digestEntity(uint32(len(v.births))))
	}
}

// digestEntity gives zero for a slot that is empty.
func (w *World) digestEntity(index uint32) uint64 {
	if !w.archetypes.hasRow(index) {
		return 0
	}
	e := &w.views.encoder
	e.Bytes, e.Err, e.Digest = binary.LittleEndian.AppendUint64(e.Bytes[:0], uint64(w.tick)), nil, true
	var room [16]*Column
	for _, c := range w.columnsOf(index, room[:0]) {
		if !c.viewOnly() {
			e.Bytes = binary.LittleEndian.AppendUint32(e.Bytes, c.def.hash)
			e.EncodeValue(c.def, c.address(index))
		}
	}
	return xxh3.Hash(e.Bytes)
}

// A file holds no births, so loaded entities count as born at the load. Only the
// last save's are remembered, so that a quick load leaves snapshots in agreement.
func (v *views) rememberBirths(state []byte) {
	if v.noting {
		v.savedState = xxh3.Hash(state)
		CopySlice(&v.savedBirths, v.births)
	}
}

func (v *views) recallBirths(saver *views, state []byte) {
	if len(saver.savedBirths) > 0 && saver.savedState == xxh3.Hash(state) {
		v.births = slices.Clone(saver.savedBirths)
	}
}

// restoreViews drops the view-only values of the entities that s lacks, or all of
// them, and takes the births of s. If s has none, the handles alone decide.
func (w *World) restoreViews(s *Snapshot, keep bool) {
	v, then := &w.views, s.entities.Generations
	same := func(index uint32) bool {
		return keep && int(index) < len(then) && then[index] == w.entities.Generations[index] &&
			(len(s.births) == 0 || s.births[index] == v.births[index])
	}
	for _, c := range v.columns {
		for index := range c.indexes() {
			switch e := w.entities.At(index); {
			case same(index):
			case w.redoing != 0 && keep:
				v.kept = append(v.kept, w.setAside(c, e))
			default:
				c.drop(e)
				c.markStale(index)
			}
		}
	}
	if v.noting {
		CopySlice(&v.births, s.births)
	}
}

func (c *Column) markStale(index uint32) {
	if !c.isLoose() {
		setBit(&c.world.archetypes.stale, index)
	}
}

// setAside leaves the entity's row stale.
func (w *World) setAside(c *Column, e Handle) asideView {
	aside := asideView{e, w.views.births[e.Index()], c, c.memory.New(1)}
	c.memory.Copy(aside.value, c.address(e.Index()), 1)
	c.erase(e.Index())
	c.markStale(e.Index())
	w.recheck(e.Index())
	return aside
}

func (w *World) putBack(v asideView) {
	v.column.memory.Copy(v.column.insert(v.entity.Index()), v.value, 1)
	w.reshape(v.entity, v.column)
}

// Redo calls redo, which for some cause restores a state and runs ticks again. An entity
// that the restore removes and those ticks spawn again, with the same handle and
// birth, gets its view-only values back. The other values are dropped at the end.
func (w *World) Redo(why Cause, redo func()) {
	v := &w.views
	if w.redoing != 0 {
		redo()
		return
	}
	w.redoing = why
	defer func() {
		kept := v.kept
		w.redoing, v.kept = 0, nil
		for _, aside := range slices.Backward(kept) {
			if w.Birth(aside.entity) == aside.birth && !aside.column.Has(aside.entity) {
				w.putBack(aside)
			} else {
				w.trackValue(&aside.column.trackers.dropped, aside.entity, aside.value)
			}
		}
	}()
	redo()
}

// SetViewsAside takes every view-only value off its entity. Once the same state has
// been restored, putBack replaces any that were added meanwhile with those.
// Neither runs a hook or a tracker.
func (w *World) SetViewsAside() (putBack func()) {
	takeAll := func() (all []asideView) {
		w.Settle()
		for _, c := range w.views.columns {
			for index := range c.indexes() {
				all = append(all, w.setAside(c, w.entities.At(index)))
			}
		}
		w.remakeStaleRows()
		return all
	}
	all := takeAll()
	return func() {
		takeAll()
		for _, aside := range all {
			w.putBack(aside)
		}
	}
}
