package host

import (
	"reflect"
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
)

// Hold keeps the game told of a value that lasts, such as the direction of the
// held keys. Call it every frame; the zero value means released.
//
// A command is sent when the value has changed, and again after a restore, load
// or rewind, whose state remembers other keys. A value that comes and goes
// between two ticks is held for one, and so is a value of which one field or
// bit does, such as a jump tapped while running. These commands precede those of [Host.Submit].
func Hold[T comparable](h *Host, target ecs.Entity, command events.Type[T], value T) {
	for _, other := range h.holds {
		if held, ok := other.(*hold[T]); ok && held.target == target && held.command == command {
			held.set(value)
			return
		}
	}
	held := &hold[T]{command: command, target: target, unknown: h.world.Epoch() > 0} // a loaded state may hold keys
	held.set(value)
	h.holds = append(h.holds, held)
}

func (h *Host) resendHolds() {
	for _, held := range h.holds {
		held.resend()
	}
}

type holder interface {
	// next returns the command for the coming tick, if one is needed and send is set, and forgets the taps.
	next(send bool) (command events.Command, needed bool)
	// resend has the value sent again, changed or not.
	resend()
	hasTarget() bool
	// rename follows a correction in a match, and reports whether the target is still there.
	rename(now func(ecs.Entity) ecs.Entity) bool
}

// maxPassed bounds the values that a hold remembers through a pause.
const maxPassed = 64

type hold[T comparable] struct {
	command events.Type[T]
	target  ecs.Entity
	value   T
	passed  []T // the values but zero since the last tick, oldest first
	sent    T
	unknown bool // the state may hold another value than sent
}

func (h *hold[T]) set(value T) {
	var released T
	h.value = value
	if n := len(h.passed); value != released && (n == 0 || h.passed[n-1] != value) {
		h.passed = append(slices.Delete(h.passed, 0, n/maxPassed), value)
	}
}

func (h *hold[T]) resend() { h.unknown = true }

func (h *hold[T]) next(send bool) (command events.Command, needed bool) {
	value := *h.due()
	h.passed = h.passed[:0]
	if !send || value == h.sent && !h.unknown {
		return command, false
	}
	h.sent, h.unknown = value, false
	return h.command.For(h.target, value), true
}

// due returns the latest value that the game would miss, or else the present one.
func (h *hold[T]) due() *T {
	for i, value := range slices.Backward(h.passed) {
		if value == h.sent || value == h.value {
			continue
		}
		if h.value == h.sent || tapped(reflect.ValueOf(&h.sent).Elem(), reflect.ValueOf(&h.passed[i]).Elem(), reflect.ValueOf(&h.value).Elem()) {
			return &h.passed[i]
		}
	}
	return &h.value
}

// tapped reports whether some part of between is new since before, and released in after.
func tapped(before, between, after reflect.Value) bool {
	switch {
	case between.Kind() == reflect.Struct:
		for i := range between.NumField() {
			if tapped(before.Field(i), between.Field(i), after.Field(i)) {
				return true
			}
		}
		return false
	case between.Kind() == reflect.Array:
		for i := range between.Len() {
			if tapped(before.Index(i), between.Index(i), after.Index(i)) {
				return true
			}
		}
		return false
	case between.CanUint() && between.Uint()&^before.Uint()&^after.Uint() != 0:
		return true
	}
	return after.IsZero() && !between.IsZero() && !between.Equal(before)
}

func (h *hold[T]) hasTarget() bool { return h.target != events.Broadcast }

func (h *hold[T]) rename(now func(ecs.Entity) ecs.Entity) bool {
	had := h.hasTarget()
	h.target = now(h.target)
	return h.hasTarget() == had
}
