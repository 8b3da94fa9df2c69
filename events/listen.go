package events

import (
	"strings"
	"unsafe"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/core"
)

// On calls listener for each event of the type, whatever its target: lowest
// priority first, and in order of subscription within one. A listener added
// during a propagation first hears the next one.
//
// An earlier event may have despawned the target. To read one of its components,
// use [Handle], which checks that.
//
// Listeners are code, which no save holds. While one stands that was added or
// cancelled in a tick, a snapshot or a save is an error that names the place, and a
// restore undoes that change. The same goes for handlers and hooks.
func (t Type[T]) On(w *ecs.World, priority Priority, listener func(w *ecs.World, e *Event[T])) Subscription {
	return on(w, t.def, priority, unsafe.Pointer(&listener))
}

// Handle makes a component handle an event type: handler runs, in its turn
// among the listeners, for events whose target has the component at that
// moment. It replaces the one that Handle gave the same component and type.
func Handle[C, T any](w *ecs.World, c ecs.Component[C], t Type[T], priority Priority,
	handler func(w *ecs.World, e *Event[T], value *C),
) Subscription {
	return handle(w, c, t.def, priority, unsafe.Pointer(&handler), true)
}

// AddHandler is [Handle] for a handler that stands beside the others of its
// component and type: it replaces none, and Handle does not replace it. Use it
// for a component that another plugin owns.
func AddHandler[C, T any](w *ecs.World, c ecs.Component[C], t Type[T], priority Priority,
	handler func(w *ecs.World, e *Event[T], value *C),
) Subscription {
	return handle(w, c, t.def, priority, unsafe.Pointer(&handler), false)
}

// AfterEach calls hook after each propagation of the type, stopped or not.
// A hook does not count as handling the event.
func (t Type[T]) AfterEach(w *ecs.World, hook func(w *ecs.World, e *Event[T])) Subscription {
	return afterEach(w, t.def, unsafe.Pointer(&hook))
}

// OnUnhandled sets the function that hears of each event that reached no
// listener, handler or awaiting script. It is nil at first. The engine's own
// events, whose names start with "tickwork.", are not reported.
func OnUnhandled(w *ecs.World, report func(w *ecs.World, event string, target ecs.Entity)) {
	b := bus.Of((*core.World)(w))
	b.Unhandled = nil
	if report != nil {
		b.Unhandled = func(c *bus.Channel, h bus.Header) {
			if name := c.Def.Name(); !strings.HasPrefix(name, core.OwnPrefix) {
				report(w, name, ecs.Entity(h.Target))
			}
		}
	}
}
