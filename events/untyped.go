package events

import (
	"errors"
	"fmt"
	"reflect"
	"unsafe"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/plain"
	"github.com/tickwork/tickwork/internal/untyped"
)

// A game compiles every method of a generic type four times for each of its event types,
// used or not, on every edit. So those methods only call what is here and in package bus,
// with untyped pointers. A listener comes as a pointer to its function.

func channelOf(w *ecs.World, d *def) *bus.Channel { return bus.ChannelOf((*core.World)(w), d) }

//go:noinline
func define(name string, t *untyped.Type, event any, opts []Option) (*def, Priority) {
	return definePlanned(name, t, core.Plan(t.Go, "events", core.KindEvent, name, "send an id instead"), event, opts)
}

// definePlanned takes a nil *Event[T] as event.
func definePlanned(name string, t *untyped.Type, plan *plain.Type, event any, opts []Option) (*def, Priority) {
	o := options{Priority: int(Default)}
	for _, apply := range opts {
		apply(&o)
	}
	return bus.Define(name, t, plan, reflect.TypeOf(event).Elem(), bus.Options(o)), Priority(o.Priority)
}

func configure(w *ecs.World, id string, t *untyped.Type, event any, opts []Option) (*def, Priority, error) {
	if d, _ := (*core.World)(w).Find(core.KindEvent, id); d != nil || id == "" {
		return nil, 0, fmt.Errorf("events: the id %q is empty or taken", id)
	}
	plan, err := plain.For(t.Go)
	if (*core.World)(w).Simulating() {
		err = errors.New("it was configured in a tick, and no save or rewind would keep that; do it in a plugin")
	}
	if err != nil {
		return nil, 0, fmt.Errorf("events: event %q: %w", id, err)
	}
	d, priority := definePlanned(id, t, plan, event, opts)
	(*core.World)(w).Use(d)
	return d, priority, nil
}

func find(w *ecs.World, id string, payload reflect.Type) (*def, Priority, error) {
	d, _ := (*core.World)(w).Find(core.KindEvent, id)
	if d == nil {
		return nil, 0, fmt.Errorf("events: no event has the id %q", id)
	}
	if own := core.SpecOf(d).Memory.Go; own != payload {
		return nil, 0, fmt.Errorf("events: event %q carries %v, not %v", id, own, payload)
	}
	return d, Priority(channelOf(w, d).Priority), nil
}

//go:noinline
func on(w *ecs.World, d *def, priority Priority, listener unsafe.Pointer) Subscription {
	return Subscription{channelOf(w, d).On(int(priority), *(*bus.Listener)(listener))}
}

//go:noinline
func afterEach(w *ecs.World, d *def, hook unsafe.Pointer) Subscription {
	return Subscription{channelOf(w, d).AfterEach(*(*bus.Listener)(hook))}
}

//go:noinline
func handle(w *ecs.World, component ecs.Definition, d *def, priority Priority, handler unsafe.Pointer, replace bool) Subscription {
	column := (*core.World)(w).Column(core.DefOf(component))
	return Subscription{channelOf(w, d).Handle(column, int(priority), *(*bus.Handler)(handler), replace)}
}

//go:noinline
func observe(w *ecs.World, d *def, observer bus.Observer) Subscription {
	return Subscription{channelOf(w, d).Observe(observer)}
}

//go:noinline
func disable(w *ecs.World, d *def) {
	channelOf(w, d).Disabled++
	(*core.World)(w).NoteEdit()
}

//go:noinline
func enable(w *ecs.World, d *def) {
	if c := channelOf(w, d); c.Disabled > 0 {
		c.Disabled--
		(*core.World)(w).NoteEdit()
	}
}

//go:noinline
func enabled(w *ecs.World, d *def) bool { return channelOf(w, d).Disabled == 0 }

//go:noinline
func command(d *def, target ecs.Entity, priority Priority, payload any) Command {
	return Command(bus.NewCommand(d, core.Handle(target), int(priority), payload))
}
