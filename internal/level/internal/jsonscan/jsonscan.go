// Package jsonscan reads JSON values that know their file and line. It builds no
// tree: a value is a piece of the text, which is scanned when it is asked for.
//
// A value that is absent or null reads as zero. One of the wrong type does too,
// and the first such fault in a file is kept for Err.
package jsonscan

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strconv"
	"unicode/utf8"
)

const (
	maxMembers = 1 << 17 // of one object
	maxNumber  = 1e9
)

// Kind is the type of a value.
type Kind uint8

// The kinds. Null is also that of an absent value.
const (
	Null Kind = iota
	Bool
	Number
	String
	Array
	Map
)

// Value is a piece of valid JSON.
type Value struct {
	// Name is its key or, for an item, that of its array.
	Name string
	Line int

	text []byte
	file *file
}

type file struct {
	name string
	err  error
}

// Object is a value with its members.
type Object struct {
	Value
	Members []Value
}

// Parse checks text and returns the object that it holds.
func Parse(name string, text []byte) (Object, error) {
	fail := func(offset int, cause string) (Object, error) {
		return Object{}, fmt.Errorf("%s:%d: bad JSON: %s", name, 1+bytes.Count(text[:offset], []byte("\n")), cause)
	}
	if !utf8.Valid(text) {
		offset := 0
		for line := range bytes.Lines(text) {
			if !utf8.Valid(line) {
				break
			}
			offset += len(line)
		}
		return fail(offset, "the text is not UTF-8; save it in that encoding")
	}
	if !json.Valid(text) {
		err := json.Unmarshal(text, new(struct{}))
		var offset int64
		if syntax := (*json.SyntaxError)(nil); errors.As(err, &syntax) {
			offset = max(syntax.Offset-1, 0)
		}
		return fail(int(offset), err.Error())
	}
	s := scanner{text, 1, &file{name: name}}
	root := s.next("the file").Object()
	return root, root.Err()
}

// Kind returns the value's type.
func (v Value) Kind() Kind {
	if len(v.text) == 0 {
		return Null
	}
	switch v.text[0] {
	case 'n':
		return Null
	case 't', 'f':
		return Bool
	case '"':
		return String
	case '[':
		return Array
	case '{':
		return Map
	}
	return Number
}

// File returns the name of the value's file.
func (v Value) File() string { return v.file.name }

// Raw returns the value as it is written.
func (v Value) Raw() []byte { return v.text }

// Err returns the first fault that was found anywhere in the value's file.
func (v Value) Err() error { return v.file.err }

// Fail notes a fault that has its place already, unless there was an earlier one.
func (v Value) Fail(err error) {
	if v.file.err == nil {
		v.file.err = err
	}
}

// Failf notes a fault at the value, unless there was an earlier one.
func (v Value) Failf(format string, args ...any) {
	v.Fail(fmt.Errorf("%s:%d: %w", v.file.name, v.Line, fmt.Errorf(format, args...)))
}

// Want notes that the value is not what it should be.
func (v Value) Want(what string) {
	v.Failf("%.40q is %.40q; want %s", v.Name, v.text, what)
}

func (v Value) is(kind Kind, what string) bool {
	if v.Kind() != kind && v.Kind() != Null {
		v.Want(what)
	}
	return v.Kind() == kind
}

// Bool returns a boolean.
func (v Value) Bool() bool { return v.is(Bool, "true or false") && v.text[0] == 't' }

// Text returns a string.
func (v Value) Text() string {
	if !v.is(String, "a string") {
		return ""
	}
	if bytes.IndexByte(v.text, '\\') < 0 {
		return string(v.text[1 : len(v.text)-1])
	}
	var s string
	_ = json.Unmarshal(v.text, &s) // it is a valid string
	return s
}

// Float returns a number, which must be within 1e9 of zero.
func (v Value) Float() float64 {
	if !v.is(Number, "a number") {
		return 0
	}
	if len(v.text) == 1 { // as most of a grid is
		return float64(v.text[0] - '0')
	}
	f, err := strconv.ParseFloat(string(v.text), 64)
	if err != nil || math.Abs(f) > maxNumber {
		v.Want("a number within 1e+09 of zero")
		return 0
	}
	return f
}

// Int is Float for a whole number.
func (v Value) Int() int {
	f := v.Float()
	if f != math.Trunc(f) {
		v.Want("a whole number")
	}
	return int(f)
}

// Items yields an array's values. It stops once the file has a fault.
func (v Value) Items() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if !v.is(Array, "an array") {
			return
		}
		for s := (scanner{v.text[1:], v.Line, v.file}); s.more() && v.Err() == nil; {
			if !yield(s.next(v.Name)) {
				return
			}
		}
	}
}

// Objects is Items for an array of objects.
func (v Value) Objects() iter.Seq[Object] {
	return func(yield func(Object) bool) {
		for item := range v.Items() {
			if !yield(item.Object()) {
				return
			}
		}
	}
}

// Object returns an object.
func (v Value) Object() Object { return v.ObjectIn(make([]Value, 0, 8)) }

// ObjectIn is Object, with the members written over those of an earlier object.
func (v Value) ObjectIn(members []Value) Object {
	o := Object{Value: v, Members: members[:0]}
	if !v.is(Map, "an object") {
		return o
	}
	for s := (scanner{v.text[1:], v.Line, v.file}); s.more(); {
		if len(o.Members) == maxMembers {
			v.Want(fmt.Sprintf("at most %d members", maxMembers))
			break
		}
		name := s.next("").Text()
		o.Members = append(o.Members, s.next(name))
	}
	return o
}

// Get returns the last member with a name, or else a Null value.
func (o Object) Get(name string) Value {
	for _, m := range slices.Backward(o.Members) {
		if m.Name == name {
			return m
		}
	}
	return Value{Name: name, Line: o.Line, file: o.file}
}

// Has reports whether the object has a member that is not null.
func (o Object) Has(name string) bool { return o.Get(name).Kind() != Null }

// Need is Get for a member that must be there.
func (o Object) Need(name string) Value {
	v := o.Get(name)
	if v.Kind() == Null {
		v.Failf("%q is missing", name)
	}
	return v
}
