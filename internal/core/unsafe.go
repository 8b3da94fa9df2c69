package core

import "unsafe"

// CopySlice overwrites *dst with src, reusing its buffer, and returns the size
// of that buffer in bytes.
func CopySlice[T any](dst *[]T, src []T) int {
	*dst = append((*dst)[:0], src...)
	return BufferSize(*dst)
}

// BufferSize returns the bytes that a slice's buffer takes.
func BufferSize[T any](s []T) int { return cap(s) * int(unsafe.Sizeof(s[0])) }
