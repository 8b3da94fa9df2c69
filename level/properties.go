package level

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/lafriks/go-tiled"

	"github.com/tickwork/tickwork/level/internal/xmltree"
)

// Properties are Tiled's custom properties in the order of the file, inherited ones first.
type Properties []Property

// Property is a named value.
type Property struct {
	Name string
	// Type is "string", "bool", "int", "float", "color", "file", "object", "class" or "list".
	Type string
	// Value is as the file has it, except that a file's path is resolved like [Image.Name].
	Value string
	// Members are the fields of a class that differ from its defaults, or the items of a list.
	Members Properties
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

func parseBool(s string) (value, ok bool) {
	b, err := strconv.ParseBool(strings.ToLower(strings.TrimSpace(s)))
	return b, err == nil
}

// is compares a name or class with one that has a meaning here.
func is(s, word string) bool { return strings.EqualFold(strings.TrimSpace(s), word) }

// solid reports whether the property "solid" is true. Of several spellings the last counts.
func (ps Properties) solid() bool {
	solid := false
	for _, p := range ps {
		if is(p.Name, "solid") {
			solid, _ = parseBool(p.Value)
		}
	}
	return solid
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
		if p.Type == "class" && ps[i].Type == "class" {
			p.Members = ps[i].Members.overlaid(p.Members)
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

// properties returns the inherited properties overlaid with those of the element owner.
func (r *tmxReader) properties(owner *xmltree.Node, inherited Properties) (Properties, error) {
	var own Properties
	for list := range owner.All("properties") {
		for n := range list.All("property") {
			p, err := r.property(n)
			if err != nil {
				return nil, err
			}
			if _, ok := parseBool(p.Value); !ok && is(p.Name, "solid") && owner.Name != "property" {
				return nil, n.Errorf(`property "solid" is %.40q; in Tiled, make it a bool`, p.Value)
			}
			own = append(own, p)
		}
	}
	if err := r.spend(owner, copyCost*inherited.deepLen()); err != nil {
		return nil, err
	}
	return inherited.overlaid(own), nil
}

func (r *tmxReader) property(n *xmltree.Node) (Property, error) {
	var attrs tiled.Property
	if err := n.Decode(&attrs); err != nil {
		return Property{}, err
	}
	p := Property{Name: attrs.Name, Type: attrs.Type, Value: attrs.Value}
	valid := true
	var err error
	switch one := (Properties{p}); p.Type {
	case "", "string":
		p.Type = "string"
		if !n.Has("value") {
			p.Value = string(n.Text) // a string of several lines
		}
	case "bool":
		_, valid = one.Bool(p.Name)
	case "int", "object":
		_, valid = one.Int(p.Name)
	case "float":
		_, valid = one.Float(p.Name)
	case "file":
		if p.Value != "" {
			p.Value = r.files.resolve(n.File, p.Value)
		}
	case "class":
		p.Members, err = r.properties(n, nil)
	case "list":
		for item := range n.All("item") {
			member, err := r.property(item)
			if err != nil {
				return p, err
			}
			p.Members = append(p.Members, member)
		}
	}
	if !valid {
		return p, n.Errorf("property %.40q is %.40q, which is not a valid %s", p.Name, p.Value, p.Type)
	}
	return p, err
}
