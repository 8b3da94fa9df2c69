package level

import (
	"strconv"
	"strings"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/level/internal/jsonscan"
)

// fields returns those of an entity or a level that are not null. centre gives the
// middle of a cell of the entity's layer, and is nil for a level.
func (r *ldtkReader) fields(owner jsonscan.Object, centre func(geom.Vec) geom.Vec) Properties {
	var ps Properties
	for f := range owner.Get("fieldInstances").Objects() {
		kind, v := f.Need("__type").Text(), f.Get("__value")
		v.Name = f.Need("__identifier").Text()
		if v.Kind() == jsonscan.Null {
			continue
		}
		p := Property{Type: "list"}
		if itemKind, isList := strings.CutPrefix(kind, "Array<"); isList {
			for item := range v.Items() {
				p.Members = append(p.Members, r.field(strings.TrimSuffix(itemKind, ">"), item, centre))
			}
		} else {
			p = r.field(kind, v, centre)
		}
		p.Name = v.Name
		ps = append(ps, p)
	}
	return ps
}

// field returns a value with no name. For null that is the zero Property.
func (r *ldtkReader) field(kind string, v jsonscan.Value, centre func(geom.Vec) geom.Vec) Property {
	if !check(v, r.items.spend(1)) || v.Kind() == jsonscan.Null {
		return Property{}
	}
	number := func(name, kind string, f float64) Property {
		return Property{Name: name, Type: kind, Value: strconv.FormatFloat(f, 'f', -1, 64)}
	}
	switch kind {
	case "Int", "Float":
		if v.Kind() != jsonscan.Number {
			v.Want("a number")
		}
		return Property{Type: strings.ToLower(kind), Value: string(v.Raw())}
	case "Bool":
		return Property{Type: "bool", Value: strconv.FormatBool(v.Bool())}
	case "Color":
		return Property{Type: "color", Value: v.Text()}
	case "FilePath":
		return Property{Type: "file", Value: r.files.resolveValue(r.root.File(), v.Text())}
	case "EntityRef":
		return Property{Type: "object", Value: v.Object().Need("entityIid").Text()}
	case "Point":
		o := v.Object()
		p := geom.V(o.Need("cx").Float(), o.Need("cy").Float())
		if centre != nil {
			p = centre(p)
		}
		return Property{Type: "point", Members: Properties{number("x", "float", p.X), number("y", "float", p.Y)}}
	case "Tile":
		o, p := v.Object(), Property{Type: "tile"}
		if set := r.tilesets[o.Get("tilesetUid").Int()]; set != nil && set.image != nil {
			p.Value = set.image.Name
		}
		for _, name := range []string{"x", "y", "w", "h"} {
			p.Members = append(p.Members, number(name, "int", o.Get(name).Float()))
		}
		return p
	}
	if v.Kind() != jsonscan.String { // of a type that LDtk has added since
		return Property{Type: "string", Value: string(v.Raw()), CustomType: kind}
	}
	_, enum, _ := strings.Cut(kind, ".") // LocalEnum.Name or ExternEnum.Name
	return Property{Type: "string", Value: v.Text(), CustomType: enum}
}
