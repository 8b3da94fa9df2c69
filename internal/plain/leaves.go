package plain

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"
)

// Leaves calls visit with each number, bool and string in the value that pointer
// points to, keys of maps included and bytes left out. visit may set them. The
// order is the same for equal values.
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
		keys := v.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(fmt.Sprintf("%#v", a), fmt.Sprintf("%#v", b)) })
		for _, k := range keys {
			key.Elem().Set(k)
			value.Elem().Set(v.MapIndex(k))
			t.key.leaves(key.UnsafePointer(), visit)
			t.elem.leaves(value.UnsafePointer(), visit)
			rebuilt.SetMapIndex(key.Elem(), value.Elem())
		}
		v.Set(rebuilt)
	default:
		visit(v)
	}
}
