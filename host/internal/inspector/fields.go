package inspector

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/systems"
)

// Limits on what is shown of one value, which may be huge or hold itself.
const (
	maxElements = 16
	maxFields   = 200
	maxDepth    = 6
)

// A field is one line of a value.
type field struct {
	depth       int
	label, text string
	link        ecs.Entity
	path        []string // the labels that lead to it
	editable    bool
	isBool      bool
}

// fieldsOf returns the lines of what pointer points to.
func fieldsOf(pointer any) []field {
	if at, ok := pointer.(*systems.Location); ok { // whose other fields serve the drawing
		text, _ := oneLine(reflect.ValueOf(at.Point()), true)
		return []field{{label: "point:", text: text, editable: true}}
	}
	v := reflect.Indirect(reflect.ValueOf(pointer))
	if !v.IsValid() {
		return nil
	}
	return appendValue(nil, field{editable: true}, v)
}

// appendValue adds a value at a place, which f gives. The outermost value has no label.
func appendValue(lines []field, f field, v reflect.Value) []field {
	if len(lines) >= maxFields {
		return lines
	}
	if v.Type() == reflect.TypeFor[ecs.Entity]() {
		e := ecs.Entity(v.Uint())
		return append(lines, field{depth: f.depth, label: f.label, text: e.String(), link: e})
	}
	if text, ok := oneLine(v, f.label != ""); ok {
		f.text, f.editable, f.isBool = text, f.editable && canParse(v), v.Kind() == reflect.Bool
		return append(lines, f)
	}
	if f.depth == maxDepth {
		return append(lines, field{depth: f.depth, label: f.label, text: "…"})
	}
	if f.label != "" {
		lines = append(lines, field{depth: f.depth, label: f.label})
		f.depth++
	}
	parts, more := partsOf(v)
	for _, p := range parts {
		inner := field{depth: f.depth, label: p.label, path: append(slices.Clip(f.path), p.label), editable: f.editable && !p.locked}
		lines = appendValue(lines, inner, p.value)
	}
	if more > 0 {
		lines = append(lines, field{depth: f.depth, text: fmt.Sprintf("… %d more", more)})
	}
	return lines
}

func isPair(v reflect.Value) bool {
	return v.Kind() == reflect.Struct && v.NumField() == 2 && v.Field(0).CanFloat() && v.Field(1).CanFloat()
}

// oneLine prints a value that needs no lines for its parts: a scalar, a value
// with a String method, an empty collection, or an inner pair of floats.
func oneLine(v reflect.Value, inner bool) (string, bool) {
	switch v.Kind() {
	case reflect.Struct, reflect.Array, reflect.Slice, reflect.Map:
	default:
		return scalar(v), true
	}
	switch {
	case v.CanInterface() && v.Type().Implements(reflect.TypeFor[fmt.Stringer]()):
		return fmt.Sprint(v), true
	case v.Kind() != reflect.Struct:
		return "[]", v.Len() == 0
	case inner && isPair(v):
		t := v.Type()
		return fmt.Sprintf("{%s:%s %s:%s}", t.Field(0).Name, scalar(v.Field(0)), t.Field(1).Name, scalar(v.Field(1))), true
	}
	return "", false
}

func scalar(v reflect.Value) string {
	switch {
	case v.CanInt() || v.CanUint():
		return wholeText(v)
	case v.CanFloat():
		return strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(v.Float(), 'f', 3, 64), "0"), ".")
	case v.Kind() == reflect.Pointer:
		return fmt.Sprintf("%v %#x", v.Type(), v.Pointer())
	case v.Kind() == reflect.Interface && !v.IsNil():
		return v.Elem().Type().String()
	}
	return fmt.Sprint(v)
}

type part struct {
	label      string
	value, key reflect.Value // only a map's entry has a key
	locked     bool          // against an edit
}

// partsOf returns a struct's fields, with its name first and without padding, or
// a collection's first elements and how many more there are.
func partsOf(v reflect.Value) (parts []part, more int) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			name := v.Type().Field(i).Name
			p := part{label: name + ":", value: v.Field(i), locked: isEngines(v.Type()) && (isPrivate(name) || isPrivate(v.Type().Name()))}
			switch {
			case isName(name, v.Field(i)):
				parts = slices.Insert(parts, 0, p)
			case name != "_":
				parts = append(parts, p)
			}
		}
		return parts, 0
	case reflect.Map:
		for key, value := range v.Seq2() {
			parts = append(parts, part{label: "[" + scalar(key) + "]:", value: value, key: key})
		}
		slices.SortFunc(parts, func(a, b part) int { return cmp.Compare(a.label, b.label) })
		parts = parts[:min(len(parts), maxElements)]
	default:
		for i := range min(v.Len(), maxElements) {
			parts = append(parts, part{label: fmt.Sprintf("[%d]:", i), value: v.Index(i)})
		}
	}
	return parts, v.Len() - len(parts)
}

func isPrivate(name string) bool { return name == "" || !unicode.IsUpper(rune(name[0])) }

func isName(name string, v reflect.Value) bool {
	return v.Kind() == reflect.String && strings.EqualFold(name[strings.LastIndex(name, ".")+1:], "name")
}

// nameIn returns the name that a component gives its entity: its value, if it is
// a string called "name", or else its field of that name.
func nameIn(component string, pointer any) string {
	v := reflect.ValueOf(pointer).Elem()
	if isName(component, v) {
		return v.String()
	}
	for i := 0; v.Kind() == reflect.Struct && i < v.NumField(); i++ {
		if isName(v.Type().Field(i).Name, v.Field(i)) {
			return v.Field(i).String()
		}
	}
	return ""
}
