package events

import "github.com/tickwork/tickwork/ecs"

// An Event is what a listener gets. It is valid until the listener returns.
type Event[T any] struct {
	// Target is the entity that it was sent to, which may be gone by now, or
	// [Broadcast]. Changing it redirects the event for all that follow.
	Target  ecs.Entity
	stopped bool // the fields so far are those of a bus.Event
	// Data is the payload. Later listeners see changes to it.
	Data T
}

// Stop lets the remaining listeners of the same priority run, and skips all
// later ones, so a listener that vetoes [Default] ones goes at [High]. A stopped
// event wakes no script.
func (e *Event[T]) Stop() { e.stopped = true }

// Stopped reports whether a listener has called [Event.Stop].
func (e *Event[T]) Stopped() bool { return e.stopped }
