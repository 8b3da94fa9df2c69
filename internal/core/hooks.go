package core

import "slices"

// A Hook hears that e gains or loses the component in c.
type Hook func(e Handle, c *Column)

type hooks struct {
	any            bool
	attach, detach []Hook
}

func (h *hooks) add(attach, detach Hook) {
	h.any = true
	if attach != nil {
		h.attach = append(h.attach, attach)
	}
	if detach != nil {
		h.detach = append(h.detach, detach)
	}
}

// AddHooks adds hooks, either of which may be nil, for all saved components.
func (w *World) AddHooks(attach, detach Hook) { w.hooks.add(attach, detach) }

// AddHooks adds hooks, either of which may be nil, for this component.
func (c *Column) AddHooks(attach, detach Hook) {
	c.hooks.add(attach, detach)
	for _, a := range c.world.storage.all {
		a.hooked = a.hooked || slices.Contains(a.columns, c)
	}
}

// Name returns the component's name.
func (c *Column) Name() string { return c.def.spec.Name }

// A transition is a change whose hooks are under way. The list of them keeps
// attach and detach paired, whatever the hooks themselves change.
type transition struct {
	entity    Handle
	column    *Column // nil for a despawn
	direction direction
}

type direction uint8

const (
	settled  direction = iota
	arriving           // the attach hooks have yet to start
	leaving            // the detach hooks have started
)

func (w *World) inTransition(e Handle, c *Column, d direction) int {
	return slices.Index(w.transitions, transition{e, c, d})
}

func (w *World) endTransitions(from int) { w.transitions = w.transitions[:from] }

func (w *World) attach(e Handle, columns ...*Column) {
	first := len(w.transitions)
	defer w.endTransitions(first)
	for _, c := range columns {
		w.transitions = append(w.transitions, transition{e, c, arriving})
	}
	for i, c := range columns {
		if t := &w.transitions[first+i]; t.direction == arriving {
			t.direction = settled
			w.runHooks(e, c, c.hooks.attach, w.hooks.attach)
		}
	}
}

// detach reports false if the component's detach hooks have started already.
func (w *World) detach(e Handle, c *Column) bool {
	if w.inTransition(e, c, leaving) >= 0 {
		return false
	}
	if i := w.inTransition(e, c, arriving); i >= 0 {
		w.transitions[i].direction = settled
		return true
	}
	defer w.endTransitions(len(w.transitions))
	w.transitions = append(w.transitions, transition{e, c, leaving})
	w.runHooks(e, c, c.hooks.detach, w.hooks.detach)
	return true
}

// runHooks stops once a hook has taken the value away. The world's hooks do not
// hear of view-only components, through which a window could change the game.
func (w *World) runHooks(e Handle, c *Column, own, general []Hook) {
	if c.viewOnly() {
		general = nil
	}
	for _, list := range [...][]Hook{own, general} {
		for _, hook := range list {
			if !c.Has(e) {
				return
			}
			hook(e, c)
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
	w.transitions = append(w.transitions, transition{e, nil, leaving})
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
