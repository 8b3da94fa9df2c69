package host

import (
	"fmt"
	"image/color"
	"path"
	"reflect"
	"regexp"
	"strings"

	"github.com/tickwork/tickwork/behaviors/action"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/runner"
	"github.com/tickwork/tickwork/internal/timers"
)

// A row is one line of a page. A click on it chooses link.
type row struct {
	text string
	ink  color.NRGBA
	link ecs.Entity
}

// rows keeps the lines of a page that are scrolled into view.
type rows struct {
	columns, skip, fit int
	count              int
	shown              []row
}

// full reports whether the page goes on below the view, so that a long list can stop.
func (r *rows) full() bool { return r.count > r.skip+r.fit }

// passOver counts one line without making it, if it is above the view.
func (r *rows) passOver() bool {
	if r.count >= r.skip {
		return false
	}
	r.count++
	return true
}

// line adds one line, cut to the width.
func (r *rows) line(ink color.NRGBA, link ecs.Entity, format string, args ...any) {
	r.count++
	if r.count <= r.skip || r.full() {
		return
	}
	text := strings.ReplaceAll(fmt.Sprintf(format, args...), "\n", " ")
	if letters := []rune(text); len(letters) > r.columns {
		text = string(letters[:r.columns-1]) + "…"
	}
	r.shown = append(r.shown, row{text, ink, link})
}

func (r *rows) heading(title string) {
	if r.count > 0 {
		r.line(toolDim, 0, "")
	}
	r.line(toolAccent, 0, "%s", title)
}

// value adds an indented value on as many lines as it takes.
func (r *rows) value(text string) {
	width := r.columns - 2
	for rest := []rune(strings.TrimSpace(text)); len(rest) > 0 && !r.full(); {
		end := min(len(rest), width)
		for i := end - 1; len(rest) > width && i > width/2; i-- {
			if rest[i] == ' ' {
				end = i + 1
				break
			}
		}
		r.line(toolDim, 0, "  %s", string(rest[:end]))
		rest = rest[end:]
	}
}

var longFraction = regexp.MustCompile(`(\d\.\d{3})\d+`)

// fields drops the outer braces of a printed struct, and digits that no one reads.
func fields(printed string) string {
	if strings.HasPrefix(printed, "{") && strings.HasSuffix(printed, "}") {
		printed = printed[1 : len(printed)-1]
	}
	return longFraction.ReplaceAllString(printed, "$1")
}

func printed(pointer any) string {
	return fields(fmt.Sprintf("%+v", reflect.Indirect(reflect.ValueOf(pointer))))
}

func (n *inspector) describe(r *rows) {
	switch n.page {
	case entityPage:
		n.describeEntity(r)
	case worldPage:
		n.describeWorld(r)
	case timersPage:
		n.describeTimers(r)
	case eventsPage:
		n.trace.describe(r, n.chosen)
	case systemsPage:
		n.profile.describe(r)
	}
}

func (n *inspector) describeEntity(r *rows) {
	e := n.chosen
	if !n.world.Alive(e) {
		r.heading("No entity")
		r.value("Right-click one in the game, or click one under World.")
		return
	}
	r.heading(fmt.Sprint("Entity ", e))
	r.line(toolDim, 0, "Right-click another, or pick one in World.")
	if name := action.Current(n.world, e); name != "" {
		r.heading("Action")
		r.line(toolText, 0, "%s", shortName(name))
	}
	n.describeScripts(r, "Scripts", e)
	r.heading("Components")
	n.core().Describe(core.Handle(e), func(name, value string) {
		r.line(toolText, 0, "%s", shortName(name))
		r.value(fields(value))
	})
}

func (n *inspector) describeScripts(r *rows, title string, e ecs.Entity) {
	scripts := runner.Of(n.core())
	for i, run := range scripts.AppendRuns(nil, core.Handle(e)) {
		if i == 0 {
			r.heading(title)
		}
		for called := ""; scripts.Name(run) != "" && !r.full(); called = "→ " {
			info := scripts.Describe(run.Index())
			r.line(toolText, 0, "%s%s, step %d", called, shortName(info.Script), info.Step+1)
			step := strings.TrimSpace(info.Op.String() + " " + shortName(info.Uses))
			if info.Label != "" {
				step = info.Label + ": " + step
			}
			if ticks, _, ok := timers.Of(n.core()).Left(info.Task); ok {
				step += ", " + n.seconds(ticks) + " left"
			}
			r.line(toolGood, 0, "  %s", step)
			r.value(printed(info.Locals))
			run = info.Child
		}
	}
}

func (n *inspector) describeWorld(r *rows) {
	n.describeScripts(r, "Scripts on no entity", 0)
	r.heading(fmt.Sprintf("Entities: %d", n.world.Len()))
	for e := range n.entities {
		if r.full() {
			return
		}
		if r.passOver() {
			continue
		}
		// The game's own components tell more than the engine's, so they go first.
		var own, engine []string
		n.core().Describe(core.Handle(e), func(name, _ string) {
			if short := shortName(name); short == name {
				own = append(own, name)
			} else {
				engine = append(engine, short)
			}
		})
		r.line(n.inkOf(e), e, "%-6v %s", e, strings.Join(append(own, engine...), " "))
	}
}

func (n *inspector) describeTimers(r *rows) {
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
		r.line(n.inkOf(target), target, "%8s %-6v %s", n.seconds(task.TicksLeft), target, what)
	}
}

func (n *inspector) inkOf(e ecs.Entity) color.NRGBA { return inkOf(e, n.chosen) }

func inkOf(e, chosen ecs.Entity) color.NRGBA {
	if e != ecs.None && e == chosen {
		return toolGood
	}
	return toolText
}

func (n *inspector) seconds(ticks int64) string {
	return fmt.Sprintf("%.2f s", float64(ticks)*n.world.Delta())
}
