package plain

import (
	"reflect"
	"unsafe"
)

// Detach gives *v slices and maps of its own, shared with nothing.
func Detach[T any](t *Type, v *T) {
	if !t.flat {
		t.detach(unsafe.Pointer(v))
	}
}

func (t *Type) detach(p unsafe.Pointer) {
	switch t.kind {
	case reflect.Struct:
		for i := range t.fields {
			if f := &t.fields[i]; !f.typ.flat {
				f.typ.detach(unsafe.Add(p, f.offset))
			}
		}
	case reflect.Array:
		for i := range t.length {
			t.elem.detach(t.element(p, i))
		}
	case reflect.Slice:
		shared := *(*sliceHeader)(p)
		*(*sliceHeader)(p) = sliceHeader{}
		t.copySlice(p, shared)
	case reflect.Map:
		if shared := t.at(p); !shared.IsNil() {
			own := reflect.MakeMapWithSize(t.rtype, shared.Len())
			t.copyEntries(own, shared)
			shared.Set(own)
		}
	}
}

// Copy makes *dst a deep copy of *src and returns how many bytes its slices and
// maps hold. It writes into the buffers that *dst has, which nothing may share.
func Copy[T any](t *Type, dst, src *T) int {
	if t.flat {
		*dst = *src
		return 0
	}
	return t.copy(unsafe.Pointer(dst), unsafe.Pointer(src))
}

func (t *Type) copy(dst, src unsafe.Pointer) (held int) {
	switch t.kind {
	case reflect.Struct:
		for i := range t.fields {
			f := &t.fields[i]
			held += f.typ.copy(unsafe.Add(dst, f.offset), unsafe.Add(src, f.offset))
		}
	case reflect.Array:
		held = t.copyElements(dst, src, t.length)
	case reflect.Slice:
		held = t.copySlice(dst, *(*sliceHeader)(src))
	case reflect.Map:
		to, from := t.at(dst), t.at(src)
		switch {
		case from.IsNil():
			to.SetZero()
			return 0
		case to.IsNil():
			to.Set(reflect.MakeMapWithSize(t.rtype, from.Len()))
		default:
			to.Clear()
		}
		held = t.copyEntries(to, from)
	case reflect.String:
		*(*string)(dst) = *(*string)(src)
	default:
		copy(bytesAt(dst, t.size), bytesAt(src, t.size))
	}
	return held
}

func (t *Type) copySlice(dst unsafe.Pointer, src sliceHeader) int {
	if src.data == nil {
		*(*sliceHeader)(dst) = sliceHeader{}
		return 0
	}
	held := t.copyElements(t.resize(dst, src.len), src.data, src.len)
	return held + (*sliceHeader)(dst).cap*int(t.elem.size)
}

func (t *Type) copyElements(dst, src unsafe.Pointer, n int) (held int) {
	if t.elem.pointerFree {
		size := uintptr(n) * t.elem.size
		copy(bytesAt(dst, size), bytesAt(src, size))
		return 0
	}
	for i := range n {
		held += t.elem.copy(t.element(dst, i), t.element(src, i))
	}
	return held
}

func (t *Type) copyEntries(dst, src reflect.Value) (held int) {
	key, shared, own := reflect.New(t.key.rtype), reflect.New(t.elem.rtype), reflect.New(t.elem.rtype)
	for entry := src.MapRange(); entry.Next(); {
		key.Elem().SetIterKey(entry)
		shared.Elem().SetIterValue(entry)
		own.Elem().SetZero()
		held += t.elem.copy(own.UnsafePointer(), shared.UnsafePointer())
		dst.SetMapIndex(key.Elem(), own.Elem())
	}
	const header, leastEntries = 48, 4 // even the smallest map has eight slots
	return held + header + max(src.Len(), leastEntries)*t.entrySize()
}

// entrySize estimates the memory of one map entry, in a table half full.
func (t *Type) entrySize() int { return 2 * int(t.key.size+t.elem.size+1) }

func bytesAt(p unsafe.Pointer, n uintptr) []byte { return unsafe.Slice((*byte)(p), n) }
