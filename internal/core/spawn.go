package core

import (
	"slices"
	"unsafe"
)

// A recipe is what Spawn has worked out for one list of components.
type recipe struct {
	defs      []*Def
	columns   []*Column // in the same order
	archetype *archetype
	loose     bool // some are not in the archetype
}

// Spawn makes an entity with the given values, then runs its attach hooks.
func (w *World) Spawn(values []Value) Handle {
	if w.tracking {
		panic(trackerRemedy)
	}
	r := w.recipeFor(values)
	e := w.entities.Take()
	index, a := e.Index(), r.archetype
	w.population++
	w.edits++
	w.views.noteSpawn(index)
	if w.spawnProbe != nil {
		w.spawnProbe(e)
	}
	w.archetypes.beginRow(e, a)
	if done := fillQuickly(index, a.raw.index, r.columns, values); done < len(values) {
		fill(index, a.raw.index, r.columns[done:], values[done:])
	}
	if a.hooked || w.hooks.any || r.loose {
		var room [16]*Column
		w.attach(e, w.columnsOf(index, room[:0])...)
	}
	if d := w.archetypes.door; d != nil {
		d.announce(d.created, e)
	}
	return e
}

// SetSpawnProbe sets a function that hears each handle as it is issued, before
// the entity has its components. It must not use the world.
func (w *World) SetSpawnProbe(probe func(e Handle)) { w.spawnProbe = probe }

func (w *World) recipeFor(values []Value) *recipe {
	var hash uint32
	for i := range values {
		hash += values[i].def.hash
	}
	r := &w.archetypes.recipes[hash%uint32(len(w.archetypes.recipes))]
	if *r == nil {
		*r = new(recipe)
	}
	if !(*r).isFor(values) {
		w.workOut(*r, values)
	}
	return *r
}

func (r *recipe) isFor(values []Value) bool {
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

func (w *World) workOut(r *recipe, values []Value) {
	*r = recipe{defs: r.defs[:0], columns: r.columns[:0]}
	a := w.archetypes.bare
	for i := range values {
		c := w.Column(hidden(values[i].def))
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
func fill(index uint32, kind int, columns []*Column, values []Value) {
	for _, c := range columns {
		at := c.insert(index)
		if !c.isLoose() {
			c.table.push(kind, at)
		}
	}
	// A deep copy can panic, so it waits until the row is whole.
	for i, c := range columns {
		c.typed.assign(c.def.spec.Type, c.address(index), hidden(&values[i]).value)
	}
}

// fillQuickly is fill for as long as that needs no call, which halves its time:
// the value is a few words with no pointer, and its page and table have room. It
// returns how many it has stored.
func fillQuickly(index uint32, kind int, columns []*Column, values []Value) int {
	type word = [8]byte
	values = values[:len(columns)]
	for i, c := range columns {
		if !c.inWords || uint(index/PageSize) >= uint(len(c.pages)) {
			return i
		}
		p, rows := &c.pages[index/PageSize], &c.table.storages[kind]
		row := len(*rows)
		if p.present == 0 || p.block == nil || row >= cap(*rows) {
			return i
		}
		p.present |= 1 << (index % PageSize)
		c.count++
		at, from := unsafe.Add(p.block, uintptr(index%PageSize)*c.size), values[i].value
		*rows = (*rows)[:row+1]
		(*rows)[row] = at
		for offset := c.size; offset > 0; {
			offset -= 8
			*(*word)(unsafe.Add(at, offset)) = *(*word)(unsafe.Add(from, offset))
		}
	}
	return len(columns)
}
