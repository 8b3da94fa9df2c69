package plain

import (
	"reflect"
	"unsafe"
)

// Leaves calls visit with each number, bool and string in the value that pointer
// points to, keys of maps included and bytes left out. visit may set them. The
// order within a map is random.
func Leaves(t *Type, pointer any, visit func(leaf reflect.Value)) {
	t.leaves(reflect.ValueOf(pointer).UnsafePointer(), visit)
}

func (t *Type) leaves(p unsafe.Pointer, visit func(reflect.Value)) {
	switch v := t.at(p); t.kind {
	case reflect.Struct:
		for _, f := range t.fields {
			f.typ.leaves(unsafe.Add(p, f.offset), visit)
		}
	case reflect.Array, reflect.Slice:
		for i := 0; i < v.Len() && t.elem.kind != reflect.Uint8; i++ {
			t.elem.leaves(v.Index(i).Addr().UnsafePointer(), visit)
		}
	case reflect.Map:
		if v.Len() == 0 {
			return
		}
		rebuilt, key, value := reflect.MakeMap(t.rtype), reflect.New(t.key.rtype), reflect.New(t.elem.rtype)
		for entry := v.MapRange(); entry.Next(); {
			key.Elem().SetIterKey(entry)
			value.Elem().SetIterValue(entry)
			t.key.leaves(key.UnsafePointer(), visit)
			t.elem.leaves(value.UnsafePointer(), visit)
			rebuilt.SetMapIndex(key.Elem(), value.Elem())
		}
		v.Set(rebuilt)
	default:
		visit(v)
	}
}
