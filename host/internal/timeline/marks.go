package timeline

import (
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host/internal/ui"
)

// Marks are the ends of a loop, which only "tickwork dev" offers.
type Marks struct {
	Ticks []int64 // none, the one that is marked so far, or both in order
	Press func()
}

func (m *Marks) looping() bool { return m != nil && len(m.Ticks) == 2 }

func (m *Marks) drawButton(s ui.Surface, area geom.Rect) {
	ui.Button(s, area, [...]string{"Loop", "To here", "Leave"}[len(m.Ticks)], len(m.Ticks) > 0, m.Press)
}

// draw flags the marks on a bar that spans from first to last.
func (m *Marks) draw(s ui.Surface, bar geom.Rect, first, last int64) {
	for _, tick := range m.Ticks {
		x := bar.Min.X + bar.Size().X*float64(min(max(tick, first), last)-first)/float64(max(last-first, 1))
		s.Fill(geom.R(x-1, bar.Min.Y-14, x+1, bar.Max.Y+14), ui.Good)
	}
}

// shownSpan is what the bar stands for: in a loop, all of that.
func (t *Timeline) shownSpan() (first, now, last int64) {
	if first, now, last = t.span(); t.Marks.looping() {
		first, last = t.Marks.Ticks[0], t.Marks.Ticks[1]
	}
	return first, now, last
}
