package core

import "slices"

// A Hook hears that e gains or loses the component in c.
type Hook func(e Handle, c *Column)

type hooks struct {
	any            bool
	attach, detach Callbacks
}

// AddHook adds an attach or a detach hook for a column or, with nil, for all that are saved.
func (w *World) AddHook(c *Column, attach bool, hook Hook) (cancel func()) {
	h := &w.hooks
	if c != nil {
		h = &c.hooks
	}
	list := &h.detach
	if attach {
		list = &h.attach
	}
	return list.Wire(w, 0, hook, func() {
		h.any = h.attach.Len()+h.detach.Len() > 0
		if c != nil && h.any {
			c.markHooked()
		}
	})
}

// hooked reports whether any code must hear that an entity gains or loses c.
func (c *Column) hooked() bool { return c.hooks.any || c.trackers.any }

func (c *Column) markHooked() {
	for _, a := range c.world.archetypes.byKey {
		a.hooked = a.hooked || slices.Contains(a.columns, c)
	}
}

// attach tells of components that e has gained: the trackers of all, and then
// the hooks of each in turn.
func (w *World) attach(e Handle, columns ...*Column) {
	for _, c := range columns {
		c.trackStore(e)
	}
	first := len(w.transitions.stack)
	defer w.transitions.popTo(first)
	for _, c := range columns {
		w.beginTransition(e, c, arriving)
	}
	for i := range columns {
		w.transitions.finishArrival(first + i)
	}
}

// detach runs the detach hooks of a component that e is about to lose. A hook
// may be the cause of that, and then other hooks are half done:
//
//   - If no attach hook has heard of the value, no hook ever does.
//   - If some have, the rest hear of it first.
//   - If detach hooks are running already, only the rest are called.
func (w *World) detach(e Handle, c *Column) {
	t := &w.transitions
	defer t.popTo(len(t.stack))
	arrival := t.find(e, c, arriving)
	if arrival >= 0 && !t.stack[arrival].started {
		t.cancel(arrival)
		return
	}
	departure := t.find(e, c, leaving)
	if departure < 0 {
		departure = w.beginTransition(e, c, leaving)
	}
	if arrival >= 0 {
		t.finishArrival(arrival)
	}
	t.runHooks(departure)
	w.prepareChange(e) // or the caller's move would undo what a hook did through an Entry
}

// beginTransition keeps the world's hooks from hearing of view-only components,
// through which a window could change the game.
func (w *World) beginTransition(e Handle, c *Column, p phase) int {
	own, general := c.hooks.attach.Current(), w.hooks.attach.Current()
	if p == leaving {
		own, general = c.hooks.detach.Current(), w.hooks.detach.Current()
	}
	if c.viewOnly() {
		general = nil
	}
	return w.transitions.push(transition{entity: e, column: c, phase: p, own: own, general: general})
}

// beginDespawn runs all the code that must see e before it goes. Meanwhile e gains
// and loses nothing, so every value can still be read.
func (w *World) beginDespawn(e Handle) {
	defer w.transitions.popTo(len(w.transitions.stack))
	w.transitions.push(transition{entity: e, phase: leaving})
	if w.donburi != nil {
		w.donburi.announce(w.donburi.removed, e)
	}
	w.releaseHeld(e)
	var room [16]*Column
	for _, c := range w.columnsOf(e.Index(), room[:0]) {
		w.detach(e, c)
	}
	w.releaseHeld(e) // what the clean-ups and hooks gave it
}

// InHook reports whether an attach or detach hook is running.
func (w *World) InHook() bool { return len(w.transitions.stack) > 0 }
