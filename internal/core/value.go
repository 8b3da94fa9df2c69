package core

import "unsafe"

// A Value is a component with a value for it, on its way into a new entity.
//
// Spawn must not allocate, so a Value points at a copy on the caller's stack.
// Spawn reads it through an interface method, and the compiler would assume that
// such a method keeps the pointer, and move the copy to the heap. Two tricks
// prevent that:
//
//   - Spawn passes the pointer through [hidden], which the compiler cannot follow.
//   - The compiler then also misses that the value's own pointers, such as a view
//     component's image, are kept. [MakeValue] tells it so.
type Value valueLayout

type valueLayout = struct {
	def   *Def
	value unsafe.Pointer
}

// AsValues converts a slice of a type that is defined over [Value].
func AsValues[V ~valueLayout](values []V) []Value { return *(*[]Value)(unsafe.Pointer(&values)) }

// MakeValue pairs a component of type T with a value.
func MakeValue[T any](d *Def, value T) Value {
	if d == nil {
		panic(value) // never runs; it makes what value points to escape
	}
	return Value{d, unsafe.Pointer(&value)}
}

// hidden returns p by way of an integer. The result must not outlive the caller.
//
//go:nosplit
//go:nocheckptr
func hidden[T any](p *T) *T {
	address := uintptr(unsafe.Pointer(p))
	return *(**T)(unsafe.Pointer(&address))
}
