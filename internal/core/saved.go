package core

// SavedDefs returns the declared definitions that hold state, in order of declaration.
func (w *World) SavedDefs() (defs []*Def) {
	for _, entry := range w.declared {
		if entry.def.holdsState() {
			defs = append(defs, entry.def)
		}
	}
	return defs
}

// SavedComponents calls visit for each component of e that is not view-only, in
// order of name.
func (w *World) SavedComponents(e Handle, visit func(d *Def)) {
	if !w.entities.Live(e) {
		return
	}
	var room [16]*Column
	for _, c := range w.columnsOf(e.Index(), room[:0]) {
		if !c.viewOnly() {
			visit(c.def)
		}
	}
}
