package ecs

import (
	"unsafe"

	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/untyped"
)

// A game compiles every method of a generic type four times for each of its own types,
// used or not, on every edit. So those methods only call what is here and in core, with
// untyped pointers, and most of that is kept from being inlined into them.
//
// Get and Each are inlined, for speed. A game's package can inline only those plain
// functions of core that this package has inlined itself, in code that is not generic:
// the functions below, and [eachEntity] for the loops of queries.

// inlined calls body. A function whose body is wrapped in it is small enough to be
// inlined, after which the compiler inlines that body, and a function that it calls too.
func inlined(body func()) { body() }

func (w *World) get(d *def, e Entity) unsafe.Pointer { return (*core.World)(w).Get(d, core.Handle(e)) }
func (w *World) resource(d *def) unsafe.Pointer      { return (*core.World)(w).Resource(d) }
func (w *World) column(d *def) *core.Column          { return (*core.World)(w).Column(d) }
func getIn(c *core.Column, e Entity) unsafe.Pointer  { return c.Get(core.Handle(e)) }
func peekIn(c *core.Column, e Entity) unsafe.Pointer { return c.Peek(core.Handle(e)) }
func beginWrite(c *core.Column, e Entity) bool       { return c.BeginWrite(core.Handle(e)) }
func flush(c *core.Column)                           { c.Flush() }

func block(c *core.Cursor, nth int, m *core.Match) unsafe.Pointer { return c.Block(nth, m) }
func unboxed(c *core.Cursor, nth, bit int) unsafe.Pointer         { return c.Unboxed(nth, bit) }

func enter(c *core.Cursor, s *core.Span) uint64               { return c.Enter(s) }
func takeRun(s *core.Span, left *uint64) (first uint8, n int) { return s.TakeRun(left) }

func inList(list unsafe.Pointer, place uint8) unsafe.Pointer {
	return *(*unsafe.Pointer)(unsafe.Add(list, uintptr(place)*unsafe.Sizeof(list)))
}

func valueAt(s *core.Span, nth int, place uint8, size uintptr) unsafe.Pointer {
	if s.Listed {
		return inList(s.Values[nth], place)
	}
	return unsafe.Add(s.Values[nth], uintptr(place)*size)
}

func entityAt(c *core.Cursor, s *core.Span, place uint8) Entity {
	index := s.Index(place)
	return Entity(core.MakeHandle(index, *c.Generation(index)))
}

func runAt(c *core.Cursor, s *core.Span, place uint8, n int) Run {
	index := s.Index(place)
	return Run{index, n, c.Generation(index)}
}

func makeValue(d *def, value unsafe.Pointer) Value { return Value(core.MakeValue(d, value)) }

func coreValues(values []Value) []core.Value { return *(*[]core.Value)(unsafe.Pointer(&values)) }

//go:noinline
func (w *World) has(d *def, e Entity) bool { return w.column(d).Has(core.Handle(e)) }

//go:noinline
func (w *World) getSlowly(d *def, e Entity) unsafe.Pointer { return w.get(d, e) }

//go:noinline
func (w *World) lacks(d *def, e Entity) bool { return w.Alive(e) && !w.has(d, e) }

//go:noinline
func (w *World) columnSlowly(d *def) *core.Column { return w.column(d) }

// A kind is the way in which a component or a resource is kept.
type kind uint8

const (
	saved kind = iota
	loose
	viewOnly
)

//go:noinline
func defineComponent(name string, t *untyped.Type, k kind) *def {
	spec := core.ComponentSpec{Name: name, Memory: t, Loose: k == loose}
	if k != viewOnly {
		spec.Plan = core.Plan(t.Go, "ecs", core.KindComponent, name, "store an id, or define it with NewViewComponent")
	}
	return core.DefineComponent(spec)
}

//go:noinline
func defineResource(name string, t *untyped.Type, k kind) *def {
	if k == viewOnly {
		return core.DefineResource(name, t, nil)
	}
	return core.DefineResource(name, t, core.Plan(t.Go, "ecs", core.KindResource, name, "store an id, or define it with NewViewResource"))
}

// A moment is when a function hears of a value.
type moment uint8

const (
	onAttach moment = iota
	onDetach
	onStore
	onDrop
)

// hear takes a pointer to a func(*World, Entity, *T), which is called just as a tracker is.
//
//go:noinline
func (w *World) hear(d *def, when moment, function unsafe.Pointer) (cancel func()) {
	c, call := w.column(d), *(*core.Tracker)(function)
	switch when {
	case onStore:
		return c.OnStore(call)
	case onDrop:
		return c.OnDrop(call)
	}
	return w.core().AddHook(c, when == onAttach, func(e core.Handle, c *core.Column) { call(w.core(), e, c.Expose(e.Index())) })
}
