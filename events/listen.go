package events

import (
	"slices"
	"strings"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/core"
)

// An Event is what a listener gets. It is valid until the listener returns.
type Event[T any] struct {
	// Target is the entity that it was sent to, which may be gone by now, or
	// [Broadcast]. Changing it redirects the event for all that follow.
	Target ecs.Entity
	// Data is the payload. Later listeners see changes to it.
	Data T

	stopped bool
}

// Stop lets the remaining listeners of the same priority run, and skips all
// later ones, so a listener that vetoes [Default] ones goes at [High]. A stopped
// event wakes no script.
func (e *Event[T]) Stop() { e.stopped = true }

// Stopped reports whether a listener has called [Event.Stop].
func (e *Event[T]) Stopped() bool { return e.stopped }

// A Subscription is a listener, handler, hook or observer that is in place.
type Subscription struct{ cancel func() }

// Cancel removes it at once, even from a propagation that is under way. Doing
// so again, or on the zero Subscription, does nothing.
func (s Subscription) Cancel() {
	if s.cancel != nil {
		s.cancel()
	}
}

// On calls listener for each event of the type, whatever its target: lowest
// priority first, and in order of subscription within one. A listener added
// during a propagation first hears the next one.
//
// An earlier event may have despawned the target. To read one of its components,
// use [Handle], which checks that.
//
// Listeners are code, and a restore or load leaves them as they are, so a game
// that is saved adds them in its plugins.
func (t Type[T]) On(w *ecs.World, priority Priority, listener func(w *ecs.World, e *Event[T])) Subscription {
	return t.in(w).listeners.add(&subscriber[listenerFunc[T]]{priority: priority, call: listener})
}

// Handle makes a component handle an event type: handler runs, in its turn
// among the listeners, for events whose target has the component at that
// moment. It replaces any handler for the same component and type.
func Handle[C, T any](w *ecs.World, c ecs.Component[C], t Type[T], priority Priority,
	handler func(w *ecs.World, e *Event[T], value *C),
) Subscription {
	column, listeners := (*core.World)(w).Column(core.DefOf(c)), &t.in(w).listeners
	if i := slices.IndexFunc(*listeners, func(s *subscriber[listenerFunc[T]]) bool { return s.column == column }); i >= 0 {
		listeners.remove((*listeners)[i])
	}
	return listeners.add(&subscriber[listenerFunc[T]]{
		priority: priority, column: column,
		call: func(w *ecs.World, e *Event[T]) { handler(w, e, c.Get(w, e.Target)) },
	})
}

// AfterEach calls hook after each propagation of the type, stopped or not.
// A hook does not count as handling the event.
func (t Type[T]) AfterEach(w *ecs.World, hook func(w *ecs.World, e *Event[T])) Subscription {
	return t.in(w).hooks.add(&subscriber[listenerFunc[T]]{call: hook})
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

// An Effect is an event as an observer sees it, once its tick is over.
type Effect[T any] struct {
	Tick    int64
	Target  ecs.Entity
	Data    T
	Stopped bool
	// Repeat is set while a game that was rewound goes on exactly as it did
	// before. Sounds may play again; a log or an achievement should not.
	Repeat bool
}

// Observe is how a view, a sound or a log follows the game. At the end of each
// tick, observer gets that tick's events of the type, stopped ones too, in the
// order in which their propagation ended, across all types. It cannot affect
// them and must not change saved state. Ticks that the engine runs again in
// order to rewind or seek have no effects.
func (t Type[T]) Observe(w *ecs.World, observer func(e Effect[T])) Subscription {
	return t.in(w).observers.add(&subscriber[func(Effect[T])]{call: observer})
}
