package core

import (
	"bytes"
	"fmt"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/yohamta/donburi"
)

// An Entry leads to the raw world, so the engine is not told when AddComponent or
// RemoveComponent moves a row, or Set points it at other memory. It finds such a
// row afterwards, and takes the change up: it does the same to its own columns.
//
// It looks at three times, all of which depend only on the game's code:
//
//   - at one entity, before it changes that entity itself;
//   - at the entries that it has given out, after each system;
//   - at every row, when a tick begins or ends and before the state is read whole.

const rawCreateRemedy = "ecs: an entity was created through an Entry's World field; call Create on w.Donburi() instead"

func (w *World) catchUpOn(e Handle) {
	if w.tracking {
		panic(trackerRemedy)
	}
	if w.archetypes.door != nil {
		w.archetypes.door.takeUp(e)
	}
}

// takeUpHanded goes on until it finds nothing, as hooks may change other entries.
func (d *door) takeUpHanded() {
	for changed := true; changed; {
		changed = false
		for number := 0; number < len(d.handed); number++ {
			for left := d.handed[number]; left != 0; left &= left - 1 {
				d.handed[number] &^= left & -left
				index := uint32(number*PageSize + bits.TrailingZeros64(left))
				if d.archetypes.seated(index) && d.takeUp(d.world.entities.At(index)) {
					changed = true
				}
			}
		}
	}
}

// takeUpAll also finds what was done through entries that the game has kept.
func (d *door) takeUpAll() {
	d.checkCopies()
	d.takeUpHanded()
	for d.findChanged() {
		d.takeUpHanded()
	}
}

// findChanged marks each row that differs from the columns as handed out, and
// reports whether there is one.
func (d *door) findChanged() (found bool) {
	s := d.archetypes
	if s.raw.nextEntityId != 0 {
		d.refuse(rawCreateRemedy)
	}
	if moves := s.raw.components.componentIndices; len(moves) > 0 {
		clear(moves)
		d.growTables()
		for index, kind := range s.kinds {
			if at := s.location(uint32(index)); at.Valid && at.Archetype != int(kind) {
				setBit(&d.handed, uint32(index))
				found = true
			}
		}
		if found {
			return true // the rows below must be the engine's own
		}
	}
	for _, c := range d.world.columns {
		if !c.lent {
			continue
		}
		for kind, rows := range c.table.storages[:len(s.all)] {
			for row, value := range rows {
				if index := uint32(s.raw.archetypes[kind].entities[row].Id()) - 1; value != c.address(index) {
					setBit(&d.handed, index)
					found = true
				}
			}
		}
	}
	return found
}

// takeUp reports whether e's row had been changed.
func (d *door) takeUp(e Handle) (changed bool) {
	if !d.world.Staying(e) {
		return false
	}
	at, a := d.archetypes.location(e.Index()), d.archetypes.of(e.Index())
	if at.Archetype != a.raw.index {
		d.takeUpMove(e, a, *at)
		return true
	}
	for _, c := range a.columns {
		if c.lent && d.takeUpValue(e, c, *at) {
			changed = true
		}
	}
	return changed
}

// takeUpValue copies the value that a row points at, unless that is e's own.
func (d *door) takeUpValue(e Handle, c *Column, at rawLocation) bool {
	cell, own := &c.table.storages[at.Archetype][at.Component], c.address(e.Index())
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
func (d *door) takeUpMove(e Handle, was *archetype, at rawLocation) {
	w, index := d.world, e.Index()
	now := d.columnsIn(at.Archetype)
	var gained, lost []*Column
	for _, c := range now {
		if c.has(index) {
			d.takeUpValue(e, c, at)
			continue
		}
		d.copyIn(e, c, c.insert(index), c.table.storages[at.Archetype][at.Component])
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
	w.reseat(index)
	w.recheck(index)
	w.attach(e, gained...)
	for _, c := range lost {
		w.Remove(c.def, e)
	}
}

// columnsIn returns the columns of a donburi archetype, whoever made it.
func (d *door) columnsIn(kind int) (columns []*Column) {
	for _, t := range d.archetypes.raw.index.layouts[kind] {
		if c := d.columnOf(t); c != nil {
			columns = append(columns, c)
		} else if t != d.archetypes.bareTag {
			d.refuse(strangerRemedy(t))
		}
	}
	return columns
}

// copied is memory that a row pointed at until its value was copied. In donburi a
// later write there would change the component, and here it cannot.
type copied struct {
	entity      Handle
	column      *Column
	memory, was []byte
	tick        int64
}

func (d *door) copyIn(e Handle, c *Column, own, foreign unsafe.Pointer) {
	if foreign == nil {
		foreign = c.typed.allocate(1)
	}
	c.typed.assign(c.def.spec.Type, own, foreign)
	c.noteEdit()
	memory := unsafe.Slice((*byte)(foreign), c.size)
	d.copies = append(d.copies, copied{e, c, memory, bytes.Clone(memory), d.world.tick})
}

// checkCopies panics at such a write, up to the end of the tick after the copy.
func (d *door) checkCopies() {
	var lost copied
	d.copies = slices.DeleteFunc(d.copies, func(c copied) bool {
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
func (d *door) entryRemoves(_ donburi.World, e donburi.Entity) {
	h := d.world.EntityOf(e)
	if !d.world.Staying(h) {
		panic(fmt.Sprintf("ecs: entity %v was removed through its Entry while it was being removed; call Remove on w.Donburi(), which does nothing then", h))
	}
	d.world.Despawn(h)
	if d.archetypes.seated(h.Index()) {
		d.refuse("ecs: a hook replaced an entity that was being removed through its Entry; call Remove on w.Donburi() instead")
	}
	d.archetypes.seat(h, d.archetypes.bare)
	d.archetypes.raw.destroyed = d.archetypes.raw.destroyed[:0]
}

// refuse undoes all that has not been taken up, and panics.
func (d *door) refuse(remedy string) {
	w, s := d.world, d.archetypes
	s.forgetAll(w.columns)
	d.listTypes()
	w.reseatAll()
	s.raw.nextEntityId = 0
	panic(remedy)
}
