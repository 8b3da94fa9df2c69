package plain

import (
	"bytes"
	"reflect"
	"slices"
	"unsafe"
)

// A part is a value inside another, found through any number of structs. It is
// not itself a struct. Listing them once spares each copy the walk.
type part struct {
	offset uintptr
	kind   reflect.Kind
	typ    *Type
}

// listParts completes t and the types inside it, once all of them are planned.
// Collections is how many slice and map types have been given a number.
func (t *Type) listParts(collections *int) {
	if t == nil || t.parts != nil {
		return
	}
	t.parts = t.appendParts([]part{}, 0)
	t.references = slices.DeleteFunc(slices.Clone(t.parts), func(p part) bool { return p.typ.flat })
	t.spans = spansOf(t.parts)
	t.counts = t.rtype.ConvertibleTo(reflect.TypeFor[counts]())
	if t.kind == reflect.Slice || t.kind == reflect.Map {
		t.number = *collections
		*collections++
	}
	for _, f := range t.fields {
		f.typ.listParts(collections)
	}
	t.key.listParts(collections)
	t.elem.listParts(collections)
}

func (t *Type) appendParts(parts []part, offset uintptr) []part {
	if t.kind != reflect.Struct {
		return append(parts, part{offset, t.kind, t})
	}
	for _, f := range t.fields {
		parts = f.typ.appendParts(parts, offset+f.offset)
	}
	return parts
}

// counts is the commonest map in a game's state: an inventory or a cost. It is
// copied without reflection, which takes twice as long.
type counts = map[string]int

// ShallowEqual reports whether two values have the same numbers and strings, and the
// very same slices and maps. Unlike a comparison of their bytes, it ignores padding.
func (t *Type) ShallowEqual(a, b unsafe.Pointer) bool {
	for _, s := range t.spans {
		x, y := unsafe.Add(a, s.offset), unsafe.Add(b, s.offset)
		switch {
		case s.how == asText:
			if *(*string)(x) != *(*string)(y) {
				return false
			}
		case s.how == asCollection && s.typ.kind == reflect.Array:
			for i := range s.typ.length {
				if !s.typ.elem.ShallowEqual(s.typ.element(x, i), s.typ.element(y, i)) {
					return false
				}
			}
		case !bytes.Equal(bytesAt(x, s.size), bytesAt(y, s.size)):
			return false
		}
	}
	return true
}
