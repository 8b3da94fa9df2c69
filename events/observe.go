package events

import (
	"unsafe"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/internal/bus"
)

// An Effect is an event as an observer sees it, once its tick is over.
type Effect[T any] struct {
	Tick    int64
	Target  ecs.Entity
	Data    T
	Stopped bool
	// Repeat is set while a game that was rewound goes on exactly as it did
	// before: until a command differs, or either run has an edit or a panic.
	// Sounds may play again; a log or an achievement should not.
	Repeat bool
}

// Observe is how a view, a sound or a log follows the game. At the end of each
// tick, observer gets that tick's events of the type, stopped ones too, in the
// order in which their propagation ended, across all types. It cannot affect
// them. A change that it makes to saved state is an edit between ticks. Ticks that the engine runs again in
// order to rewind or seek have no effects.
//
//go:noinline
func (t Type[T]) Observe(w *ecs.World, observer func(e Effect[T])) Subscription {
	return observe(w, t.def, func(tick int64, e bus.Event, data unsafe.Pointer, repeat bool) {
		observer(Effect[T]{tick, ecs.Entity(e.Target), *(*T)(data), e.Stopped, repeat})
	})
}
