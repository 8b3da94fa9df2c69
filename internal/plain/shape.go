package plain

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strconv"
	"strings"
)

// A Shape describes how a type is saved, without the Go code. In JSON it is a
// string, such as "int32", or an object of its parts:
//
//	struct  {"Name": ..., "Other": ...}
//	slice   {"[]": ...}
//	array   {"[8]": ...}
//	map     {"[key]": ..., "[value]": ...}
//
// Where a type contains itself, "as $.Path" stands for the shape at that path.
type Shape struct {
	Leaf  string
	Parts map[string]*Shape
}

const (
	slicePart     = "[]"
	keyPart       = "[key]"
	valuePart     = "[value]"
	backReference = "as "
)

// MarshalJSON implements [json.Marshaler].
func (s *Shape) MarshalJSON() ([]byte, error) {
	if s.Parts != nil {
		return json.Marshal(s.Parts)
	}
	return json.Marshal(s.Leaf)
}

// UnmarshalJSON implements [json.Unmarshaler].
func (s *Shape) UnmarshalJSON(data []byte) error {
	if data[0] == '{' {
		return json.Unmarshal(data, &s.Parts)
	}
	return json.Unmarshal(data, &s.Leaf)
}

// join returns the path of a part, given that of what holds it.
func join(path, part string) string {
	if strings.HasPrefix(part, "[") {
		return path + part
	}
	return path + "." + part
}

// Shape returns the shape of t.
func (t *Type) Shape() *Shape { return t.shape("$", map[*Type]string{}) }

func (t *Type) shape(path string, around map[*Type]string) *Shape {
	if at, ok := around[t]; ok {
		return &Shape{Leaf: backReference + at}
	}
	around[t] = path
	defer delete(around, t)
	s := &Shape{Parts: map[string]*Shape{}}
	add := func(name string, part *Type) { s.Parts[name] = part.shape(join(path, name), around) }
	switch t.kind {
	case reflect.Struct:
		for _, f := range t.fields {
			add(f.name, f.typ)
		}
	case reflect.Slice:
		add(slicePart, t.elem)
	case reflect.Array:
		add(fmt.Sprintf("[%d]", t.length), t.elem)
	case reflect.Map:
		add(keyPart, t.key)
		add(valuePart, t.elem)
	default:
		return &Shape{Leaf: t.leaf()}
	}
	return s
}

func (t *Type) leaf() string {
	if kind := t.handleKind(); kind != "" {
		return kind
	}
	return t.kind.String()
}

// kind tells a struct, slice, array and map apart. For the two lists it also
// returns the name of their one part, and for an array its length.
func (s *Shape) kind() (kind reflect.Kind, part string, length int) {
	if s.Parts == nil {
		return reflect.Invalid, "", 0
	}
	if s.Parts[keyPart] != nil {
		return reflect.Map, "", 0
	}
	for name := range s.Parts {
		if name == slicePart {
			return reflect.Slice, name, 0
		}
		if length, err := strconv.Atoi(strings.Trim(name, "[]")); err == nil {
			return reflect.Array, name, length
		}
	}
	return reflect.Struct, "", 0
}

func (s *Shape) describe() string {
	switch kind, _, length := s.kind(); kind {
	case reflect.Invalid:
		return s.Leaf
	case reflect.Array:
		return fmt.Sprintf("an array of %d", length)
	default:
		return "a " + kind.String()
	}
}
