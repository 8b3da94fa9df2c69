package core

import (
	"slices"
	"unsafe"

	"github.com/tickwork/tickwork/internal/rows"
	"github.com/tickwork/tickwork/internal/untyped"
)

// A Value is a component with a value for it, on its way into a new entity. The value
// may be on the caller's stack.
type Value struct {
	def   *Def
	value unsafe.Pointer
}

// MakeValue pairs a component with a value.
func MakeValue(d *Def, value unsafe.Pointer) Value { return Value{d, value} }

// A spawnPlan is what Spawn has worked out for one list of components.
type spawnPlan struct {
	defs      []*Def
	columns   []*Column // in the same order
	archetype *archetype
	loose     bool // some are not in the archetype
}

// Spawn makes an entity with the given values, then runs its attach hooks.
func (w *World) Spawn(values []Value) Handle {
	w.requireUnlocked()
	r := w.planFor(values)
	e := w.entities.Take()
	index, a := e.Index(), r.archetype
	w.population++
	w.edits++
	w.views.noteSpawn(index)
	if w.spawnProbe != nil {
		w.spawnProbe(e)
	}
	w.archetypes.beginRow(e, a)
	if done := fillQuickly(index, a.rows, r.columns, values); done < len(values) {
		fill(index, a.rows, r.columns[done:], values[done:])
	}
	if a.hooked || w.hooks.any || r.loose && w.hasHookedLoose(index) {
		var room [16]*Column
		w.attach(e, w.columnsOf(index, room[:0])...)
	}
	if d := w.donburi; d != nil {
		d.announce(d.created, e)
	}
	return e
}

// SetSpawnProbe sets a function that hears each handle as it is issued, before
// the entity has its components. It must not use the world.
func (w *World) SetSpawnProbe(probe func(e Handle)) { w.spawnProbe = probe }

func (w *World) planFor(values []Value) *spawnPlan {
	var hash uint32
	for i := range values {
		hash += values[i].def.hash
	}
	r := &w.archetypes.plans[hash%uint32(len(w.archetypes.plans))]
	if *r == nil {
		*r = new(spawnPlan)
	}
	if !(*r).isFor(values) {
		w.makePlan(*r, values)
	}
	return *r
}

func (r *spawnPlan) isFor(values []Value) bool {
	if len(r.defs) != len(values) || r.archetype == nil {
		return false
	}
	for i, d := range r.defs {
		if values[i].def != d {
			return false
		}
	}
	return true
}

func (w *World) makePlan(r *spawnPlan, values []Value) {
	*r = spawnPlan{defs: r.defs[:0], columns: r.columns[:0]}
	a := w.archetypes.bare
	for i := range values {
		c := w.Column((*Def)(untyped.Hide(unsafe.Pointer(values[i].def)))) // or the values would escape with it
		if slices.Contains(r.columns, c) {
			panic("ecs: Spawn was given one component twice; pass each once")
		}
		r.defs, r.columns = append(r.defs, c.def), append(r.columns, c)
		if c.isLoose() {
			r.loose = true
		} else {
			a = w.archetypes.toggle(a, c)
		}
	}
	r.archetype = a
}

// fill stores a new entity's values, and completes its row in an archetype.
func fill(index uint32, a *rows.Archetype, columns []*Column, values []Value) {
	for _, c := range columns {
		at := c.insert(index)
		if !c.isLoose() {
			c.table.Push(a, at)
		}
	}
	// A deep copy can panic, so it waits until the row is whole.
	for i, c := range columns {
		c.assign(c.address(index), untyped.Borrow(values[i].value))
	}
}

// fillQuickly is fill for as long as that needs no call, which halves its time:
// the value is a few words with no pointer, and its page and table have room. It
// returns how many it has stored.
func fillQuickly(index uint32, a *rows.Archetype, columns []*Column, values []Value) int {
	type word = [8]byte
	values = values[:len(columns)]
	for i, c := range columns {
		if !c.inWords || uint(index/PageSize) >= uint(len(c.pages)) {
			return i
		}
		p := &c.pages[index/PageSize]
		if p.present == 0 || p.block == nil {
			return i
		}
		at, from := unsafe.Add(p.block, uintptr(index%PageSize)*c.size), values[i].value
		if !c.table.TryPush(a, at) {
			return i
		}
		p.present |= 1 << (index % PageSize)
		c.count++
		for offset := c.size; offset > 0; {
			offset -= 8
			*(*word)(unsafe.Add(at, offset)) = *(*word)(unsafe.Add(from, offset))
		}
	}
	return len(columns)
}
