package core

import (
	"reflect"
	"unsafe"
)

// CopySlice overwrites *dst with src, reusing its buffer, and returns the size
// of that buffer in bytes.
func CopySlice[T any](dst *[]T, src []T) int {
	*dst = append((*dst)[:0], src...)
	return BufferSize(*dst)
}

// BufferSize returns the bytes that a slice's buffer takes.
func BufferSize[T any](s []T) int { return cap(s) * sizeOf[T]() }

func sizeOf[T any]() int {
	var zero T
	return int(unsafe.Sizeof(zero))
}

func firstByte[T any](value *T) byte {
	if unsafe.Sizeof(*value) == 0 {
		return 0
	}
	return *(*byte)(unsafe.Pointer(value))
}

func pointerIn(store Store) unsafe.Pointer { return reflect.ValueOf(store).UnsafePointer() }

// A Value is a component with a value for it, on its way into a new entity.
// It points at the caller's stack, so that spawning does not allocate.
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
		// Never true. It tells escape analysis that what value points to
		// outlives the call, which [hidden] would conceal.
		panic(value)
	}
	return Value{d, unsafe.Pointer(&value)}
}

// hidden conceals from escape analysis a pointer that is only read through
// before the caller returns.
//
//go:nosplit
//go:nocheckptr
func hidden[T any](p *T) *T {
	address := uintptr(unsafe.Pointer(p))
	return *(**T)(unsafe.Pointer(&address))
}
