package plain

import "reflect"

// A Rename says that in a version of a game the field Old of the struct In
// became New, or was dropped if New is empty.
type Rename struct {
	Version  int
	In       *Type
	Old, New string
}

// IsStruct reports whether t is a struct.
func (t *Type) IsStruct() bool { return t.kind == reflect.Struct }

// renamed returns today's name for a saved field of t. At most one rename of
// each version applies, so two fields can be swapped.
func (t *Type) renamed(renames []Rename, saved string) (name string, kept bool) {
	name, applied := saved, 0
	for _, r := range renames {
		if r.Old != name || r.Version == applied || !r.In.Same(t) {
			continue
		}
		if r.New == "" {
			return "", false
		}
		name, applied = r.New, r.Version
	}
	return name, true
}
