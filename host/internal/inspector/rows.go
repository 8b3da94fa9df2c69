package inspector

import (
	"fmt"
	"image/color"
	"strings"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/host/internal/ui"
)

// A row is one line of a page. A click on it chooses link, or calls press.
type row struct {
	text  string
	ink   color.NRGBA
	link  ecs.Entity
	press func()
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
	r.shown = append(r.shown, row{text: text, ink: ink, link: link})
}

func (r *rows) heading(title string) {
	if r.count > 0 {
		r.line(ui.Dim, 0, "")
	}
	r.line(ui.Accent, 0, "%s", title)
}

// paragraph adds indented text on as many lines as it takes.
func (r *rows) paragraph(indent int, text string) {
	indent = min(indent, r.columns/2)
	width := r.columns - indent
	for rest := []rune(text); len(rest) > 0 && !r.full(); {
		end := min(len(rest), width)
		for i := end - 1; len(rest) > width && i > width/2; i-- {
			if rest[i] == ' ' {
				end = i + 1
				break
			}
		}
		r.line(ui.Dim, 0, "%*s%s", indent, "", string(rest[:end]))
		rest = rest[end:]
	}
}
