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

func sameBytes(a, b unsafe.Pointer, size uintptr) bool {
	return unsafe.String((*byte)(a), size) == unsafe.String((*byte)(b), size)
}
