// Package untyped works on values whose Go type is known only at run time. A game
// compiles generic code again for each of its types, on every edit. So the engine's
// generic functions only describe a type, and pass pointers to code that is compiled once.
package untyped

import (
	"reflect"
	"unsafe"
)

// A Type describes the memory of one Go type. It is immutable.
type Type struct {
	Go   reflect.Type
	Size uintptr
	// PointerFree is set if the garbage collector need not look at a value.
	PointerFree bool

	copy  func(dst, src unsafe.Pointer, n int)
	slice reflect.Type
	zero  unsafe.Pointer // nil if it is pointer-free
}

// Of describes T.
//
//go:noinline
func Of[T any]() *Type {
	return newType([]T(nil), func(dst, src unsafe.Pointer, n int) {
		if n == 1 {
			*(*T)(dst) = *(*T)(src)
		} else {
			copy(unsafe.Slice((*T)(dst), n), unsafe.Slice((*T)(src), n))
		}
	})
}

//go:noinline
func newType(slice any, copyValues func(dst, src unsafe.Pointer, n int)) *Type {
	t := &Type{slice: reflect.TypeOf(slice), copy: copyValues}
	t.Go = t.slice.Elem()
	t.Size, t.PointerFree = t.Go.Size(), pointerFree(t.Go)
	if !t.PointerFree {
		t.zero = t.New(1)
	}
	return t
}

func pointerFree(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return pointerFree(t.Elem())
	case reflect.Struct:
		for i := range t.NumField() {
			if !pointerFree(t.Field(i).Type) {
				return false
			}
		}
		return true
	}
	return t.Kind() <= reflect.Complex128
}

// New returns n zero values in a row.
func (t *Type) New(n int) unsafe.Pointer {
	if n == 1 {
		return reflect.New(t.Go).UnsafePointer()
	}
	return reflect.MakeSlice(t.slice, n, n).UnsafePointer()
}

// At returns the value i places after the first.
func (t *Type) At(first unsafe.Pointer, i int) unsafe.Pointer {
	return unsafe.Add(first, uintptr(i)*t.Size)
}

// Copy assigns n values in a row.
func (t *Type) Copy(dst, src unsafe.Pointer, n int) { t.copy(dst, src, n) }

// Zero sets a value to zero.
func (t *Type) Zero(value unsafe.Pointer) {
	if t.PointerFree {
		clear(unsafe.Slice((*byte)(value), t.Size))
	} else {
		t.copy(value, t.zero, 1)
	}
}

// Forget lets go of what a value that is no longer used points to.
func (t *Type) Forget(value unsafe.Pointer) {
	if !t.PointerFree {
		t.copy(value, t.zero, 1)
	}
}

// Pointer returns a pointer to a value, with its Go type.
func (t *Type) Pointer(value unsafe.Pointer) any { return reflect.NewAt(t.Go, value).Interface() }

// Address undoes [Type.Pointer].
func Address(pointer any) unsafe.Pointer { return reflect.ValueOf(pointer).UnsafePointer() }

// SameBytes reports whether the memory at two addresses is equal.
func SameBytes(a, b unsafe.Pointer, size uintptr) bool {
	return unsafe.String((*byte)(a), size) == unsafe.String((*byte)(b), size)
}
