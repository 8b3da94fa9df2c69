package ecs

import (
	"unsafe"

	"github.com/tickwork/tickwork/internal/core"
)

// OnAttach calls hook whenever an entity has gained the component. A hook may
// change the world freely. Restoring or loading a state runs no hooks.
//
// Components go in order of name. Attach and detach stay paired: if a hook removes
// the component or despawns the entity, the hooks that have yet to hear of the change
// run first, and a component that goes before its attach hooks have begun runs neither
// kind.
//
// cancel takes effect at once. While a hook stands that was added or cancelled in a
// tick, the game cannot be saved; a restore undoes that change.
func (c Component[T]) OnAttach(w *World, hook func(w *World, e Entity, value *T)) (cancel func()) {
	return w.hear(c.def, onAttach, unsafe.Pointer(&hook))
}

// OnDetach is [Component.OnAttach] for an entity that is about to lose the component.
// On despawn all of its components can still be read. If hook panics, the entity
// keeps them, and the next attempt runs the hooks again.
func (c Component[T]) OnDetach(w *World, hook func(w *World, e Entity, value *T)) (cancel func()) {
	return w.hear(c.def, onDetach, unsafe.Pointer(&hook))
}

// OnAttach is [Component.OnAttach] for every component that is not view-only. It
// runs after that component's own hooks.
func (w *World) OnAttach(hook func(w *World, e Entity, component string)) (cancel func()) {
	return w.core().AddHook(nil, true, w.namedHook(hook))
}

// OnDetach is [Component.OnDetach] for every component that is not view-only. It
// runs after that component's own hooks.
func (w *World) OnDetach(hook func(w *World, e Entity, component string)) (cancel func()) {
	return w.core().AddHook(nil, false, w.namedHook(hook))
}

func (w *World) namedHook(hook func(*World, Entity, string)) core.Hook {
	return func(e core.Handle, c *core.Column) { hook(w, Entity(e), c.Name()) }
}
