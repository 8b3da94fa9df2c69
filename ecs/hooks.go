package ecs

import "github.com/tickwork/tickwork/internal/core"

// OnAttach calls hook whenever an entity has gained the component. A hook may
// change the world freely. Restoring or loading a state runs no hooks.
func (c Component[T]) OnAttach(w *World, hook func(w *World, e Entity, value *T)) {
	c.Watch(w, hook, nil)
}

// OnDetach calls hook whenever an entity is about to lose the component. On
// despawn all of the entity's components can still be read.
func (c Component[T]) OnDetach(w *World, hook func(w *World, e Entity, value *T)) {
	c.Watch(w, nil, hook)
}

// Watch is [Component.OnAttach] and [Component.OnDetach] for hooks that can be
// cancelled, at once and from anywhere. Either may be nil.
func (c Component[T]) Watch(w *World, attach, detach func(w *World, e Entity, value *T)) (cancel func()) {
	return w.core().Column(c.def).AddHooks(typedHook(w, attach), typedHook(w, detach))
}

func typedHook[T any](w *World, hook func(*World, Entity, *T)) core.Hook {
	if hook == nil {
		return nil
	}
	return func(e core.Handle, c *core.Column) { hook(w, Entity(e), core.At[T](c, e.Index())) }
}

// OnAttach calls hook whenever an entity has gained a component that is not
// view-only, after that component's own hooks.
func (w *World) OnAttach(hook func(w *World, e Entity, component string)) {
	w.Watch(hook, nil)
}

// OnDetach calls hook whenever an entity is about to lose a component that is
// not view-only, on despawn too, after that component's own hooks.
func (w *World) OnDetach(hook func(w *World, e Entity, component string)) {
	w.Watch(nil, hook)
}

// Watch is [World.OnAttach] and [World.OnDetach] for hooks that can be
// cancelled, at once and from anywhere. Either may be nil.
func (w *World) Watch(attach, detach func(w *World, e Entity, component string)) (cancel func()) {
	return w.core().AddHooks(w.namedHook(attach), w.namedHook(detach))
}

func (w *World) namedHook(hook func(*World, Entity, string)) core.Hook {
	if hook == nil {
		return nil
	}
	return func(e core.Handle, c *core.Column) { hook(w, Entity(e), c.Name()) }
}
