package core

import (
	"unsafe"

	"github.com/tickwork/tickwork/internal/plain"
	"github.com/tickwork/tickwork/internal/untyped"
)

// A resource is the store of one value.
type resource struct {
	value unsafe.Pointer
	def   *Def
	large bool // see [smallStore]

	world    *World
	restorer restorer
}

// DefineResource defines a resource. With a nil plan it is not state.
func DefineResource(name string, memory *untyped.Type, plan *plain.Type) *Def {
	return Define(Spec{Kind: KindResource, Name: name, Memory: memory, Type: plan, New: func(w *World, d *Def) Store {
		r := &resource{value: memory.New(1), def: d, world: w, restorer: restorer{def: d}}
		if plan != nil {
			w.resources = append(w.resources, r)
		}
		return r
	}})
}

// Resource returns the value of a resource, for code that may write it.
func (w *World) Resource(d *Def) (value unsafe.Pointer) {
	inlineLookup(func() {
		r := (*resource)(w.lookup(d))
		value = r.value
		if w.watch.on {
			w.watchResource(r)
		}
	})
	return value
}

//go:noinline
func (w *World) watchResource(r *resource) {
	if r.def.spec.holdsState() && !w.parallel {
		w.watch.add(r, 0)
	}
}

func (r *resource) digestPart(e *Encoder, _ uint32) {
	e.EncodeValue(r.def, r.value)
	r.large = len(e.Bytes) > smallStore
}

// Snapshot implements [Store].
func (r *resource) Snapshot(reuse any) (any, int) {
	if !r.def.spec.holdsState() {
		return nil, 0
	}
	s := Reuse[packed](reuse)
	s.begin(r.def.spec.Memory, 1)
	s.values.Append(r.value, 1)
	return s, s.finish(r.def)
}

// Lend implements [Lender].
func (r *resource) Lend() any { return r }

// Restore implements [Store].
func (r *resource) Restore(snapshot any) {
	if !r.def.spec.holdsState() {
		return
	}
	switch from := snapshot.(type) {
	case *packed:
		r.restorer.value(0, 0, r.value, from.values.At(0))
	case *resource:
		r.restorer.value(0, 0, r.value, from.value)
	default:
		r.def.spec.Memory.Zero(r.value)
	}
	r.restorer.finish(r.world)
}

// Encode implements [Section]. A zero value is written too: a resource that a
// save lacks is one that the game has gained since.
func (r *resource) Encode(e *Encoder) {
	if r.def.spec.holdsState() {
		e.EncodeValue(r.def, r.value)
	}
}

// Decode implements [Section].
func (r *resource) Decode(l *Loader, raw plain.Raw) error { return l.DecodeValue(r.def, raw, r.value) }
