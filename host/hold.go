package host

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
)

// Hold keeps the game told of a value that lasts, such as the direction of the
// held keys. Call it every frame; the zero value means released.
//
// A command is sent when the value has changed, and again after a restore, load
// or rewind, whose state remembers other keys. A value that comes and goes
// between two ticks is held for one. These commands precede those of [Host.Submit].
func Hold[T comparable](h *Host, target ecs.Entity, command events.Type[T], value T) {
	for _, other := range h.holds {
		if held, ok := other.(*hold[T]); ok && held.target == target && held.command == command {
			held.set(value)
			return
		}
	}
	held := &hold[T]{command: command, target: target}
	held.set(value)
	h.holds = append(h.holds, held)
}

type holder interface {
	submit(loop *engine.Loop, epoch uint64)
	forgetTap()
}

type hold[T comparable] struct {
	command events.Type[T]
	target  ecs.Entity
	value   T
	tapped  T // the last value but zero since the last tick
	sent    T
	epoch   uint64 // the world's when it was sent
}

func (h *hold[T]) set(value T) {
	var released T
	h.value = value
	if value != released {
		h.tapped = value
	}
}

func (h *hold[T]) submit(loop *engine.Loop, epoch uint64) {
	var released T
	value := h.value
	if value == released && h.tapped != h.sent {
		value = h.tapped
	}
	if value != h.sent || epoch != h.epoch {
		loop.Submit(h.command.For(h.target, value))
	}
	h.sent, h.epoch = value, epoch
}

func (h *hold[T]) forgetTap() { h.tapped = *new(T) }
