package plain

import (
	"reflect"
	"strings"
	"unsafe"

	"github.com/tickwork/tickwork/internal/callstack"
)

// eachPart calls visit for each field, element, key and map value directly in
// the value at p. From a map it passes copies.
func (t *Type) eachPart(p unsafe.Pointer, visit func(part *Type, at unsafe.Pointer)) {
	switch t.kind {
	case reflect.Struct:
		for i := range t.fields {
			visit(t.fields[i].typ, unsafe.Add(p, t.fields[i].offset))
		}
	case reflect.Array:
		for i := range t.length {
			visit(t.elem, t.element(p, i))
		}
	case reflect.Slice:
		s := (*sliceHeader)(p)
		for i := range s.len {
			visit(t.elem, t.element(s.data, i))
		}
	case reflect.Map:
		t.eachEntry(p, func(key, value reflect.Value) {
			visit(t.key, key.Addr().UnsafePointer())
			visit(t.elem, value.Addr().UnsafePointer())
		})
	}
}

// eachEntry calls visit with a copy of each key and value of the map at p.
func (t *Type) eachEntry(p unsafe.Pointer, visit func(key, value reflect.Value)) {
	m := t.at(p)
	if m.Len() == 0 {
		return
	}
	key, value := reflect.New(t.key.rtype).Elem(), reflect.New(t.elem.rtype).Elem()
	for entry := m.MapRange(); entry.Next(); {
		key.SetIterKey(entry)
		value.SetIterValue(entry)
		visit(key, value)
	}
}

// EachText calls visit for every string in n values in a row, which must not be endless.
func (t *Type) EachText(first unsafe.Pointer, n int, visit func(text string)) {
	for i := 0; i < n && t.hasText; i++ {
		t.eachText(unsafe.Add(first, uintptr(i)*t.size), 0, visit)
	}
}

func (t *Type) eachText(p unsafe.Pointer, depth int, visit func(string)) {
	callstack.Descend(depth)
	if t.kind == reflect.String {
		visit(*(*string)(p))
	} else if t.hasText {
		t.eachPart(p, func(part *Type, at unsafe.Pointer) { part.eachText(at, depth+1, visit) })
	}
}

// handleKind returns "entity", "task" or "run" for the engine's handles. They
// are defined in packages above this one, so it knows them by name.
func (t *Type) handleKind() string {
	module := strings.TrimSuffix(reflect.TypeFor[Raw]().PkgPath(), "internal/plain")
	switch t.rtype.PkgPath() + "." + t.rtype.Name() {
	case module + "ecs.Entity":
		return "entity"
	case module + "systems.Task":
		return "task"
	case module + "behaviors/script.Handle":
		return "run"
	}
	return ""
}

// HasHandles reports whether values of the type can hold an entity, task or run.
func (t *Type) HasHandles() bool { return t.hasHandles }

// ClearHandles zeroes every entity, task and run in the value at p, and deletes the map
// entries that have one in their key.
func (t *Type) ClearHandles(p unsafe.Pointer) { t.clearHandles(p) }

func (t *Type) clearHandles(p unsafe.Pointer) (cleared bool) {
	switch {
	case !t.hasHandles:
	case t.kind == reflect.Uint64:
		cleared = *(*uint64)(p) != 0
		*(*uint64)(p) = 0
	case t.kind == reflect.Map:
		t.eachEntry(p, func(key, value reflect.Value) {
			saved := reflect.ValueOf(key.Interface())
			if t.key.clearHandles(key.Addr().UnsafePointer()) {
				t.at(p).SetMapIndex(saved, reflect.Value{})
			} else if t.elem.clearHandles(value.Addr().UnsafePointer()) {
				t.at(p).SetMapIndex(saved, value)
			}
		})
	default:
		t.eachPart(p, func(part *Type, at unsafe.Pointer) { cleared = part.clearHandles(at) || cleared })
	}
	return cleared
}
