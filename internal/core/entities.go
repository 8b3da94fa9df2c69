package core

import (
	"unsafe"

	"github.com/tickwork/tickwork/internal/untyped"
)

// Alive reports whether e has been spawned and not despawned.
func (w *World) Alive(e Handle) bool { return w.entities.Live(e) }

// Staying reports whether e is alive and its despawn has not begun.
func (w *World) Staying(e Handle) bool {
	return w.entities.Live(e) && (!w.InHook() || w.transitions.find(e, nil, leaving) < 0)
}

// Population returns the number of entities.
func (w *World) Population() int { return w.population }

// Entities returns the table of entity handles, for reading.
func (w *World) Entities() *Slots { return &w.entities }

// columnsOf returns an entity's components in order of name, for reading. It may
// append them to room.
func (w *World) columnsOf(index uint32, room []*Column) []*Column {
	columns := w.archetypes.of(index).columns
	if len(w.loose) == 0 {
		return columns
	}
	room = append(room, columns...)
	for _, c := range w.loose {
		if c.has(index) {
			room = insertByName(room, c)
		}
	}
	return room
}

// Despawn runs e's clean-ups and detach hooks, then removes it. It reports
// false if e is gone or already going.
func (w *World) Despawn(e Handle) bool {
	w.prepareChange(e)
	if !w.Staying(e) {
		return false
	}
	index := e.Index()
	a := w.archetypes.of(index)
	if a.hooked || w.hooks.any || w.held(e) || w.donburi.hearsRemovals() || w.hasHookedLoose(index) {
		w.beginDespawn(e)
	}
	w.archetypes.rows.Remove(index)
	for _, c := range a.columns {
		if c.trackers.any || !c.eraseQuickly(index) {
			c.drop(e)
		}
	}
	for _, c := range w.loose {
		if c.has(index) {
			c.drop(e)
		}
	}
	w.entities.Release(index)
	w.population--
	w.edits++
	for _, cursor := range w.cursors[:w.running] {
		cursor.forget(index)
	}
	return true
}

func (w *World) hasHookedLoose(index uint32) bool {
	for _, c := range w.loose {
		if c.hooked() && c.has(index) {
			return true
		}
	}
	return false
}

// Add gives e a deep copy of value. It reports false, and changes nothing, if
// e has the component, is gone or is going.
func (w *World) Add(d *Def, e Handle, value unsafe.Pointer) bool {
	c := w.Column(d)
	w.prepareChange(e)
	if !w.Staying(e) || c.has(e.Index()) {
		return false
	}
	c.assign(c.insert(e.Index()), untyped.Borrow(value))
	w.reshape(e, c)
	if c.hooks.any || w.hooks.any {
		w.attach(e, c)
	} else if c.trackers.any {
		c.trackStore(e)
	}
	return true
}

// Set is [World.Add] that replaces a value, in place if no hook could tell.
func (w *World) Set(d *Def, e Handle, value unsafe.Pointer) bool {
	w.prepareChange(e)
	if c := w.Column(d); w.Staying(e) && c.has(e.Index()) && !c.hooks.any && !w.hooks.any {
		return w.Replace(d, e, value)
	}
	w.Remove(d, e)
	return w.Add(d, e, value)
}

// Replace overwrites e's value with a deep copy of another, and runs no hooks.
// It reports false if e lacks the component.
func (w *World) Replace(d *Def, e Handle, value unsafe.Pointer) bool {
	c := w.Column(d)
	w.prepareWrite(e)
	if !c.Has(e) {
		return false
	}
	c.trackDrop(e)
	c.assign(c.address(e.Index()), untyped.Borrow(value))
	c.noteEdit()
	c.trackStore(e)
	return true
}

// Remove runs the detach hooks and takes a component from e. It reports false
// if e lacks it or is losing it already.
func (w *World) Remove(d *Def, e Handle) bool {
	c := w.Column(d)
	w.prepareChange(e)
	if !w.Staying(e) || !c.has(e.Index()) {
		return false
	}
	if c.hooks.any || w.hooks.any {
		if w.transitions.find(e, c, leaving) >= 0 {
			return false
		}
		w.detach(e, c)
		if !c.Has(e) {
			return true
		}
	}
	c.drop(e)
	w.reshape(e, c)
	return true
}

// reshape follows a change of column c's bit for an entity.
func (w *World) reshape(e Handle, c *Column) {
	c.noteEdit()
	if s := &w.archetypes; !c.isLoose() {
		to := s.toggle(s.of(e.Index()), c)
		s.rows.Remove(e.Index())
		s.insertRow(e, to)
	}
	w.recheck(e.Index())
}

// recheck tells the running queries that an entity's components have changed.
func (w *World) recheck(index uint32) {
	for _, cursor := range w.cursors[:w.running] {
		cursor.recheck(index)
	}
}
