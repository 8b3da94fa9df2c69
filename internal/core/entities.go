package core

// Alive reports whether e has been spawned and not despawned.
func (w *World) Alive(e Handle) bool { return w.entities.Live(e) }

// Staying reports whether e is alive and its despawn has not begun.
func (w *World) Staying(e Handle) bool {
	return w.entities.Live(e) && (len(w.transitions) == 0 || w.inTransition(e, nil, leaving) < 0)
}

// Population returns the number of entities.
func (w *World) Population() int { return w.population }

// Entities returns the table of entity handles, for reading.
func (w *World) Entities() *Slots { return &w.entities }

// Spawn makes an entity with the given values, then runs its attach hooks.
func (w *World) Spawn(values []Value) Handle {
	a := w.storage.bare
	for i := range values {
		a = w.storage.toggle(a, w.Column(hidden(values[i].def)))
	}
	if len(a.columns) != len(values) {
		panic("ecs: Spawn was given one component twice; pass each once")
	}
	e := w.entities.Take()
	w.population++
	w.edits++
	for i := range values {
		value := *hidden(&values[i])
		c := w.Column(value.def)
		c.mark(e.Index())
		c.typed.assign(c, e.Index(), value)
	}
	w.storage.settle(e.Index(), a)
	if a.hooked || w.hooks.any {
		w.attach(e, a.columns...)
	}
	return e
}

// Despawn runs e's clean-ups and detach hooks, then removes it. It reports
// false if e is gone or already going.
func (w *World) Despawn(e Handle) bool {
	if !w.Staying(e) {
		return false
	}
	index := e.Index()
	if w.storage.of(index).hooked || w.hooks.any || w.held(index) {
		w.dismiss(e)
	}
	for _, c := range w.storage.of(index).columns {
		c.erase(index)
	}
	w.storage.park(index)
	w.entities.Release(index)
	w.population--
	w.edits++
	for _, cursor := range w.cursors[:w.running] {
		cursor.forget(index)
	}
	return true
}

// Add gives e a deep copy of value. It reports false, and changes nothing, if
// e has the component, is gone or is going.
func Add[T any](w *World, d *Def, e Handle, value T) bool {
	c := w.Column(d)
	if !w.Staying(e) || c.has(e.Index()) {
		return false
	}
	c.mark(e.Index())
	store(c, e.Index(), value)
	w.reshape(e.Index(), c)
	if c.hooks.any || w.hooks.any {
		w.attach(e, c)
	} else if c.trackers.any {
		track(c.trackers.stored, e)
	}
	return true
}

// Set is [Add] that replaces a value, in place if no hook could tell.
func Set[T any](w *World, d *Def, e Handle, value T) bool {
	if c := w.Column(d); w.Staying(e) && c.has(e.Index()) && !c.hooks.any && !w.hooks.any {
		return Replace(w, d, e, value)
	}
	w.Remove(d, e)
	return Add(w, d, e, value)
}

// Replace overwrites e's value with a deep copy of another, and runs no hooks.
// It reports false if e lacks the component.
func Replace[T any](w *World, d *Def, e Handle, value T) bool {
	c := w.Column(d)
	if !c.Has(e) {
		return false
	}
	track(c.trackers.dropped, e)
	store(c, e.Index(), value)
	c.noteEdit()
	track(c.trackers.stored, e)
	return true
}

// Remove runs the detach hooks and takes a component from e. It reports false
// if e lacks it or is losing it already.
func (w *World) Remove(d *Def, e Handle) bool {
	c := w.Column(d)
	if !w.Staying(e) || !c.has(e.Index()) {
		return false
	}
	if c.hooks.any || w.hooks.any {
		if w.inTransition(e, c, leaving) >= 0 {
			return false
		}
		w.detach(e, c)
		if !w.entities.Live(e) {
			return true
		}
	}
	c.erase(e.Index())
	w.reshape(e.Index(), c)
	return true
}

// reshape follows a change of column c's bit for an entity.
func (w *World) reshape(index uint32, c *Column) {
	c.noteEdit()
	w.storage.move(index, w.storage.toggle(w.storage.of(index), c))
	for _, cursor := range w.cursors[:w.running] {
		cursor.recheck(index)
	}
}

// Describe calls visit with the name and the printed value of each component
// of e, in order of name.
func (w *World) Describe(e Handle, visit func(name, value string)) {
	if !w.entities.Live(e) {
		return
	}
	for _, c := range w.storage.of(e.Index()).columns {
		visit(c.def.spec.Name, c.typed.describe(c, e.Index()))
	}
}
