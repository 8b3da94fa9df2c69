package inspector

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/host/internal/ui"
)

// tabs returns how many of the pages are on show. The last is for a match.
func (n *Inspector) tabs() int {
	if n.Match == nil {
		return len(pages) - 1
	}
	return len(pages)
}

// Rename follows a correction in a match.
func (n *Inspector) Rename(now func(ecs.Entity) ecs.Entity) { n.chosen = now(n.chosen) }

func (n *Inspector) describeMatch(r *rows) {
	const nameWidth = 13
	r.heading("Match")
	n.Match(func(name, value string) {
		if nameWidth+len(value) <= r.columns {
			r.line(ui.Plain, 0, "%-*s%s", nameWidth, name, value)
			return
		}
		r.line(ui.Plain, 0, "%s", name)
		r.paragraph(2, value)
	})
}
