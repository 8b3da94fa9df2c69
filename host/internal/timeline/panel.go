//go:build !tickwork_release

package timeline

import (
	"fmt"
	"math"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host/internal/ui"
)

const rowHeight = ui.FingerSize + 4

// Height returns the panel's height. On a narrow screen the bar has a row of its own.
func Height(width float64) float64 {
	if width < 640 {
		return 2 * rowHeight
	}
	return rowHeight
}

// Drag follows the pointer from a press on the bar to its release.
func (t *Timeline) Drag(p ui.Pointer) {
	if !t.dragging {
		return
	}
	t.dragging = p.Down
	first, _, last := t.shownSpan()
	part := min(max((p.At.X-t.bar.Min.X)/t.bar.Size().X, 0), 1)
	t.seek(first + int64(math.Round(part*float64(last-first))))
}

// Draw draws the panel in an area that is Height high. One of its buttons calls onClose.
func (t *Timeline) Draw(s ui.Surface, area geom.Rect, onClose func()) {
	ui.Panel(s, area, ui.Back)
	s.Fill(geom.R(area.Min.X, area.Min.Y, area.Max.X, area.Min.Y+1), ui.Raised)
	x, middle := area.Min.X+8, area.Min.Y+rowHeight/2
	next := func(width float64) geom.Rect {
		x += width + 4
		return geom.R(x-width-4, middle-ui.FingerSize/2, x-4, middle+ui.FingerSize/2)
	}
	label := "Pause"
	if t.loop.Paused() {
		label = "Play"
	}
	ui.Button(s, next(52), label, t.loop.Paused(), t.TogglePause)
	ui.Button(s, next(ui.FingerSize), "Back", false, t.stepBack)
	ui.Button(s, next(ui.FingerSize), "Step", false, t.Step)
	ui.Button(s, next(ui.FingerSize), "−", false, t.Slower)
	ui.Button(s, next(48), fmt.Sprintf("%g×", t.loop.Speed()), t.loop.Speed() != 1, func() { t.loop.SetSpeed(1) })
	ui.Button(s, next(ui.FingerSize), "+", false, t.Faster)

	if area.Size().Y > rowHeight {
		x, middle = area.Min.X, middle+rowHeight
	}
	if t.Marks != nil {
		t.Marks.drawButton(s, next(56))
	}
	s.Text(t.caption(), geom.V(area.Max.X-176, middle-14), ui.Style{Mono: true, Size: 11, Ink: ui.Dim})
	t.drawBar(s, geom.R(x+14, middle-3, area.Max.X-194, middle+3))
	x = area.Max.X - 8 - ui.FingerSize
	ui.Button(s, next(ui.FingerSize), "Hide", false, onClose)
	problem := t.problem
	if problem == nil && t.playback == nil {
		problem = t.history.Err()
	}
	if problem != nil {
		style := ui.Style{Size: 12, Width: area.Size().X - 26, Ink: ui.Alarm, Back: ui.Back, Anchor: geom.V(0, 1)}
		s.Text(problem.Error(), geom.V(area.Min.X+13, area.Min.Y-6), style)
	}
}

func (t *Timeline) caption() string {
	first, now, last := t.span()
	note := fmt.Sprintf("%.1f s to rewind", float64(now-first)*t.world.Delta())
	switch {
	case t.playback != nil:
		note = fmt.Sprintf("replay %d%%", 100*now/max(last, 1))
	case t.Marks.looping():
		note = fmt.Sprintf("loop %d to %d", t.Marks.Ticks[0], t.Marks.Ticks[1])
	case now < last:
		note = fmt.Sprintf("%.1f s back", float64(last-now)*t.world.Delta())
	}
	return fmt.Sprintf("tick %d\n%s", t.world.Tick(), note)
}

func (t *Timeline) drawBar(s ui.Surface, bar geom.Rect) {
	if bar.Empty() {
		return
	}
	t.bar = bar
	first, now, last := t.shownSpan()
	knob, middle := bar.Max.X, bar.Center().Y
	if now < last && last > first {
		knob = bar.Min.X + bar.Size().X*float64(max(now-first, 0))/float64(last-first)
	}
	s.Fill(bar, ui.Raised)
	s.Fill(geom.R(bar.Min.X, bar.Min.Y, knob, bar.Max.Y), ui.Accent)
	if t.Marks != nil {
		t.Marks.draw(s, bar, first, last)
	}
	s.Fill(geom.R(knob-4, middle-10, knob+4, middle+10), ui.Plain)
	reach := geom.R(bar.Min.X-8, middle-rowHeight/2, bar.Max.X+8, middle+rowHeight/2)
	s.Areas().Add(ui.Area{Rect: reach, Label: "bar", Drags: true, Press: func() { t.dragging = true }})
}
