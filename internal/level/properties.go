package level

import (
	"encoding/hex"
	"fmt"
	"image/color"
	"math"
	"slices"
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
	// [Loader.TiledProject], a class has only those that differ from its defaults.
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
	return parseBool(p.Value)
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
	value, ok = parseColor(p.Value, color.NRGBA{})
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

func parseBool(s string) (value, ok bool) {
	b, err := strconv.ParseBool(strings.ToLower(strings.TrimSpace(s)))
	return b, err == nil
}

// overlaid returns ps with the values of over added or put in their place. It changes neither.
func (ps Properties) overlaid(over Properties) Properties {
	if len(ps) == 0 {
		return over
	}
	if len(over) == 0 {
		return ps
	}
	index := make(map[string]int, len(ps))
	for i, p := range ps {
		index[p.Name] = i
	}
	merged := slices.Clone(ps)
	for _, p := range over {
		i, inherited := index[p.Name]
		if !inherited {
			merged = append(merged, p)
			continue
		}
		merged[i] = p
	}
	return merged
}

func (ps Properties) deepLen() int {
	n := len(ps)
	for _, p := range ps {
		n += p.Members.deepLen()
	}
	return n
}

// parseColor reads RRGGBB or AARRGGBB, with or without a '#'.
func parseColor(value string, absent color.NRGBA) (c color.NRGBA, ok bool) {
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
