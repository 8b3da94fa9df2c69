package core

import "slices"

// A Hook hears that e gains or loses the component in c.
type Hook func(e Handle, c *Column)

type hooks struct {
	any            bool
	attach, detach Callbacks[Hook]
}

func (h *hooks) add(attach, detach Hook) (cancel func()) {
	var cancels []func()
	if attach != nil {
		cancels = append(cancels, h.attach.Add(attach))
	}
	if detach != nil {
		cancels = append(cancels, h.detach.Add(detach))
	}
	recount := func() { h.any = len(h.attach)+len(h.detach) > 0 }
	recount()
	return func() {
		for _, cancel := range cancels {
			cancel()
		}
		recount()
	}
}

// AddHooks adds hooks, either of which may be nil, for all saved components.
func (w *World) AddHooks(attach, detach Hook) (cancel func()) { return w.hooks.add(attach, detach) }

// AddHooks adds hooks, either of which may be nil, for this component.
func (c *Column) AddHooks(attach, detach Hook) (cancel func()) {
	c.markHooked()
	return c.hooks.add(attach, detach)
}

func (c *Column) markHooked() {
	for _, a := range c.world.storage.all {
		a.hooked = a.hooked || slices.Contains(a.columns, c)
	}
}

// Name returns the component's name.
func (c *Column) Name() string { return c.def.spec.Name }

// A transition is a change whose hooks are under way. The list of them keeps
// attach and detach paired, whatever the hooks themselves change: before a hook
// takes a value away, the hooks that have yet to hear of it are run.
type transition struct {
	entity       Handle
	column       *Column // nil for a despawn
	direction    direction
	started      bool
	own, general Callbacks[Hook] // those not yet called
}

type direction uint8

const (
	finished direction = iota
	arriving
	leaving
)

func (w *World) inTransition(e Handle, c *Column, d direction) int {
	for i := range w.transitions {
		if t := &w.transitions[i]; t.entity == e && t.column == c && t.direction == d {
			return i
		}
	}
	return -1
}

// beginTransition keeps the world's hooks from hearing of view-only components,
// through which a window could change the game.
func (w *World) beginTransition(e Handle, c *Column, d direction, own, general Callbacks[Hook]) {
	if c.viewOnly() {
		general = nil
	}
	w.transitions = append(w.transitions, transition{e, c, d, false, own, general})
}

func (w *World) endTransitions(from int) { w.transitions = w.transitions[:from] }

func (w *World) attach(e Handle, columns ...*Column) {
	for _, c := range columns {
		track(c.trackers.stored, e)
	}
	first := len(w.transitions)
	defer w.endTransitions(first)
	for _, c := range columns {
		w.beginTransition(e, c, arriving, c.hooks.attach, w.hooks.attach)
	}
	for i := range columns {
		w.runHooks(first + i)
		w.transitions[first+i].direction = finished
	}
}

// detach runs the component's detach hooks, or what is left of them.
func (w *World) detach(e Handle, c *Column) {
	defer w.endTransitions(len(w.transitions))
	arrival := w.inTransition(e, c, arriving)
	if arrival >= 0 && !w.transitions[arrival].started {
		w.transitions[arrival] = transition{}
		return
	}
	departure := w.inTransition(e, c, leaving)
	if departure < 0 {
		departure = len(w.transitions)
		w.beginTransition(e, c, leaving, c.hooks.detach, w.hooks.detach)
	}
	if arrival >= 0 {
		w.runHooks(arrival)
		w.transitions[arrival].direction = finished
	}
	w.runHooks(departure)
}

func (w *World) runHooks(transition int) {
	for {
		t := &w.transitions[transition]
		if len(t.own) == 0 {
			t.own, t.general = t.general, nil
		}
		if len(t.own) == 0 {
			return
		}
		hook := t.own[0]
		t.own, t.started = t.own[1:], true
		if !hook.Cancelled {
			hook.Call(t.entity, t.column)
		}
	}
}

// A holder keeps things that end with their entity, in lists by [OwnerList].
type holder struct {
	lists   *Lists
	release func(e Handle)
}

// OwnerList numbers the list of what e owns. The zero handle has one too.
func OwnerList(e Handle) uint32 { return e.Index() + uint32(e&1) }

// OnDespawn has release called before the detach hooks of an entity whose list
// is not empty. Later holders go first, as they may be built on earlier ones.
func (w *World) OnDespawn(lists *Lists, release func(e Handle)) {
	w.holders = slices.Insert(w.holders, 0, holder{lists, release})
}

func (w *World) held(index uint32) bool {
	for i := range w.holders {
		if !w.holders[i].lists.Empty(index + 1) {
			return true
		}
	}
	return false
}

// dismiss runs all the code that must see e before it goes. Meanwhile e gains
// and loses nothing, so every value can still be read.
func (w *World) dismiss(e Handle) {
	defer w.endTransitions(len(w.transitions))
	w.transitions = append(w.transitions, transition{entity: e, direction: leaving})
	for _, h := range w.holders {
		if !h.lists.Empty(OwnerList(e)) {
			h.release(e)
		}
	}
	for _, c := range w.storage.of(e.Index()).columns {
		w.detach(e, c)
	}
}

// InHook reports whether an attach or detach hook is running.
func (w *World) InHook() bool { return len(w.transitions) > 0 }
