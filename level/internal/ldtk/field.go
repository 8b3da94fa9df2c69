package ldtk

import (
	"bytes"
	"strconv"
	"strings"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/level"
	"github.com/tickwork/tickwork/level/internal/source"
)

type field struct {
	source.Place
	Identifier string     `json:"__identifier"`
	Type       string     `json:"__type"`
	Value      source.Raw `json:"__value"`
}

// fields returns those of an entity or a level that are not null. centre gives the
// middle of a cell of the entity's layer, and is nil for a level.
func (r *reader) fields(in source.Place, list []source.Element[field], centre func(geom.Vec) geom.Vec) (ps level.Properties) {
	for f := range source.All(in, list) {
		if f.Value == nil {
			continue
		}
		p := level.Property{Type: "list"}
		if kind, isList := strings.CutPrefix(f.Type, "Array<"); isList {
			f.Check(r.Items.Spend(bytes.Count(f.Value, []byte(",")))) // before there is a slice of them
			for _, item := range *source.Decode[[]source.Raw](f.Place, f.Value) {
				p.Members = append(p.Members, r.value(f.Place, strings.TrimSuffix(kind, ">"), item, centre))
			}
		} else {
			p = r.value(f.Place, f.Type, f.Value, centre)
		}
		p.Name = f.Identifier
		ps = append(ps, p)
	}
	return ps
}

// value returns a property with no name. For null that is the zero Property.
func (r *reader) value(in source.Place, kind string, v source.Raw, centre func(geom.Vec) geom.Vec) level.Property {
	in.Check(r.Items.Spend(1))
	if v == nil {
		return level.Property{}
	}
	number := func(name, kind string, f float64) level.Property {
		return level.Property{Name: name, Type: kind, Value: strconv.FormatFloat(f, 'f', -1, 64)}
	}
	switch kind {
	case "Int":
		return number("", "int", *source.Decode[float64](in, v))
	case "Float":
		source.Decode[float64](in, v)
		return level.Property{Type: "float", Value: string(v)}
	case "Bool":
		return level.Property{Type: "bool", Value: strconv.FormatBool(*source.Decode[bool](in, v))}
	case "Color":
		return level.Property{Type: "color", Value: *source.Decode[string](in, v)}
	case "FilePath":
		return level.Property{Type: "file", Value: r.file.PathValue(*source.Decode[string](in, v))}
	case "EntityRef":
		return level.Property{Type: "object", Value: source.Decode[struct{ EntityIID string }](in, v).EntityIID}
	case "Point":
		cell := source.Decode[struct{ CX, CY *source.Float }](in, v)
		p := geom.V(float64(source.Need(in, "cx", cell.CX)), float64(source.Need(in, "cy", cell.CY)))
		if centre != nil {
			p = centre(p)
		}
		return level.Property{Type: "point", Members: level.Properties{number("x", "float", p.X), number("y", "float", p.Y)}}
	case "Tile":
		t, p := source.Decode[tileRect](in, v), level.Property{Type: "tile"}
		if set := r.tilesets[t.TilesetUID]; set != nil && set.image != nil {
			p.Value = set.image.Name
		}
		for i, n := range []source.Int{t.X, t.Y, t.W, t.H} {
			p.Members = append(p.Members, number("xywh"[i:i+1], "int", float64(n)))
		}
		return p
	}
	if !v.Is('"') { // of a type that LDtk has added since
		return level.Property{Type: "string", Value: string(v), CustomType: kind}
	}
	_, enum, _ := strings.Cut(kind, ".") // LocalEnum.Name or ExternEnum.Name
	return level.Property{Type: "string", Value: *source.Decode[string](in, v), CustomType: enum}
}
