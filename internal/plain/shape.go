package plain

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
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

// Join returns the path of a part, given that of what holds it.
func Join(path, part string) string {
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
	add := func(name string, part *Type) { s.Parts[name] = part.shape(Join(path, name), around) }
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

// A Misfit is a part of an old shape of which some values would not be decoded.
type Misfit struct {
	// Path starts with "$", which is the whole value.
	Path string
	// Was and Is describe the part then and now. Is is empty for a field that is gone.
	Was, Is string
	// In and Field name a field that is gone, and Unclaimed are the fields of
	// that struct which the old shape lacks.
	In        *Type
	Field     string
	Unclaimed []string
}

// Misfits returns what [Decode] would refuse, under the renames, among all the
// values of shape old.
func (t *Type) Misfits(old *Shape, renames []Rename) []Misfit {
	f := fitting{renames: renames, byPath: map[string]*Shape{}, seen: map[pairing]bool{}}
	f.fit("$", old, t)
	return f.misfits
}

type pairing struct {
	old *Shape
	now *Type
}

type fitting struct {
	renames []Rename
	byPath  map[string]*Shape
	seen    map[pairing]bool
	misfits []Misfit
}

func (f *fitting) fit(path string, old *Shape, t *Type) {
	if old == nil {
		old = &Shape{Leaf: "null"}
	}
	if at, ok := strings.CutPrefix(old.Leaf, backReference); ok && f.byPath[at] != nil {
		path, old = at, f.byPath[at]
	}
	if f.seen[pairing{old, t}] {
		return
	}
	f.seen[pairing{old, t}], f.byPath[path] = true, old

	switch kind, part, length := old.kind(); {
	case kind == reflect.Struct && t.kind == kind:
		f.fitFields(path, old, t)
	case kind == reflect.Map && t.kind == kind:
		f.fit(path+keyPart, old.Parts[keyPart], t.key)
		f.fit(path+valuePart, old.Parts[valuePart], t.elem)
	case part != "" && t.kind == reflect.Slice, kind == reflect.Array && t.kind == kind && t.length >= length:
		f.fit(path+part, old.Parts[part], t.elem)
	case kind != reflect.Invalid || !leafFits(old.Leaf, t.leaf()):
		f.misfits = append(f.misfits, Misfit{Path: path, Was: old.describe(), Is: t.Shape().describe()})
	}
}

func (f *fitting) fitFields(path string, old *Shape, t *Type) {
	unclaimed, gone := slices.Clone(t.fields), []string(nil)
	for _, saved := range slices.Sorted(maps.Keys(old.Parts)) {
		name, kept := t.renamed(f.renames, saved)
		if i := slices.IndexFunc(unclaimed, func(f field) bool { return f.name == name }); i >= 0 {
			f.fit(Join(path, saved), old.Parts[saved], unclaimed[i].typ)
			unclaimed = slices.Delete(unclaimed, i, i+1)
		} else if kept {
			gone = append(gone, saved)
		}
	}
	for _, saved := range gone {
		m := Misfit{Path: Join(path, saved), In: t, Field: saved}
		for _, f := range unclaimed {
			m.Unclaimed = append(m.Unclaimed, f.name)
		}
		f.misfits = append(f.misfits, m)
	}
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

// leafFits reports whether every value of the old leaf fits the new one. An int
// counts as 64 bits, and a handle fits only a handle of its kind, or a uint64.
func leafFits(old, now string) bool {
	oldBits, oldSigned := integer(old)
	bits, signed := integer(now)
	switch {
	case old == now, old == "float32" && now == "float64":
		return true
	case old == "entity" || old == "task" || old == "run":
		return now == "uint64"
	case now == "entity" || now == "task" || now == "run":
		return old == "uint64"
	case oldBits == 0 || oldSigned && !signed:
		return false
	}
	return bits > oldBits || bits == oldBits && signed == oldSigned
}

// integer returns no bits for a leaf of another sort.
func integer(leaf string) (bits int, signed bool) {
	rest, unsigned := strings.CutPrefix(leaf, "u")
	width, ok := strings.CutPrefix(rest, "int")
	if !ok {
		return 0, false
	}
	if width == "" {
		return 64, !unsigned
	}
	bits, _ = strconv.Atoi(width)
	return bits, !unsigned
}
