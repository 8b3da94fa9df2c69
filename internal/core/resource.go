package core

import (
	"unsafe"

	"github.com/tickwork/tickwork/internal/plain"
)

// A Resource is the store of one value.
type Resource[T any] struct {
	resourceHead
	Value T
}

type resourceHead struct {
	def   *Def
	store watchable
	large bool // see [smallStore]
}

// Resource returns the store of a resource, for code that may write its value.
func (w *World) Resource(d *Def) (store unsafe.Pointer) {
	inlineLookup(func() {
		store = w.lookup(d)
		if w.watch.on {
			w.watchResource((*resourceHead)(store))
		}
	})
	return store
}

//go:noinline
func (w *World) watchResource(r *resourceHead) {
	if r.def.holdsState() {
		w.watch.add(r.store, 0)
	}
}

func (r *Resource[T]) digestPart(e *Encoder, _ uint32) {
	EncodeValue(e, r.def, &r.Value)
	r.large = len(e.Bytes) > smallStore
}

// DefineResource defines a resource of type T. With a nil plan it is not state.
func DefineResource[T any](name string, plan *plain.Type) *Def {
	return Define(Spec{Kind: KindResource, Name: name, Type: plan, New: func(w *World, d *Def) Store {
		r := new(Resource[T])
		r.def, r.store = d, r
		if plan != nil {
			w.resources = append(w.resources, &r.resourceHead)
		}
		return r
	}})
}

// Snapshot implements [Store].
func (r *Resource[T]) Snapshot(reuse any) (any, int) {
	if r.def.spec.Type == nil {
		return nil, 0
	}
	s := Reuse[packed[T]](reuse)
	s.begin(1)
	s.values = append(s.values, r.Value)
	return s, s.finish(r.def)
}

// Restore implements [Store].
func (r *Resource[T]) Restore(snapshot any) {
	if r.def.spec.Type == nil {
		return
	}
	var value T
	if s, ok := snapshot.(*packed[T]); ok {
		value = s.values[0]
	}
	r.Value = value
	plain.Detach(r.def.spec.Type, &r.Value)
}

// Encode implements [Section]. A zero value is written too: a resource that a
// save lacks is one that the game has gained since.
func (r *Resource[T]) Encode(e *Encoder) {
	if r.def.spec.Type != nil {
		EncodeValue(e, r.def, &r.Value)
	}
}

// Decode implements [Section].
func (r *Resource[T]) Decode(l *Loader, raw plain.Raw) error {
	return DecodeValue(l, r.def, raw, &r.Value)
}
