package untyped

import "unsafe"

// Borrow returns value, for a function that copies from it and does not keep it.
//
// [Type.Copy] calls a function that the compiler cannot see, so it would assume that
// the pointer is kept, and move the caller's value to the heap. Borrow hides the pointer
// from it, and tells it only that what the value points to is kept.
func Borrow(value unsafe.Pointer) unsafe.Pointer {
	if kept.ever {
		kept.pointer = *(*unsafe.Pointer)(value)
	}
	return Hide(value)
}

// kept is never written.
var kept struct {
	ever    bool
	pointer unsafe.Pointer
}

// Hide returns p by way of an integer, which the compiler cannot follow. Unless p is
// on the heap, the result must not outlive the caller.
//
//go:nosplit
//go:nocheckptr
func Hide(p unsafe.Pointer) unsafe.Pointer {
	address := uintptr(p)
	return *(*unsafe.Pointer)(unsafe.Pointer(&address))
}
