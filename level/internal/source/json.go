package source

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"iter"
	"maps"
	"reflect"
	"slices"
	"unicode/utf8"
)

// Raw is a JSON value as it is written, or nil if it is absent or null. It is a
// part of its file's text and no copy, which is how [Place.At] finds its line.
type Raw []byte

// UnmarshalJSON keeps the text. [json.Unmarshal] passes a part of its input.
func (r *Raw) UnmarshalJSON(text []byte) error {
	if string(text) != "null" {
		*r = text
	}
	return nil
}

// Is reports whether the value starts with a byte, such as '[' for an array.
func (r Raw) Is(first byte) bool { return len(r) > 0 && r[0] == first }

// UnmarshalJSON keeps an object for [Element.Read].
func (e *Element[T]) UnmarshalJSON(text []byte) error {
	e.text = text
	if !e.text.Is('{') {
		return badValue{text: text, want: "an object"}
	}
	return nil
}

func checkJSON(file Place) {
	file.CheckElements(MaxElements + len(file.Rest())/32) // LDtk has an object for each tile, of 50 bytes or more
	for line := range bytes.Lines(file.Rest()) {
		if !utf8.Valid(line) {
			file.At(line).Failf("bad JSON: the text is not UTF-8; save it in that encoding")
		}
	}
}

// Enter is [Place.At] for a value whose inside is to be read.
func (p Place) Enter(value Raw) Place {
	p = p.At(value)
	if p.depth++; p.depth > maxDepth && value != nil {
		p.Failf("values are nested deeper than the limit of %d", maxDepth)
	}
	return p
}

// Decode returns a JSON value that lies inside a place. One that is absent is zero.
func Decode[T any](in Place, text Raw) *T {
	value, at := new(T), in.Enter(text)
	if text != nil {
		at.Check(at.file.call.Work.Spend(len(text) >> 7)) // each level of nesting reads its text again
		at.explain(json.Unmarshal(text, value))
	}
	place(value, at)
	return value
}

// Stream decodes an array's items one at a time, each over the defaults, for a list that
// is too long to keep. An item, and a Raw in it, last only until the next.
func Stream[T any](in Place, list Raw, defaults T) iter.Seq2[Place, *T] {
	return func(yield func(Place, *T) bool) {
		if !list.Is('[') {
			Decode[[]T](in, list) // fails unless it is absent
			return
		}
		d, item := json.NewDecoder(bytes.NewReader(list)), new(T)
		for _, _ = d.Token(); d.More(); { // the syntax is known to be right
			rest := list[d.InputOffset():]
			at := in.At(bytes.TrimLeft(rest, ", \t\n"))
			*item = defaults
			at.explain(d.Decode(item))
			if !yield(at, item) {
				return
			}
		}
	}
}

// Members yields an object's members in the order of their names, as Tiled writes them.
func Members(in Place, object Raw) iter.Seq2[string, Raw] {
	return func(yield func(string, Raw) bool) {
		in.At(object).Check(in.file.call.Work.Spend(bytes.Count(object, []byte(":")) * 4))
		members := *Decode[map[string]Raw](in, object)
		for _, name := range slices.Sorted(maps.Keys(members)) {
			if !yield(name, members[name]) {
				return
			}
		}
	}
}

// explain fails with the line and the cause of an error from decoding the value at p.
func (p Place) explain(err error) {
	if err == nil {
		return
	}
	var bad badValue
	var syntax *json.SyntaxError
	var wrong *json.UnmarshalTypeError
	switch {
	case errors.As(err, &syntax):
		p.offset += max(int(syntax.Offset)-1, 0)
		p.Failf("bad JSON: %v", err)
	case errors.As(err, &wrong):
		p.offset = min(p.offset+int(wrong.Offset), len(p.file.text))
		want := map[reflect.Kind]string{reflect.Slice: "an array", reflect.Struct: "an object", reflect.Map: "an object", reflect.String: "a string", reflect.Bool: "true or false"}
		p.Failf("%.40s is a JSON %.40s; want %s", p.memberName(), wrong.Value, cmp.Or(want[wrong.Type.Kind()], "a number within the limit of 1e+09"))
	case errors.As(err, &bad):
		p = p.At(bad.text)
		bad.name = p.memberName()
		err = bad
	}
	p.Check(err)
}

// memberName returns the last key before a place, in its quotes.
func (p Place) memberName() string {
	before := p.file.text[:p.offset]
	end := bytes.LastIndex(before, []byte(`":`))
	if end < 0 {
		return "the file"
	}
	return string(bytes.ReplaceAll(before[max(bytes.LastIndexByte(before[:end], '"'), 0):end+1], []byte("\n"), nil))
}
