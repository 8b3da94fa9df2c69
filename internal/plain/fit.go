package plain

import (
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// A Change is a part in which a type differs from an old shape.
type Change struct {
	// Path starts with "$", which is the whole value, and has the old names.
	Path string
	// Was and Is describe the part. Was is empty for a new field.
	Was, Is string
	// In and Field name a field that is gone, and Unclaimed are the new fields of
	// that struct.
	In        *Type
	Field     string
	Unclaimed []string
}

// Compare returns the changes for which [Decode] would refuse some value of shape
// old under the renames, and the other changes apart from those renames.
func (t *Type) Compare(old *Shape, renames []Rename) (misfits, harmless []Change) {
	c := comparison{renames: renames, byPath: map[string]*Shape{}, seen: map[pairing]bool{}}
	c.compare("$", old, t)
	return c.misfits, c.harmless
}

type pairing struct {
	old *Shape
	now *Type
}

type comparison struct {
	renames           []Rename
	byPath            map[string]*Shape
	seen              map[pairing]bool
	misfits, harmless []Change
}

func (c *comparison) compare(path string, old *Shape, t *Type) {
	if old == nil {
		old = &Shape{Leaf: "null"}
	}
	if at, ok := strings.CutPrefix(old.Leaf, backReference); ok && c.byPath[at] != nil {
		path, old = at, c.byPath[at]
	}
	if c.seen[pairing{old, t}] {
		return
	}
	c.seen[pairing{old, t}], c.byPath[path] = true, old

	change := Change{Path: path, Was: old.describe(), Is: t.Shape().describe()}
	switch kind, part, length := old.kind(); {
	case kind == reflect.Struct && t.kind == kind:
		c.compareFields(path, old, t)
	case kind == reflect.Map && t.kind == kind:
		c.compare(path+keyPart, old.Parts[keyPart], t.key)
		c.compare(path+valuePart, old.Parts[valuePart], t.elem)
	case part != "" && t.kind == reflect.Slice, kind == reflect.Array && t.kind == kind && t.length >= length:
		c.compare(path+part, old.Parts[part], t.elem)
	case kind != reflect.Invalid || !leafFits(old.Leaf, t.leaf()):
		c.misfits = append(c.misfits, change)
		return
	}
	if change.Was != change.Is {
		c.harmless = append(c.harmless, change)
	}
}

func (c *comparison) compareFields(path string, old *Shape, t *Type) {
	unclaimed, gone := slices.Clone(t.fields), []string(nil)
	for _, saved := range slices.Sorted(maps.Keys(old.Parts)) {
		name, kept := t.renamed(c.renames, saved)
		if i := slices.IndexFunc(unclaimed, func(f field) bool { return f.name == name }); i >= 0 {
			c.compare(join(path, saved), old.Parts[saved], unclaimed[i].typ)
			unclaimed = slices.Delete(unclaimed, i, i+1)
		} else if kept {
			gone = append(gone, saved)
		}
	}
	var names []string
	for _, f := range unclaimed {
		names = append(names, f.name)
		c.harmless = append(c.harmless, Change{Path: join(path, f.name), Is: f.typ.Shape().describe()})
	}
	for _, saved := range gone {
		c.misfits = append(c.misfits, Change{Path: join(path, saved), In: t, Field: saved, Unclaimed: names})
	}
}

// leafFits reports whether every value of the old leaf fits the new one. An int
// counts as 64 bits, and a handle fits only a handle of its kind, or a uint64.
func leafFits(old, now string) bool {
	oldBits, oldSigned := integer(old)
	bits, signed := integer(now)
	switch {
	case old == now, old == "float32" && now == "float64":
		return true
	case old == "entity" || old == "task" || old == "run":
		return now == "uint64"
	case now == "entity" || now == "task" || now == "run":
		return old == "uint64"
	case oldBits == 0 || oldSigned && !signed:
		return false
	}
	return bits > oldBits || bits == oldBits && signed == oldSigned
}

// integer returns no bits for a leaf of another sort.
func integer(leaf string) (bits int, signed bool) {
	rest, unsigned := strings.CutPrefix(leaf, "u")
	width, ok := strings.CutPrefix(rest, "int")
	if !ok {
		return 0, false
	}
	if width == "" {
		return 64, !unsigned
	}
	bits, _ = strconv.Atoi(width)
	return bits, !unsigned
}
