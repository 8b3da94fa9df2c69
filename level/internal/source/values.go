package source

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/tickwork/tickwork/internal/level"
)

// These decode from XML and JSON alike. In JSON they may stand in quotes, and a
// whole number may end in ".0", as scripts and old editors write them.
type (
	// Float is a number within [level.MaxCoordinate] of zero.
	Float float64
	// Int is a whole Float.
	Int int
	// ID is a whole number of 32 bits with no sign.
	ID uint32
	// Bool is true or false, or 1 or 0.
	Bool bool
)

func (v *Float) UnmarshalXMLAttr(a xml.Attr) error { return fromXML(a, v.parse) }
func (v *Int) UnmarshalXMLAttr(a xml.Attr) error   { return fromXML(a, v.parse) }
func (v *ID) UnmarshalXMLAttr(a xml.Attr) error    { return fromXML(a, v.parse) }
func (v *Bool) UnmarshalXMLAttr(a xml.Attr) error  { return fromXML(a, v.parse) }

func (v *Float) UnmarshalJSON(text []byte) error { return fromJSON(text, v.parse) }
func (v *Int) UnmarshalJSON(text []byte) error   { return fromJSON(text, v.parse) }
func (v *ID) UnmarshalJSON(text []byte) error    { return fromJSON(text, v.parse) }
func (v *Bool) UnmarshalJSON(text []byte) error  { return fromJSON(text, v.parse) }

// A parser returns what it wanted in place of a bad text, and otherwise "".
type parser func(text string) (want string)

func (v *Float) parse(text string) string {
	f, err := strconv.ParseFloat(text, 64)
	*v = Float(f)
	return unless(err == nil && math.Abs(f) <= level.MaxCoordinate, "a number such as 1.5, within the limit of 1e+09")
}

func (v *Int) parse(text string) string {
	var f Float
	ok := f.parse(text) == ""
	*v = Int(f)
	return unless(ok && Float(*v) == f, "a whole number within the limit of 1e+09")
}

func (v *ID) parse(text string) string {
	f, err := strconv.ParseFloat(text, 64)
	*v = ID(f)
	return unless(err == nil && float64(*v) == f, "a whole number from 0")
}

func (v *Bool) parse(text string) string {
	b, err := strconv.ParseBool(text)
	*v = Bool(b)
	return unless(err == nil, "0 or 1, or true or false")
}

func unless(ok bool, want string) string {
	if ok {
		return ""
	}
	return want
}

// badValue is a value of the wrong form. In XML it has a name, and in JSON its place gives that.
type badValue struct {
	name string
	text Raw
	want string
}

func (e badValue) Error() string {
	return fmt.Sprintf("%.40s is %.40q; want %s", e.name, e.text, e.want)
}

func fromXML(a xml.Attr, parse parser) error {
	if want := parse(strings.TrimSpace(a.Value)); want != "" && a.Value != "" {
		return badValue{a.Name.Local, Raw(a.Value), want}
	}
	return nil
}

func fromJSON(text []byte, parse parser) error {
	if want := parse(strings.Trim(string(text), `" `)); want != "" && string(text) != "null" {
		return badValue{text: bytes.Trim(text, `"`), want: want}
	}
	return nil
}

// Or returns the first of the values that the file has, or else absent.
func Or[T any](absent T, values ...*T) T {
	for _, v := range values {
		if v != nil {
			return *v
		}
	}
	return absent
}

// Need returns a value that the file must have.
func Need[T any](at Place, name string, value *T) T {
	if value == nil {
		at.Failf("%q is missing", name)
	}
	return *value
}
