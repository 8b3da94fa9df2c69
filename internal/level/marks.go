package level

import (
	"slices"
	"strings"
)

// Marks name things in a level, beyond those that the defaults name. Words match
// in any letter case, and one that a level lacks marks nothing.
type Marks struct {
	// Layers are names of layers or groups, and mark everything in them.
	Layers []string
	// Classes are classes of layers, objects, tiles or tiles' shapes. In LDtk they
	// are entities' identifiers and tags, tiles' tags, and names of IntGrid values
	// and of their groups.
	Classes []string
	// Properties mark a layer, object, tile, tile's shape or tileset that has one set to true.
	Properties []string
	// Values are IntGrid values, by the name of their layer.
	Values map[string][]int
	// Shapes marks every tile that has a shape in Tiled's collision editor.
	Shapes bool
}

// rule is a game's marks together with the default ones.
type rule struct {
	Marks
	words      []string // the default names and classes
	properties []string // the default properties
	valueNames []string // more default names, for IntGrid values
}

func solidRule(m Marks) rule {
	return rule{m, []string{"collision"}, []string{"solid"}, []string{"solid", "wall", "walls"}}
}

func oneWayRule(m Marks) rule {
	words := []string{"oneway", "one_way", "one-way", "one way"}
	return rule{m, words, words, nil}
}

// Is compares a name or class with one that has a meaning here.
func Is(s, word string) bool { return strings.EqualFold(strings.TrimSpace(s), word) }

func among(s string, words []string) bool {
	return s != "" && slices.ContainsFunc(words, func(word string) bool { return Is(s, word) })
}

// find returns the value of a property in any letter case, or "". Of several spellings the last counts.
func (ps Properties) find(name string) string {
	for _, p := range slices.Backward(ps) {
		if Is(p.Name, name) {
			return p.Value
		}
	}
	return ""
}

// anyTrue reports whether a property with one of the names is true.
func (ps Properties) anyTrue(names []string) bool {
	return len(ps) > 0 && slices.ContainsFunc(names, func(name string) bool {
		value, _ := ParseBool(ps.find(name))
		return value
	})
}

func (r *rule) byProperty(ps Properties) bool {
	return ps.anyTrue(r.properties) || ps.anyTrue(r.Properties)
}

func (r *rule) byClass(class string) bool { return among(class, r.words) || among(class, r.Classes) }

func (r *rule) layer(l *Layer) bool {
	return among(l.Name, r.words) || among(l.Name, r.Layers) || r.byClass(l.Class) || r.byProperty(l.Properties)
}

// tile looks at the tileset only for the game's own properties.
func (r *rule) tile(t *Tile) bool {
	return r.byClass(t.Class) || slices.ContainsFunc(t.Tags, r.byClass) || r.byProperty(t.Properties) ||
		t.TilesetProperties.anyTrue(r.Properties) || r.Shapes && len(t.Shapes) > 0
}

// chosen reports whether one of the game's own marks is on a tile's shape.
func (r *rule) chosen(shape *Object) bool {
	return among(shape.Class, r.Classes) || shape.Properties.anyTrue(r.Properties)
}

// object lets an object's own property override that of its tile.
func (r *rule) object(o *Object, tileIsMarked bool) bool {
	return tileIsMarked && !r.byProperty(o.Tile.Properties) || among(o.Name, r.words) ||
		r.byClass(o.Class) || slices.ContainsFunc(o.Tags, r.byClass) || r.byProperty(o.Properties)
}

func (r *rule) value(layer string, v Value) bool {
	for name, numbers := range r.Values {
		if Is(layer, name) && slices.Contains(numbers, v.Number) {
			return true
		}
	}
	return r.byClass(v.Name) || r.byClass(v.Group) || among(v.Name, r.valueNames) || among(v.Group, r.valueNames)
}
