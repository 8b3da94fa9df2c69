package plain

import (
	"cmp"
	"errors"
	"reflect"
	"unsafe"
)

// nameTag is the key of the struct tag that marks a field as holding names, as in
// `tickwork:"level"`. Its value is their kind.
const nameTag = "tickwork"

// ReplaceNames passes each name in the value at p through replace. A name is a
// string, not empty, in a tagged field or, if kind is set, in the value itself. In a
// slice or an array those are the elements, and in a map the keys or else the values.
func (t *Type) ReplaceNames(p unsafe.Pointer, kind string, replace func(kind, name string) (string, error)) (err error) {
	switch {
	case !t.hasNames && (kind == "" || !t.hasText):
	case t.kind == reflect.String && *(*string)(p) != "":
		*(*string)(p), err = replace(kind, *(*string)(p))
	case t.kind == reflect.Struct:
		for i := 0; i < len(t.fields) && err == nil; i++ {
			f := &t.fields[i]
			err = f.typ.ReplaceNames(unsafe.Add(p, f.offset), f.names, replace)
		}
	case t.kind == reflect.Map:
		err = t.replaceNamesInMap(p, kind, replace)
	default:
		t.eachPart(p, func(part *Type, at unsafe.Pointer) { err = cmp.Or(err, part.ReplaceNames(at, kind, replace)) })
	}
	return err
}

func (t *Type) replaceNamesInMap(p unsafe.Pointer, kind string, replace func(kind, name string) (string, error)) (err error) {
	size, valueKind := t.at(p).Len(), kind
	if size == 0 {
		return nil
	}
	if t.key.kind == reflect.String {
		valueKind = ""
	}
	rebuilt := reflect.MakeMapWithSize(t.rtype, size)
	t.eachEntry(p, func(key, value reflect.Value) {
		err = cmp.Or(err, t.key.ReplaceNames(key.Addr().UnsafePointer(), kind, replace),
			t.elem.ReplaceNames(value.Addr().UnsafePointer(), valueKind, replace))
		rebuilt.SetMapIndex(key, value)
	})
	t.at(p).Set(rebuilt)
	if err == nil && rebuilt.Len() < size {
		return errors.New("a migration gives two keys of a map one name; merge them with an engine.Convert")
	}
	return err
}
