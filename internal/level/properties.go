package level

import (
	"encoding/hex"
	"fmt"
	"image/color"
	"math"
	"strconv"
	"strings"

	"github.com/tickwork/tickwork/geom"
)

// Properties are Tiled's custom properties or LDtk's fields, in the order of the file, inherited ones first.
type Properties []Property

// Property is a named value.
type Property struct {
	Name string
	// Type is "string", "bool", "int", "float", "color", "file", "object", "class" or "list".
	// LDtk adds "point", whose members x and y are the centre of its cell, and "tile",
	// whose Value is an image and whose members x, y, w and h are pixels of it.
	Type string
	// Value is as the file has it, except that a file's path is resolved like [Image.Name].
	Value string
	// Members are the fields of a class or the items of a list. Without
	// Loader.TiledProject, a class has only those that differ from its defaults.
	Members Properties
	// CustomType is the name of the property's enum or class, if it has one.
	CustomType string
}

// String returns all the fields in braces, for debugging. For the value, see [Properties.Text].
func (p Property) String() string {
	if p.CustomType == "" {
		return fmt.Sprintf("{%s %s %s %v}", p.Name, p.Type, p.Value, p.Members)
	}
	return fmt.Sprintf("{%s %s %s %v %s}", p.Name, p.Type, p.Value, p.Members, p.CustomType)
}

// Get returns the property with exactly this name, if there is one.
func (ps Properties) Get(name string) (Property, bool) {
	for _, p := range ps {
		if p.Name == name {
			return p, true
		}
	}
	return Property{}, false
}

// Bool returns a property's value, and whether it is there and is true or false.
func (ps Properties) Bool(name string) (value, ok bool) {
	p, _ := ps.Get(name)
	return ParseBool(p.Value)
}

// Int returns a property's value, and whether it is there and is a whole
// number of 32 bits, as Tiled's are.
func (ps Properties) Int(name string) (value int, ok bool) {
	p, _ := ps.Get(name)
	n, err := strconv.ParseInt(strings.TrimSpace(p.Value), 10, 32)
	if err != nil {
		return 0, false
	}
	return int(n), true
}

// Float returns a property's value, and whether it is there and is a finite number.
func (ps Properties) Float(name string) (value float64, ok bool) {
	p, _ := ps.Get(name)
	f, err := strconv.ParseFloat(strings.TrimSpace(p.Value), 64)
	if err != nil || math.IsNaN(f) || math.IsInf(f, 0) {
		return 0, false
	}
	return f, true
}

// Text returns a property's [Property.Value], such as a string or an enum's, and
// whether it is there.
func (ps Properties) Text(name string) (value string, ok bool) {
	p, ok := ps.Get(name)
	return p.Value, ok
}

// Color returns a property's value, and whether it is there and is a colour:
// #RRGGBB or #AARRGGBB.
func (ps Properties) Color(name string) (value color.NRGBA, ok bool) {
	p, _ := ps.Get(name)
	value, ok = ParseColor(p.Value, color.NRGBA{})
	return value, ok && strings.TrimSpace(p.Value) != ""
}

// Point returns a property's members x and y, and whether it has both, as an LDtk
// point does.
func (ps Properties) Point(name string) (value geom.Vec, ok bool) {
	p, _ := ps.Get(name)
	x, hasX := p.Members.Float("x")
	y, hasY := p.Members.Float("y")
	if !hasX || !hasY {
		return geom.Vec{}, false
	}
	return geom.V(x, y), true
}

// ParseBool reads true or false, or 1 or 0, in any letter case.
func ParseBool(s string) (value, ok bool) {
	b, err := strconv.ParseBool(strings.ToLower(strings.TrimSpace(s)))
	return b, err == nil
}

// ParseColor reads RRGGBB or AARRGGBB, with or without a '#'.
func ParseColor(value string, absent color.NRGBA) (c color.NRGBA, ok bool) {
	value = strings.TrimSpace(value)
	b, err := hex.DecodeString(strings.TrimPrefix(value, "#"))
	switch {
	case err == nil && len(b) == 3:
		return color.NRGBA{R: b[0], G: b[1], B: b[2], A: 255}, true
	case err == nil && len(b) == 4:
		return color.NRGBA{R: b[1], G: b[2], B: b[3], A: b[0]}, true
	}
	return absent, value == ""
}
