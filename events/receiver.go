package events

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/plain"
)

type listenerFunc[T any] = func(*ecs.World, *Event[T])

// A receiver is the code that is wired to one event type in one world.
type receiver[T any] struct {
	options
	world     *ecs.World
	box       *bus.Mailbox[T]
	plan      *plain.Type
	listeners subscribers[listenerFunc[T]]
	hooks     subscribers[listenerFunc[T]]
	observers subscribers[func(Effect[T])]
	handlers  map[*core.Def][2]Subscription // by component: the last that Handle added outside a tick, and in one

	levels []*Event[T] // one for each depth of nesting so far

	effects []Effect[T]
}

func receiverOf[T any](box *bus.Mailbox[T]) *receiver[T] { return box.Receiver.(*receiver[T]) }

// DeliverQueued implements [bus.Receiver].
func (r *receiver[T]) DeliverQueued() {
	box, e := r.box, r.levels[0]
	// No defer undoes this, for speed: after a panic the game calls Bus.Recover.
	box.Depth = 1
	for lane := box.Leading(); lane != nil; lane = box.Leading() {
		if h := box.Take(lane, &e.Data); box.Disabled == 0 {
			r.propagate(h, e)
		}
	}
	box.Depth = 0
}

// DeliverHeld implements [bus.Receiver].
func (r *receiver[T]) DeliverHeld(h bus.Header, slot uint32) {
	if box, e := r.box, r.levels[0]; box.Disabled == 0 {
		e.Data = *box.Pool.At(slot)
		plain.Detach(r.plan, &e.Data)
		box.Depth = 1
		r.propagate(h, e)
		box.Depth = 0
	}
}

// propagateNow may be called inside other propagations, of this type too.
func (r *receiver[T]) propagateNow(h bus.Header, data T) Result {
	if r.box.Depth == len(r.levels) {
		r.levels = append(r.levels, new(Event[T]))
	}
	e := r.levels[r.box.Depth]
	e.Data = data
	plain.Detach(r.plan, &e.Data)
	r.box.Depth++
	r.box.Bus.Nesting++
	defer func() {
		r.box.Depth--
		r.box.Bus.Nesting--
	}()
	return r.propagate(h, e)
}

func (r *receiver[T]) propagate(h bus.Header, e *Event[T]) Result {
	e.Target, e.stopped = ecs.Entity(h.Target), false
	var result Result
	var reached Priority
	for _, l := range r.listeners.current() {
		if e.stopped && l.priority != reached {
			break
		}
		if l.cancelled || l.column != nil && !l.column.Has(core.Handle(e.Target)) {
			continue
		}
		reached, result.Handled = l.priority, true
		l.call(r.world, e)
	}
	result.Stopped = e.stopped
	if r.box.Awaited || r.hooks.live+r.observers.live > 0 || r.box.Bus.Trace != nil || !result.Handled {
		result.Handled = r.conclude(h, e, result.Handled)
	}
	return result
}

// conclude does all that follows the listeners, and reports if e was handled.
func (r *receiver[T]) conclude(h bus.Header, e *Event[T], handled bool) bool {
	b, c := r.box.Bus, &r.box.Channel
	h.Target = core.Handle(e.Target)
	if c.Awaited && !e.stopped && b.Wake(c, h, &e.Data) {
		handled = true
	}
	for _, hook := range r.hooks.current() {
		if !hook.cancelled {
			hook.call(r.world, e)
		}
	}
	if !handled && b.Unhandled != nil {
		b.Unhandled(c, h)
	}
	if r.observers.live > 0 {
		r.effects = append(r.effects, Effect[T]{Tick: r.world.Tick(), Target: e.Target, Data: e.Data, Stopped: e.stopped})
		plain.Detach(r.plan, &r.effects[len(r.effects)-1].Data)
		b.NoteEffect(c, len(r.effects)-1)
	}
	if b.Trace != nil {
		b.Trace(c, h, &e.Data, e.stopped)
	}
	return handled
}

// Effect implements [bus.Receiver].
func (r *receiver[T]) Effect(index int) (target core.Handle, data any, stopped bool) {
	e := &r.effects[index]
	return core.Handle(e.Target), &e.Data, e.Stopped
}

// PlayEffect implements [bus.Receiver].
func (r *receiver[T]) PlayEffect(index int, repeat bool) {
	effect := r.effects[index]
	effect.Repeat = repeat
	for _, observer := range r.observers.current() {
		if !observer.cancelled {
			observer.call(effect)
		}
	}
}

// DropEffects implements [bus.Receiver].
func (r *receiver[T]) DropEffects() {
	clear(r.effects)
	r.effects = r.effects[:0]
}

// DropObservers implements [bus.Receiver].
func (r *receiver[T]) DropObservers() {
	for _, observer := range r.observers.current() {
		r.observers.cancel(observer)
	}
}
