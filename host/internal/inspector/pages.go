package inspector

import (
	"cmp"
	"fmt"
	"image/color"
	"path"
	"strings"

	"github.com/tickwork/tickwork/behaviors/action"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/host/internal/ui"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/runner"
	"github.com/tickwork/tickwork/internal/timers"
)

// A component is one of an entity's, with a pointer to its value.
type component struct {
	name  string
	value any
}

// components returns e's components, or for no entity the resources. The game's own tell more
// than the engine's, so they go first.
func (n *Inspector) components(e ecs.Entity) []component {
	var own, engine []component
	n.values(e, func(name string, value any) {
		if shortName(name) == name {
			own = append(own, component{name, value})
		} else {
			engine = append(engine, component{name, value})
		}
	})
	return append(own, engine...)
}

// nameOf returns the first name among the components, after a space, or else "".
func nameOf(components []component) string {
	for _, c := range components {
		if name := nameIn(c.name, c.value); name != "" {
			return " " + name
		}
	}
	return ""
}

// called returns an entity's handle and its name, if it has one.
func (n *Inspector) called(e ecs.Entity) string {
	if !n.world.Alive(e) {
		return e.String()
	}
	return e.String() + nameOf(n.components(e))
}

// describeFields adds a value, a field to a line. A field that holds a live entity is a link.
// If the value has a place, a click on another field edits it.
func (n *Inspector) describeFields(r *rows, fields []field, at *place) {
	mayEdit := at != nil && n.Editor.MayEdit()
	for _, f := range fields {
		indent := 2 + 2*f.depth
		if n.world.Alive(f.link) {
			r.line(ui.Link, f.link, "%*s%s%s", indent, "", f.label, n.called(f.link))
			continue
		}
		if !mayEdit || !f.editable {
			r.paragraph(indent, f.label+f.text)
			continue
		}
		p, first := place{at.entity, at.name, f.path}, len(r.shown)
		if n.edit != nil && n.edit.same(p) {
			r.line(ui.Accent, 0, "%*s%s%s_", indent, "", f.label, n.edit.text)
			r.line(ui.Dim, 0, "%*swas %s; Enter sets it", indent+2, "", f.text)
			continue
		}
		r.paragraph(indent, cmp.Or(f.label+f.text, `""`))
		for i := first; i < len(r.shown); i++ {
			r.shown[i].press = func() { n.beginEdit(p, f.text, f.isBool) }
		}
	}
}

func (n *Inspector) describeResources(r *rows) {
	r.heading("Resources")
	for _, c := range n.components(ecs.None) {
		if shortName(c.name) == c.name && !r.full() {
			r.line(ui.Plain, 0, "%s", c.name)
			n.describeFields(r, fieldsOf(c.value), &place{name: c.name})
		}
	}
}

func (n *Inspector) describeEntity(r *rows) {
	e := n.chosen
	if !n.world.Alive(e) {
		r.heading("No entity")
		r.paragraph(2, "Right-click one in the game, or click one under World.")
		return
	}
	components := n.components(e)
	r.heading(fmt.Sprint("Entity ", e, nameOf(components)))
	r.line(ui.Dim, 0, "Right-click another, or pick one in World.")
	if n.Editor.MayEdit() {
		r.line(ui.Dim, 0, "Click a value to change it.")
	}
	if name := action.Current(n.world, e); name != "" {
		r.heading("Action")
		r.line(ui.Plain, 0, "%s", shortName(name))
	}
	n.describeScripts(r, "Scripts", e)
	r.heading("Components")
	for _, c := range components {
		r.line(ui.Plain, 0, "%s", shortName(c.name))
		n.describeFields(r, fieldsOf(c.value), &place{entity: e, name: c.name})
	}
}

func (n *Inspector) describeScripts(r *rows, title string, e ecs.Entity) {
	scripts := runner.Of(n.core())
	for i, run := range scripts.AppendRuns(nil, core.Handle(e)) {
		if i == 0 {
			r.heading(title)
		}
		n.describeRun(r, run, "")
	}
}

// describeRun shows a run, then what it has called or each of its branches.
func (n *Inspector) describeRun(r *rows, run core.Handle, prefix string) {
	scripts := runner.Of(n.core())
	info := scripts.Describe(run.Index())
	name, uses := shortName(info.Script), shortName(info.Uses)
	if info.Branch > 0 {
		name = fmt.Sprint("branch ", info.Branch)
	}
	if info.Joins != 0 {
		uses = "the end of " + shortName(scripts.Name(info.Joins))
	}
	r.line(ui.Plain, 0, "%s%s, step %d", prefix, name, info.Step+1)
	step := strings.TrimSpace(info.Op.String() + " " + uses)
	if info.Label != "" {
		step = info.Label + ": " + step
	}
	if ticks, _, ok := timers.Of(n.core()).Left(info.Task); ok {
		step += ", " + n.seconds(ticks) + " left"
	}
	r.line(ui.Good, 0, "  %s", step)
	if info.Branch == 0 {
		n.describeFields(r, fieldsOf(info.Locals), nil)
	}
	for child := info.Child; child != 0 && !r.full(); child = scripts.Sibling(child) {
		n.describeRun(r, child, prefix+"→ ")
	}
}

func (n *Inspector) describeWorld(r *rows) {
	n.describeScripts(r, "Scripts on no entity", 0)
	r.heading(fmt.Sprintf("Entities: %d", n.world.Len()))
	for e := range n.entities {
		if r.full() {
			return
		}
		if r.passOver() {
			continue
		}
		components := n.components(e)
		names := make([]string, len(components))
		for i, c := range components {
			names[i] = shortName(c.name)
		}
		name := nameOf(components)
		if name != "" {
			name += ":"
		}
		r.line(n.inkOf(e), e, "%-6v%s %s", e, name, strings.Join(names, " "))
	}
}

func (n *Inspector) describeKinds(r *rows) {
	archetypes := n.core().Archetypes()
	r.heading(fmt.Sprintf("Archetypes: %d, fullest first", len(archetypes)))
	for _, a := range archetypes {
		if r.full() {
			return
		}
		r.line(ui.Plain, 0, "Entities: %d", a.Entities)
		r.paragraph(2, strings.ReplaceAll(strings.Join(a.Components, " "), "tickwork.", ""))
	}
}

func (n *Inspector) describeTimers(r *rows) {
	tasks := timers.Of(n.core())
	r.heading(fmt.Sprintf("Timers: %d, soonest first", tasks.Count()))
	for task := range tasks.All() {
		if r.full() {
			return
		}
		if r.passOver() {
			continue
		}
		what, target := shortName(task.Event), ecs.Entity(task.Target)
		switch {
		case task.Closure != "":
			what = "func at " + path.Base(task.Closure)
		case task.Event == "":
			run := runner.Of(n.core()).Describe(task.Run)
			what, target = "wake "+shortName(run.Script), ecs.Entity(run.Entity)
		}
		if task.Repeats {
			what += ", repeats"
		}
		if task.Paused {
			what += ", paused"
		}
		r.line(n.inkOf(target), target, "%8s %-6v %s", n.seconds(task.TicksLeft), n.called(target), what)
	}
}

func (n *Inspector) inkOf(e ecs.Entity) color.NRGBA {
	if e != ecs.None && e == n.chosen {
		return ui.Good
	}
	return ui.Plain
}

func (n *Inspector) seconds(ticks int64) string {
	return fmt.Sprintf("%.2f s", float64(ticks)*n.world.Delta())
}
