package host

import (
	"fmt"
	"math"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/geom"
)

const (
	timelineHeight     = 40
	minSpeed, maxSpeed = 1.0 / 8, 16
)

// A timeline pauses, steps and seeks: in a playback while there is one, and
// then in the history.
type timeline struct {
	world    *ecs.World
	loop     *engine.Loop
	history  *engine.History
	playback *engine.Playback
	ended    bool // the playback has nothing more to play

	open     bool
	bar      geom.Rect
	dragging bool
	stepping bool
	problem  error // of the last seek
}

// noteEnd pauses the game when the playback has just ended or failed.
func (t *timeline) noteEnd() {
	if p := t.playback; p != nil && !t.ended && (p.Err() != nil || p.Position() == p.Info().Ticks) {
		t.ended, t.problem = true, p.Err()
		t.loop.Play(nil)
		t.loop.Pause()
	}
}

// goLive leaves a playback that has ended, and reports whether the coming tick is the player's.
func (t *timeline) goLive() bool {
	if t.ended {
		t.leavePlayback()
	}
	t.problem = nil
	return t.playback == nil
}

func (t *timeline) leavePlayback() {
	t.playback, t.ended = nil, false
	t.loop.Play(nil)
}

func (t *timeline) span() (first, now, last int64) {
	if t.playback != nil {
		return 0, t.playback.Position(), t.playback.Info().Ticks
	}
	now = t.world.Tick()
	first, last, ok := t.history.Range()
	if !ok {
		return now, now, now
	}
	return first, now, last
}

func (t *timeline) seek(to int64) {
	t.loop.Pause()
	first, now, last := t.span()
	switch to = min(max(to, first), last); {
	case to == now:
	case t.playback != nil:
		t.problem, t.ended = t.playback.SeekTo(to), false
		t.loop.Play(t.playback)
	default:
		t.problem = t.history.Rewind(to)
	}
}

func (t *timeline) togglePause() {
	t.dragging = false
	if t.loop.Paused() {
		t.loop.Resume()
	} else {
		t.loop.Pause()
	}
}

// askStep leaves the tick to advance, so that it gets this frame's commands too.
func (t *timeline) askStep() { t.stepping = true }

// advance runs a frame's ticks.
func (t *timeline) advance(elapsed time.Duration) {
	if t.stepping {
		t.stepping = false
		t.loop.StepOnce()
	}
	t.loop.Advance(elapsed)
	t.noteEnd()
}

func (t *timeline) stepBack() {
	_, now, _ := t.span()
	t.seek(now - 1)
}

func (t *timeline) slower() { t.loop.SetSpeed(max(t.loop.Speed()/2, minSpeed)) }
func (t *timeline) faster() { t.loop.SetSpeed(min(t.loop.Speed()*2, maxSpeed)) }

func (t *timeline) update(in *Input) {
	on := func(c Control, act func()) {
		if in.take(c) {
			t.open = true
			act()
		}
	}
	on(TogglePause, t.togglePause)
	on(StepOnce, t.askStep)
	on(Slower, t.slower)
	on(Faster, t.faster)
	if in.take(ToggleTimeline) {
		t.open = !t.open
	}
}

// drag follows the cursor from a press on the bar to its release.
func (t *timeline) drag(in *Input) {
	if !t.dragging {
		return
	}
	t.dragging = in.button
	first, _, last := t.span()
	part := min(max((in.point.X-t.bar.Min.X)/t.bar.Size().X, 0), 1)
	t.seek(first + int64(math.Round(part*float64(last-first))))
}

func (t *timeline) draw(f *Frame, area geom.Rect) {
	f.Panel(area, toolBack)
	f.fill(geom.R(area.Min.X, area.Min.Y, area.Max.X, area.Min.Y+1), toolRaised)
	x, middle := area.Min.X+8, area.Center().Y
	next := func(width float64) geom.Rect {
		x += width + 4
		return geom.R(x-width-4, middle-12, x-4, middle+12)
	}
	label := "Pause"
	if t.loop.Paused() {
		label = "Play"
	}
	f.button(next(52), label, t.loop.Paused(), t.togglePause)
	f.button(next(42), "Back", false, t.stepBack)
	f.button(next(42), "Step", false, t.askStep)
	x += 8
	f.button(next(24), "−", false, t.slower)
	f.button(next(52), fmt.Sprintf("%g×", t.loop.Speed()), t.loop.Speed() != 1, func() { t.loop.SetSpeed(1) })
	f.button(next(24), "+", false, t.faster)

	first, now, last := t.span()
	note := fmt.Sprintf("%.1f s to rewind", float64(now-first)*t.world.Delta())
	switch {
	case t.playback != nil:
		note = fmt.Sprintf("replay %d%%", 100*now/max(last, 1))
	case now < last:
		note = fmt.Sprintf("%.1f s back", float64(last-now)*t.world.Delta())
	}
	f.Text(fmt.Sprintf("tick %d\n%s", t.world.Tick(), note), geom.V(area.Max.X-126, middle-14), TextStyle{Font: monoFont(), Size: 11, Color: toolDim})
	if t.problem != nil {
		f.Text(t.problem.Error(), geom.V(area.Min.X+13, area.Min.Y-6), TextStyle{Size: 12, Color: toolAlarm, Background: toolBack, Anchor: geom.V(0, 1)})
	}

	bar := geom.R(x+14, middle-3, area.Max.X-144, middle+3)
	if bar.Empty() {
		return
	}
	t.bar = bar
	knob := bar.Max.X
	if now < last && last > first {
		knob = bar.Min.X + bar.Size().X*float64(max(now-first, 0))/float64(last-first)
	}
	f.fill(bar, toolRaised)
	f.fill(geom.R(bar.Min.X, bar.Min.Y, knob, bar.Max.Y), toolAccent)
	f.fill(geom.R(knob-4, middle-10, knob+4, middle+10), toolText)
	f.buttons = append(f.buttons, button{geom.R(bar.Min.X-8, area.Min.Y, bar.Max.X+8, area.Max.Y), "bar", func() { t.dragging = true }})
}
