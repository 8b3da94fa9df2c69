// Package plain checks that a Go type is plain data, and copies, encodes and
// decodes values of such types, unexported fields included.
//
// The encoding is core deterministic CBOR (RFC 8949, section 4.2.1). A struct
// is a map from field name to value without its zero fields, so adding or
// reordering fields changes neither the bytes nor their meaning.
package plain

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"unsafe"
)

// Raw is one encoded value, which is written and read as it stands.
type Raw []byte

// A Type is the plan for walking values of one plain Go type. It is immutable.
type Type struct {
	rtype       reflect.Type
	kind        reflect.Kind
	size        uintptr
	size32      int64 // on a 32-bit platform, whichever this one is
	size64      int64
	hasText     bool // it holds a string somewhere
	hasHandles  bool // or an entity, task or run
	hasNames    bool // or a field that is tagged as names
	flat        bool // assignment is a deep copy
	pointerFree bool // its bytes can be copied unseen by the garbage collector
	recursive   bool
	raw         bool
	validates   bool
	fields      []field // in the order of their encoded names
	key, elem   *Type
	length      int

	parts      []part
	spans      []span // the parts, as a digest reads them
	references []part // the parts that are not flat
	number     int    // of a slice or map type, among those of its plan
	counts     bool   // it is a [counts]
}

type field struct {
	name    string
	encoded []byte
	offset  uintptr
	typ     *Type
	names   string // the kind of name that it holds, if any
}

type validator interface{ Validate() error }

// Of returns the plan for T, or an error that names the field that is not
// plain data.
func Of[T any]() (*Type, error) { return For(reflect.TypeFor[T]()) }

// For is [Of] for a type that is known at run time.
func For(rt reflect.Type) (*Type, error) {
	known := planner{}
	t, err := known.plan(rt, "")
	if err != nil {
		return nil, err
	}
	known.finish()
	t.listParts(new(int))
	t.recursive = t.leadsBack(nil)
	return t, nil
}

// MustOf is [Of] for the engine's own types.
func MustOf[T any]() *Type {
	t, err := Of[T]()
	if err != nil {
		panic(err)
	}
	return t
}

// Flat reports whether assigning a value copies all of it.
func (t *Type) Flat() bool { return t.flat }

// String returns the name of the Go type.
func (t *Type) String() string { return t.rtype.String() }

// Same reports whether both plans are for one Go type. Nil is the same as nil.
func (t *Type) Same(other *Type) bool {
	return t == other || t != nil && other != nil && t.rtype == other.rtype
}

func (t *Type) at(p unsafe.Pointer) reflect.Value { return reflect.NewAt(t.rtype, p).Elem() }

// Validate calls the value's Validate method, if its type has one.
func (t *Type) Validate(p unsafe.Pointer) error {
	if !t.validates {
		return nil
	}
	return reflect.NewAt(t.rtype, p).Interface().(validator).Validate()
}

// planner remembers the types under way, so that recursive types end.
type planner map[reflect.Type]*Type

func (known planner) plan(rt reflect.Type, path string) (*Type, error) {
	if t, ok := known[rt]; ok {
		return t, nil
	}
	t := &Type{
		rtype: rt, kind: rt.Kind(), size: rt.Size(),
		raw:       rt == reflect.TypeFor[Raw](),
		validates: reflect.PointerTo(rt).Implements(reflect.TypeFor[validator]()),
	}
	known[rt] = t
	// Flatness is settled before the parts are planned, since a part may be t.
	t.flat = !holds(rt, reflect.Slice, reflect.Map)
	t.pointerFree = t.flat && !holds(rt, reflect.String)
	var err error
	switch t.kind {
	case reflect.Struct:
		err = known.planFields(t, path)
	case reflect.Array:
		t.length = rt.Len()
		t.elem, err = known.plan(rt.Elem(), path+"[]")
	case reflect.Slice:
		t.elem, err = known.plan(rt.Elem(), path+"[]")
	case reflect.Map:
		if holds(rt.Key(), reflect.Float32, reflect.Float64) {
			return nil, refusal(path, "a map with floats in its keys")
		}
		t.key, err = known.plan(rt.Key(), path+"[key]")
		if err == nil {
			t.elem, err = known.plan(rt.Elem(), path+"[]")
		}
	case reflect.Pointer, reflect.UnsafePointer, reflect.Uintptr:
		err = refusal(path, "a pointer")
	case reflect.Func:
		err = refusal(path, "a func")
	case reflect.Chan:
		err = refusal(path, "a channel")
	case reflect.Interface:
		err = refusal(path, "an interface")
	case reflect.Complex64, reflect.Complex128:
		err = refusal(path, "a complex number")
	}
	if err != nil {
		return nil, err
	}
	return t, nil
}

