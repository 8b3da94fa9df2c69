package core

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
