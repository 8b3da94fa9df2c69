package core

import (
	"bytes"
	"fmt"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/yohamta/donburi"

	"github.com/tickwork/tickwork/internal/rows"
)

// An Entry leads to the raw world, so the engine is not told when AddComponent or
// RemoveComponent moves a row, or Set points it at other memory. It finds such a
// row afterwards, and takes the change up: it does the same to its own columns.
//
// It looks at three times, all of which depend only on the game's code:
//
//   - at one entity, before it changes that entity itself;
//   - at the entries that it has given out, after each command, timer and system;
//   - at every row, when a tick begins or ends and before the state is read whole.

const rawCreateRemedy = "ecs: an entity was created through an Entry's World field; call Create on w.Donburi() instead"

// prepareChange precedes each change of an entity that exists.
func (w *World) prepareChange(e Handle) {
	w.requireUnlocked()
	if w.donburi != nil {
		w.donburi.takeUp(e)
	}
}

// prepareWrite is prepareChange for what a locked query allows.
func (w *World) prepareWrite(e Handle) {
	if w.tracking || w.parallel {
		w.refuseChange()
	}
	if w.donburi != nil {
		w.donburi.takeUp(e)
	}
}

// takeUpEntriesOut goes on until it finds nothing, as hooks may change other entries.
func (d *donburiWorld) takeUpEntriesOut() {
	for changed := true; changed; {
		changed = false
		for number := 0; number < len(d.entriesOut); number++ {
			for left := d.entriesOut[number]; left != 0; left &= left - 1 {
				d.entriesOut[number] &^= left & -left
				index := uint32(number*PageSize + bits.TrailingZeros64(left))
				if d.archetypes.hasRow(index) && d.takeUp(d.world.entities.At(index)) {
					changed = true
				}
			}
		}
	}
}

// takeUpAll also finds what was done through entries that the game has kept.
func (d *donburiWorld) takeUpAll() {
	d.checkCopies()
	d.takeUpEntriesOut()
	for d.findChanged() {
		d.takeUpEntriesOut()
	}
}

// findChanged marks each row that differs from the columns as given out, and
// reports whether there is one.
func (d *donburiWorld) findChanged() (found bool) {
	s := d.archetypes
	if s.rows.Created() {
		d.refuse(rawCreateRemedy)
	}
	for index, expected := range s.byEntity {
		if at := s.rows.Find(uint32(index)); at >= 0 && at != int(expected) {
			setBit(&d.entriesOut, uint32(index))
			found = true
		}
	}
	if found {
		return true // the rows below must be the engine's own
	}
	for _, a := range s.all {
		if a == nil || len(a.rows.Entities()) == 0 {
			continue
		}
		for _, c := range a.columns {
			if !c.inDonburi {
				continue
			}
			entities := a.rows.Entities()
			for row, value := range c.table.Values(a.rows) {
				if index := rows.IndexOf(entities[row]); value != c.address(index) {
					setBit(&d.entriesOut, index)
					found = true
				}
			}
		}
	}
	return found
}

// takeUp reports whether e's row had been changed.
func (d *donburiWorld) takeUp(e Handle) (changed bool) {
	if !d.world.Staying(e) {
		return false
	}
	at, a := d.archetypes.rows.Find(e.Index()), d.archetypes.of(e.Index())
	if at != a.rows.Index() {
		d.takeUpMove(e, a, d.archetypes.rows.Archetypes()[at])
		return true
	}
	for _, c := range a.columns {
		if c.inDonburi && d.takeUpValue(e, c) {
			changed = true
		}
	}
	return changed
}

// takeUpValue copies the value that a row points at, unless that is e's own.
func (d *donburiWorld) takeUpValue(e Handle, c *Column) bool {
	cell, own := d.archetypes.rows.Cell(c.table, e.Index()), c.address(e.Index())
	foreign := *cell
	if foreign == own {
		return false
	}
	*cell = own
	c.trackDrop(e)
	d.copyIn(e, c, own, foreign)
	c.trackStore(e)
	return true
}

// takeUpMove brings e's columns in line with the archetype that its row is in.
func (d *donburiWorld) takeUpMove(e Handle, was *archetype, is *rows.Archetype) {
	w, index := d.world, e.Index()
	w.requireUnlocked()
	now := d.columnsIn(is)
	var gained, lost []*Column
	for _, c := range now {
		if c.has(index) {
			d.takeUpValue(e, c)
			continue
		}
		d.copyIn(e, c, c.insert(index), *d.archetypes.rows.Cell(c.table, index))
		gained = insertByName(gained, c)
	}
	for _, c := range was.columns {
		switch {
		case slices.Contains(now, c):
		case c.hooks.any || w.hooks.any:
			lost = append(lost, c) // its hooks must still see it
		default:
			c.noteEdit()
			c.drop(e)
		}
	}
	w.remakeRow(index)
	w.recheck(index)
	w.attach(e, gained...)
	for _, c := range lost {
		w.Remove(c.def, e)
	}
}

// columnsIn returns the columns of a donburi archetype, whoever made it.
func (d *donburiWorld) columnsIn(a *rows.Archetype) (columns []*Column) {
	for _, t := range a.Types() {
		if c := d.columns[t]; c != nil {
			columns = append(columns, c)
		} else if !d.archetypes.rows.IsBare(t) {
			d.refuse(unknownTypeRemedy(t))
		}
	}
	return columns
}

// copiedMemory is memory that a row pointed at until its value was copied. In donburi a
// later write there would change the component, and here it cannot.
type copiedMemory struct {
	entity      Handle
	column      *Column
	memory, was []byte
	tick        int64
}

func (d *donburiWorld) copyIn(e Handle, c *Column, own, foreign unsafe.Pointer) {
	if foreign == nil {
		foreign = c.memory.New(1)
	}
	c.assign(own, foreign)
	c.noteEdit()
	memory := unsafe.Slice((*byte)(foreign), c.size)
	d.copied = append(d.copied, copiedMemory{e, c, memory, bytes.Clone(memory), d.world.tick})
}

// checkCopies panics at such a write, up to the end of the tick after the copy.
func (d *donburiWorld) checkCopies() {
	var lost copiedMemory
	d.copied = slices.DeleteFunc(d.copied, func(c copiedMemory) bool {
		written := !bytes.Equal(c.memory, c.was)
		if written && c.column.Has(c.entity) {
			lost = c
		}
		return written || c.tick != d.world.tick
	})
	if lost.column != nil {
		panic(fmt.Sprintf("ecs: component %q of entity %v was written through a pointer from an Entry's Set or AddComponent, after the engine had copied the value; call Get again, and write through that", lost.column.Name(), lost.entity))
	}
}

// entryRemoves is called by an Entry's Remove, which then removes a row. The
// despawn has done that, so it is left an empty one.
func (d *donburiWorld) entryRemoves(e donburi.Entity) {
	h := d.world.EntityOf(e)
	if !d.world.Staying(h) {
		panic(fmt.Sprintf("ecs: entity %v was removed through its Entry while it was being removed; call Remove on w.Donburi(), which does nothing then", h))
	}
	d.world.Despawn(h)
	if d.archetypes.hasRow(h.Index()) {
		d.refuse("ecs: a hook replaced an entity that was being removed through its Entry; call Remove on w.Donburi() instead")
	}
	d.archetypes.insertRow(h, d.archetypes.bare)
}

// refuse undoes all that has not been taken up, and panics.
func (d *donburiWorld) refuse(remedy string) {
	d.archetypes.keep(nil)
	d.world.remakeAllRows()
	panic(remedy)
}
