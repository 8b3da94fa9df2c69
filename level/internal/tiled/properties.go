package tiled

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/tickwork/tickwork/internal/level"
	"github.com/tickwork/tickwork/level/internal/source"
)

// withProperties is for whatever has some. JSON has a list or, as before Tiled 1.2,
// an object of values beside one of their types.
type withProperties struct {
	List          []source.Element[property] `xml:"properties>property" json:"-"`
	Properties    source.Raw                 `xml:"-"`
	PropertyTypes source.Raw                 `xml:"-"`
}

type property struct {
	source.Place
	Name         string                     `xml:"name,attr"`
	Type         string                     `xml:"type,attr"`
	PropertyType string                     `xml:"propertytype,attr"`
	Value        source.Raw                 `xml:"-"`
	Attribute    *string                    `xml:"value,attr" json:"-"`
	Lines        string                     `xml:",chardata" json:"-"`
	Members      []source.Element[property] `xml:"properties>property" json:"-"`
	Items        []source.Element[property] `xml:"item" json:"-"`
}

func (w *withProperties) all(in source.Place) []*property {
	if !w.Properties.Is('{') {
		return slices.Collect(source.All(in.At(w.Properties), append(w.List, *source.Decode[[]source.Element[property]](in, w.Properties)...)))
	}
	var all []*property
	types := *source.Decode[map[string]string](in, w.PropertyTypes)
	for name, value := range source.Members(in, w.Properties) {
		all = append(all, &property{Place: in.Enter(value), Name: name, Type: types[name], Value: value})
	}
	return all
}

// properties returns the own ones of a map, layer, object, tileset or tile.
func (r *reader) properties(in source.Place, w *withProperties) (own level.Properties) {
	if w.List == nil && w.Properties == nil {
		return nil
	}
	for _, n := range w.all(in) {
		p := r.property(n, level.Property{})
		if _, ok := level.ParseBool(p.Value); !ok && level.Is(p.Name, "solid") {
			n.Failf(`property "solid" is %.40q; in Tiled, make it a bool`, p.Value)
		}
		own = append(own, p)
	}
	return own
}

// text returns the value as XML has it and, in JSON, the type that it suggests.
func (n *property) text() (value, guess string) {
	switch v := n.Value; {
	case n.IsXML():
		return source.Or(n.Lines, n.Attribute), ""
	case v.Is('['):
		return "", "list"
	case v.Is('{'):
		return "", "class"
	case v.Is('t') || v.Is('f'):
		return string(v), "bool"
	case v == nil || v.Is('"'):
		return *source.Decode[string](n.Place, v), "string"
	}
	if f, err := strconv.ParseFloat(string(n.Value), 64); err == nil && f == float64(int32(f)) {
		return strconv.FormatFloat(f, 'f', -1, 64), "int" // without any ".0"
	}
	return string(n.Value), "float"
}

// property reads a value that replaces the default base, which may be zero. That has
// the type which JSON leaves out for the members of a class.
func (r *reader) property(n *property, base level.Property) level.Property {
	n.Check(r.Items.Spend(1))
	value, guess := n.text()
	p := level.Property{Name: n.Name, Type: n.Type, Value: value, CustomType: n.PropertyType}
	if p.Type == "" && guess != "" {
		p.Type, p.CustomType = cmp.Or(base.Type, guess), base.CustomType
	}
	if (guess == "list" || guess == "class") && p.Type != guess {
		n.Failf("property %.40q is a %s; want a value of type %.40q", p.Name, guess, p.Type)
	}
	valid := true
	switch one := (level.Properties{p}); p.Type {
	case "":
		p.Type = "string"
	case "bool":
		_, valid = one.Bool(p.Name)
	case "int", "object":
		_, valid = one.Int(p.Name)
	case "float":
		_, valid = one.Float(p.Name)
	case "file":
		p.Value = n.PathValue(p.Value)
	case "class":
		p.Value, p.Members = "", r.members(n, p.CustomType, base)
	case "list":
		p.Value = ""
		for item := range source.All(n.Enter(n.Value), append(n.Items, *source.Decode[[]source.Element[property]](n.Place, n.Value)...)) {
			p.Members = append(p.Members, r.property(item, level.Property{}))
		}
	}
	if !valid {
		n.Failf("property %.40q is %.40q, which is not a valid %.40s", p.Name, p.Value, p.Type)
	}
	return p
}

// members returns those of a property of a class, over the class's defaults or,
// where it is itself a member, over those that the outer class gives it.
func (r *reader) members(n *property, class string, base level.Property) level.Properties {
	defaults := r.inherit(n.Place, class, nil, nil)
	if base.CustomType == class && len(base.Members) > 0 {
		defaults = base.Members
	}
	byName := make(map[string]level.Property, len(defaults))
	for _, p := range defaults {
		byName[p.Name] = p
	}
	var own level.Properties
	for _, member := range (&withProperties{List: n.Members, Properties: n.Value}).all(n.Place) {
		own = append(own, r.property(member, byName[member.Name]))
	}
	return overlaid(defaults, own)
}

// overlaid returns ps with the values of over added or put in their place. It changes neither.
func overlaid(ps, over level.Properties) level.Properties {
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
		if i, inherited := index[p.Name]; inherited {
			merged[i] = p
		} else {
			merged = append(merged, p)
		}
	}
	return merged
}

func deepLen(ps level.Properties) int {
	n := len(ps)
	for _, p := range ps {
		n += deepLen(p.Members)
	}
	return n
}
