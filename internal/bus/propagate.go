package bus

import (
	"errors"
	"fmt"
	"reflect"
	"unsafe"

	"github.com/tickwork/tickwork/internal/callstack"
	"github.com/tickwork/tickwork/internal/core"
)

// An Event is the start of an events.Event, which is what a listener gets.
type Event struct {
	Target  core.Handle
	Stopped bool
}

// A Listener is called as a func(*ecs.World, *events.Event[T]) is.
type Listener = func(w *core.World, e *Event)

// A Handler is called as a func(*ecs.World, *events.Event[T], *C) is.
type Handler = func(w *core.World, e *Event, value unsafe.Pointer)

// A handler is a listener for targets that have a component.
type handler struct {
	handle Handler
	column *core.Column
}

// On adds a listener.
func (c *Channel) On(priority int, call Listener) (cancel func()) {
	return c.listeners.Wire(c.Bus.world, priority, call, nil)
}

// Handle adds a handler for a component. If replace is set, it takes the place of the
// last one that was added so.
func (c *Channel) Handle(column *core.Column, priority int, handle Handler, replace bool) (cancel func()) {
	cancel = c.listeners.Wire(c.Bus.world, priority, &handler{handle, column}, nil)
	if !replace {
		return cancel
	}
	earlier := c.handlers[column]
	for _, cancelEarlier := range earlier { // a restore may have brought back the first
		if cancelEarlier != nil {
			cancelEarlier()
		}
	}
	if c.Bus.world.Simulating() {
		earlier[1] = cancel
	} else {
		earlier[0] = cancel
	}
	if c.handlers == nil {
		c.handlers = map[*core.Column][2]func(){}
	}
	c.handlers[column] = earlier
	return cancel
}

// AfterEach adds a hook.
func (c *Channel) AfterEach(hook Listener) (cancel func()) {
	return c.hooks.Wire(c.Bus.world, 0, hook, nil)
}

func (c *Channel) addLevel() {
	c.levels = append(c.levels, (*Event)(reflect.New(c.event).UnsafePointer()))
}

func (c *Channel) dataOf(e *Event) unsafe.Pointer { return unsafe.Add(unsafe.Pointer(e), c.dataOffset) }

// deliverQueued propagates events until the queue is empty. Neither it nor DeliverHeld may
// be called during a propagation. For speed, no defer undoes their depth: see [Bus.Recover].
func (b *Bus) deliverQueued() {
	for len(b.fronts) > 0 {
		l := b.fronts[0]
		c := l.channel
		e := c.levels[0]
		for data := c.dataOf(e); len(b.fronts) > 0 && b.fronts[0] == l; {
			if h := b.take(l, data); c.Disabled == 0 {
				c.depth = 1
				c.propagate(h, e)
				c.depth = 0
			}
		}
	}
}

// DeliverHeld propagates a copy of the payload in a slot of the pool.
func (c *Channel) DeliverHeld(h Header, slot uint32) {
	if e := c.levels[0]; c.Disabled == 0 {
		c.assign(c.dataOf(e), c.Values.At(slot))
		c.depth = 1
		c.propagate(h, e)
		c.depth = 0
	}
}

// ErrNested is the error for a singleton inside its own propagation.
var ErrNested = errors.New("a singleton cannot propagate inside its own propagation")

// Propagate delivers an events.Message at once. It may be called inside other propagations.
func Propagate(w *core.World, message unsafe.Pointer) (handled, stopped bool, err error) {
	c, h, data := Open(w, message)
	b := c.Bus
	switch {
	case c.Singleton && c.depth > 0:
		return false, false, fmt.Errorf("events: event %q: %w", c.Def.Name(), ErrNested)
	case b.Nesting >= MaxNesting:
		panic(fmt.Sprintf("events: propagation nests %d deep at %q; break the cycle", MaxNesting, c.Def.Name()))
	case c.Disabled > 0:
		return false, false, nil
	case c.depth == len(c.levels):
		c.addLevel()
	}
	callstack.Descend(b.Nesting)
	h.Serial = b.NextSerial()
	e := c.levels[c.depth]
	c.assign(c.dataOf(e), data)
	c.depth++
	b.Nesting++
	defer func() {
		c.depth--
		b.Nesting--
	}()
	handled, stopped = c.propagate(h, e)
	return handled, stopped, nil
}

func (c *Channel) propagate(h Header, e *Event) (handled, stopped bool) {
	e.Target, e.Stopped = h.Target, false
	listeners := c.listeners.Current()
	for i := 0; i < len(listeners); i++ {
		if call, ok := listeners[i].Call.(Listener); ok {
			call(c.Bus.world, e)
		} else if h, ok := listeners[i].Call.(*handler); !ok || !h.handles(c.Bus.world, e) {
			continue
		}
		handled = true
		if e.Stopped {
			listeners = upTo(listeners, i)
		}
	}
	stopped = e.Stopped
	if c.Awaited || c.hooks.Len()+c.observers.Len() > 0 || c.Bus.Trace != nil || !handled {
		handled = c.conclude(h, e, handled)
	}
	return handled, stopped
}

// upTo cuts off the listeners whose priority is later than that of the i-th.
func upTo(listeners []*core.Callback, i int) []*core.Callback {
	for end := i + 1; end < len(listeners); end++ {
		if listeners[end].Priority != listeners[i].Priority {
			return listeners[:end]
		}
	}
	return listeners
}

// handles calls the handler if the target has its component, and reports whether it did.
func (h *handler) handles(w *core.World, e *Event) bool {
	value := h.column.Get(e.Target)
	if value != nil {
		h.handle(w, e, value)
	}
	return value != nil
}

// conclude does all that follows the listeners, and reports if e was handled.
func (c *Channel) conclude(h Header, e *Event, handled bool) bool {
	b, data := c.Bus, c.dataOf(e)
	h.Target = e.Target
	if c.Awaited && !e.Stopped && b.Wake(c, h, data) {
		handled = true
	}
	for _, hook := range c.hooks.Current() {
		if hook.Call != nil {
			hook.Call.(Listener)(b.world, e)
		}
	}
	if !handled && b.Unhandled != nil {
		b.Unhandled(c, h)
	}
	if c.observers.Len() > 0 {
		b.effects = append(b.effects, Effect{b.world.Tick(), *e, c, c.effects.Len()})
		c.plan.Detach(c.effects.Append(data, 1))
	}
	if b.Trace != nil {
		b.Trace(c, h, c.memory.Pointer(data), e.Stopped)
	}
	return handled
}
