package plain

import (
	"bytes"
	"reflect"
	"slices"
	"unsafe"
)

// References returns how many slices, maps and arrays of them a value has directly.
func (t *Type) References() int { return len(t.references) }

// DetachLike is [Type.Detach] for a value that is to replace old. Where old has an equal
// slice or map, the value takes that in place of a new one.
//
// It takes only what an earlier call has made for old, as a game may have pointed the others
// at a table of its own, or at another value's. made holds those, one for each reference.
// Nothing is ever written to them.
func (t *Type) DetachLike(value, old unsafe.Pointer, made []unsafe.Pointer, a *Arena) {
	for i, r := range t.references {
		p, q := unsafe.Add(value, r.offset), unsafe.Add(old, r.offset)
		if r.kind == reflect.Array {
			r.typ.elem.detach(p, r.typ.length, a, 0)
			continue
		}
		own := made[i] != nil && made[i] == *(*unsafe.Pointer)(q)
		switch {
		case *(*unsafe.Pointer)(p) == nil:
		case r.kind == reflect.Slice && own && r.typ.sameElements((*sliceHeader)(p), (*sliceHeader)(q)):
			*(*[]byte)(p) = *(*[]byte)(q)
		case r.kind == reflect.Slice:
			r.typ.detachSlice((*sliceHeader)(p), a, 0)
		case r.typ.counts && own && a.sameCounts(*(*counts)(p), *(*counts)(q)):
			*(*counts)(p) = *(*counts)(q)
		default:
			r.typ.detachMap(p, a, 0)
		}
		if now := *(*unsafe.Pointer)(p); made[i] != now {
			made[i] = now
		}
	}
}

// sameElements may report false for equal slices, and always does if they hold others.
func (t *Type) sameElements(a, b *sliceHeader) bool {
	size := uintptr(a.len) * t.elem.size
	return a.len == b.len && t.elem.flat && bytes.Equal(bytesAt(a.data, size), bytesAt(b.data, size))
}

// sameCounts first tries the keys that other maps have had, as [Arena.refill] does.
func (a *Arena) sameCounts(x, y counts) bool {
	if len(x) != len(y) {
		return false
	}
	found := 0
	for i := 0; i < len(a.keys) && found < len(x); i++ {
		if value, ok := x[a.keys[i]]; ok {
			if other, ok := y[a.keys[i]]; !ok || other != value {
				return false
			}
			found++
		}
	}
	if found == len(x) {
		return true
	}
	for key, value := range x { //tickvet:ignore the keys that it notes only save time
		if other, ok := y[key]; !ok || other != value {
			return false
		}
		if len(a.keys) < mostKeys && !slices.Contains(a.keys, key) {
			a.keys = append(a.keys, key)
		}
	}
	return true
}

// Release leaves the memory that an arena has given out to those who have it.
func (a *Arena) Release() {
	for i := range a.stocks {
		s := &a.stocks[i]
		s.blocks, s.next, s.total = keepFirst(s.blocks, 0), 0, 0
	}
}

// Recursive reports whether a value can hold another of a type that it lies in. Only then
// can a copy fail with [ErrEndless].
func (t *Type) Recursive() bool { return t.recursive }

func (t *Type) leadsBack(path []*Type) bool {
	if slices.Contains(path, t) {
		return true
	}
	return slices.ContainsFunc(t.references, func(r part) bool { return r.typ.elem.leadsBack(append(path, t)) })
}