// finish notes what depends on all the parts of a type.
func (known planner) finish() {
	for _, t := range known {
		t.size32, _ = layout(t.rtype, 4)
		t.size64, _ = layout(t.rtype, 8)
		t.hasText = t.reaches(func(part *Type) bool { return part.kind == reflect.String })
		t.hasNames = t.reaches(func(part *Type) bool {
			return slices.ContainsFunc(part.fields, func(f field) bool { return f.names != "" })
		})
		t.hasHandles = t.reaches(func(part *Type) bool { return part.handleKind() != "" })
	}
}

// Contains reports whether t is other, or has it as a part at any depth.
func (t *Type) Contains(other *Type) bool { return t.reaches(other.Same) }

// reaches reports whether t, or a part of it at any depth, passes the test.
func (t *Type) reaches(test func(part *Type) bool) bool {
	parts := []*Type{t}
	add := func(part *Type) {
		if part != nil && !slices.Contains(parts, part) {
			parts = append(parts, part)
		}
	}
	for i := 0; i < len(parts); i++ {
		if test(parts[i]) {
			return true
		}
		add(parts[i].key)
		add(parts[i].elem)
		for _, f := range parts[i].fields {
			add(f.typ)
		}
	}
	return false
}

func (known planner) planFields(t *Type, path string) error {
	if path != "" {
		path += "."
	}
	for i := range t.rtype.NumField() {
		f := t.rtype.Field(i)
		if f.Name == "_" {
			continue
		}
		ft, err := known.plan(f.Type, path+f.Name)
		if err != nil {
			return err
		}
		t.fields = append(t.fields, field{f.Name, appendString(nil, f.Name), f.Offset, ft, f.Tag.Get(nameTag)})
	}
	slices.SortFunc(t.fields, func(a, b field) int { return bytes.Compare(a.encoded, b.encoded) })
	return nil
}

func refusal(path, what string) error {
	if path == "" {
		return fmt.Errorf("the type is %s and cannot be saved", what)
	}
	return fmt.Errorf("field %s is %s and cannot be saved", path, what)
}

// holds reports whether one of the kinds is stored directly in a value of rt.
func holds(rt reflect.Type, kinds ...reflect.Kind) bool {
	switch rt.Kind() {
	case reflect.Array:
		return holds(rt.Elem(), kinds...)
	case reflect.Struct:
		for i := range rt.NumField() {
			if holds(rt.Field(i).Type, kinds...) {
				return true
			}
		}
	}
	return slices.Contains(kinds, rt.Kind())
}

// sliceHeader is the layout of every slice.
type sliceHeader struct {
	data     unsafe.Pointer
	len, cap int
}

func (t *Type) element(base unsafe.Pointer, i int) unsafe.Pointer {
	return unsafe.Add(base, uintptr(i)*t.elem.size)
}

// resize makes the slice at p non-nil with n elements, keeping its buffer if
// that is large enough.
func (t *Type) resize(p unsafe.Pointer, n int) unsafe.Pointer {
	s := (*sliceHeader)(p)
	switch {
	case s.data != nil && s.cap >= n:
	case n == 0:
		*(*[]byte)(p) = []byte{}
	default:
		*s = sliceHeader{}
		t.at(p).Grow(n)
	}
	s.len = n
	return s.data
}
