package ecs

import (
	"github.com/tickwork/tickwork/internal/untyped"
)

// A Resource is a named value of type T, of which a world has one.
type Resource[T any] struct{ *def }

// NewResource defines a resource that is saved with the world. T must be plain
// data, as for [NewComponent]. Loading a save from before the resource existed
// gives it the value that it had when engine.New returned. Each Entity,
// systems.Task and script.Handle in that value becomes zero, and a map entry with one
// in its key is left out. A type that is defined over one of them counts as a number.
func NewResource[T any](name string) Resource[T] {
	return Resource[T]{defineResource(name, untyped.Of[T](), saved)}
}

// NewViewResource defines a resource that is not state and may hold anything.
// Restores and loads leave it alone. Use it for the view, for tables that are
// fixed at start, and for caches that never change a result.
func NewViewResource[T any](name string) Resource[T] {
	return Resource[T]{defineResource(name, untyped.Of[T](), viewOnly)}
}

// Name returns the name that it was defined with.
func (r Resource[T]) Name() string { return r.def.Name() }

// Get returns the value, which starts as zero. The pointer is valid for as long
// as the world is; a restore writes through it.
func (r Resource[T]) Get(w *World) *T { return (*T)(w.resource(r.def)) }
