package plain

import (
	"errors"
	"maps"
	"reflect"
	"slices"
	"unsafe"

	"github.com/tickwork/tickwork/internal/callstack"
)

// maxCopyDepth is far above what can be saved, and far below what fills Go's stack.
const maxCopyDepth = 10_000

// ErrEndless is the panic of a copy whose slices or maps lead back to themselves.
var ErrEndless = errors.New("a slice or map holds itself, or they nest more than 10,000 deep; store an index or a key instead")

// Detach gives the value at p slices and maps of its own, shared with nothing.
func (t *Type) Detach(p unsafe.Pointer) {
	if !t.flat {
		t.detach(p, 1, nil, 0)
	}
}

// DetachAll is [Type.Detach] for n values in a row, with the memory of an arena.
func (t *Type) DetachAll(first unsafe.Pointer, n int, a *Arena) {
	if !t.flat {
		t.detach(first, n, a, 0)
	}
}

// detach works on n values in a row. The arena may be nil.
func (t *Type) detach(first unsafe.Pointer, n int, a *Arena, depth int) {
	if depth > maxCopyDepth {
		panic(ErrEndless)
	}
	callstack.Descend(depth)
	for _, r := range t.references {
		for i := range uintptr(n) {
			p := unsafe.Add(first, i*t.size+r.offset)
			switch {
			case r.kind == reflect.Array:
				r.typ.elem.detach(p, r.typ.length, a, depth)
			case *(*unsafe.Pointer)(p) == nil:
			case r.kind == reflect.Slice:
				r.typ.detachSlice((*sliceHeader)(p), a, depth)
			default:
				r.typ.detachMap(p, a, depth)
			}
		}
	}
}

func (t *Type) detachSlice(s *sliceHeader, a *Arena, depth int) {
	if s.len == 0 {
		*(*[]byte)(unsafe.Pointer(s)) = []byte{}
		return
	}
	shared := *s
	if a == nil {
		*s = sliceHeader{}
		t.resize(unsafe.Pointer(s), shared.len)
	} else {
		*s = sliceHeader{a.elements(t, shared.len), shared.len, shared.len}
	}
	t.copyElements(s.data, shared.data, shared.len)
	if !t.elem.flat {
		t.elem.detach(s.data, s.len, a, depth+1)
	}
}

// copyElements is the built-in copy, for n elements of a slice type.
func (t *Type) copyElements(dst, src unsafe.Pointer, n int) {
	switch size := uintptr(n) * t.elem.size; {
	case t.elem.pointerFree:
		copy(bytesAt(dst, size), bytesAt(src, size))
	case t.elem.kind == reflect.String:
		copy(unsafe.Slice((*string)(dst), n), unsafe.Slice((*string)(src), n))
	default:
		for i := range n {
			t.elem.at(t.element(dst, i)).Set(t.elem.at(t.element(src, i)))
		}
	}
}

// detachMap relies on a map being one pointer.
func (t *Type) detachMap(p unsafe.Pointer, a *Arena, depth int) {
	if t.counts {
		spare := a.spareMap(t)
		own := a.refill(*(*counts)(unsafe.Pointer(&spare)), *(*counts)(p))
		*(*counts)(p) = own
		a.noteMap(t, p, len(own))
		return
	}
	slot := t.at(p)
	shared := reflect.ValueOf(slot.Interface())
	if spare := a.spareMap(t); spare != nil {
		*(*unsafe.Pointer)(p) = spare
		slot.Clear()
	} else {
		slot.Set(reflect.MakeMapWithSize(t.rtype, shared.Len()))
	}
	a.noteMap(t, p, shared.Len())
	entry := a.borrowEntry(t)
	for entries := shared.MapRange(); entries.Next(); {
		entry.key.SetIterKey(entries)
		entry.value.SetIterValue(entries)
		t.elem.detach(entry.value.Addr().UnsafePointer(), 1, a, depth+1)
		slot.SetMapIndex(entry.key, entry.value)
	}
	a.returnEntry(t, entry)
}

// refill makes dst equal to src, unless dst is nil, and returns the copy. Starting
// a loop over a map costs more than a few look-ups, so it first tries the keys that
// other maps have had.
func (a *Arena) refill(dst, src counts) counts {
	if dst == nil {
		return maps.Clone(src)
	}
	found := 0
	for i := 0; i < len(a.keys) && found < len(src); i++ {
		if value, ok := src[a.keys[i]]; ok {
			dst[a.keys[i]] = value
			found++
		}
	}
	if found == len(src) && found == len(dst) {
		return dst
	}
	clear(dst)
	for key, value := range src {
		dst[key] = value
		if len(a.keys) < mostKeys && !slices.Contains(a.keys, key) {
			a.keys = append(a.keys, key)
		}
	}
	return dst
}

const mostKeys = 8

// entrySize estimates the memory of one map entry, in a table half full.
func (t *Type) entrySize() int { return 2 * int(t.key.size+t.elem.size+1) }

func bytesAt(p unsafe.Pointer, n uintptr) []byte { return unsafe.Slice((*byte)(p), n) }
