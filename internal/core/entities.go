package core

import (
	"unsafe"

	"github.com/tickwork/tickwork/internal/plain"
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
	w.catchUpOn(e)
	if !w.Staying(e) {
		return false
	}
	index := e.Index()
	a := w.archetypes.of(index)
	if a.hooked || w.hooks.any || w.held(e) || w.archetypes.door.hearsRemovals() || w.hasHookedLoose(index) {
		w.dismiss(e)
	}
	w.archetypes.unseat(index)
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
		if c.hooks.any && c.has(index) {
			return true
		}
	}
	return false
}

// Add gives e a deep copy of value. It reports false, and changes nothing, if
// e has the component, is gone or is going.
func Add[T any](w *World, d *Def, e Handle, value T) bool {
	c := w.Column(d)
	w.catchUpOn(e)
	if !w.Staying(e) || c.has(e.Index()) {
		return false
	}
	store(d, c.insert(e.Index()), value)
	w.reshape(e, c)
	if c.hooks.any || w.hooks.any {
		w.attach(e, c)
	} else if c.trackers.any {
		c.trackStore(e)
	}
	return true
}

func store[T any](d *Def, at unsafe.Pointer, value T) {
	*(*T)(at) = value
	if d.spec.Type != nil {
		plain.Detach(d.spec.Type, (*T)(at))
	}
}

// Set is [Add] that replaces a value, in place if no hook could tell.
func Set[T any](w *World, d *Def, e Handle, value T) bool {
	w.catchUpOn(e)
	if c := w.Column(d); w.Staying(e) && c.has(e.Index()) && !c.hooks.any && !w.hooks.any {
		return Replace(w, d, e, value)
	}
	w.Remove(d, e)
	return Add(w, d, e, value)
}

// Replace overwrites e's value with a deep copy of another, and runs no hooks.
// It reports false if e lacks the component.
func Replace[T any](w *World, d *Def, e Handle, value T) bool {
	c := w.Column(d)
	w.catchUpOn(e)
	if !c.Has(e) {
		return false
	}
	c.trackDrop(e)
	store(d, c.address(e.Index()), value)
	c.noteEdit()
	c.trackStore(e)
	return true
}

// Remove runs the detach hooks and takes a component from e. It reports false
// if e lacks it or is losing it already.
func (w *World) Remove(d *Def, e Handle) bool {
	c := w.Column(d)
	w.catchUpOn(e)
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
		s.unseat(e.Index())
		s.seat(e, to)
	}
	w.recheck(e.Index())
}

// recheck tells the running queries that an entity's components have changed.
func (w *World) recheck(index uint32) {
	for _, cursor := range w.cursors[:w.running] {
		cursor.recheck(index)
	}
}
