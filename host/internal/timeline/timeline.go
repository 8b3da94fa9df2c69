// Package timeline is the host's tool that pauses, steps and seeks.
package timeline

import (
	"io"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/geom"
)

const minSpeed, maxSpeed = 1.0 / 8, 16

// A Timeline runs a loop's ticks. It seeks in a playback while there is one,
// and then in the history.
type Timeline struct {
	// Marks, if set, adds the button and the marks of a loop.
	Marks *Marks

	world    *ecs.World
	loop     *engine.Loop
	history  *engine.History
	playback *engine.Playback
	ended    bool // the playback has nothing more to play

	bar      geom.Rect
	dragging bool
	stepping bool
	problem  error // of the last seek
}

// New returns a timeline. playback may be nil, and so may history if the timeline is never shown.
func New(world *ecs.World, loop *engine.Loop, history *engine.History, playback *engine.Playback) *Timeline {
	loop.Play(playback)
	return &Timeline{world: world, loop: loop, history: history, playback: playback}
}

// Advance runs a frame's ticks.
func (t *Timeline) Advance(elapsed time.Duration) {
	if t.stepping {
		t.stepping = false
		t.loop.StepOnce()
	}
	t.loop.Advance(elapsed)
	t.noteEnd()
}

// noteEnd pauses the game when the playback has just ended or failed.
func (t *Timeline) noteEnd() {
	if p := t.playback; p != nil && !t.ended && (p.Err() != nil || p.Position() == p.Info().Ticks) {
		t.ended, t.problem = true, p.Err()
		t.loop.Play(nil)
		t.loop.Pause()
	}
}

// GoLive leaves a playback that has ended, and reports whether the coming tick is the player's.
func (t *Timeline) GoLive() bool {
	if t.ended {
		t.LeavePlayback()
	}
	t.problem = nil
	return t.playback == nil
}

// Record writes the history as a recording.
func (t *Timeline) Record(out io.Writer) error { return t.history.Record(out) }

// InPlayback reports whether a recording supplies the ticks.
func (t *Timeline) InPlayback() bool { return t.playback != nil }

// LeavePlayback hands the game to the player.
func (t *Timeline) LeavePlayback() {
	t.playback, t.ended = nil, false
	t.loop.Play(nil)
}

func (t *Timeline) span() (first, now, last int64) {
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

func (t *Timeline) seek(to int64) {
	t.loop.Pause()
	first, now, last := t.span()
	to = min(max(to, first), last)
	switch {
	case to == now:
	case t.playback != nil:
		t.problem, t.ended = t.playback.SeekTo(to), false
		t.loop.Play(t.playback)
	default:
		t.problem = t.history.Rewind(to)
	}
}

// TogglePause pauses or resumes.
func (t *Timeline) TogglePause() {
	t.dragging = false
	if t.loop.Paused() {
		t.loop.Resume()
	} else {
		t.loop.Pause()
	}
}

// Step leaves one tick to Advance, so that it gets this frame's commands too.
func (t *Timeline) Step() { t.stepping = true }

func (t *Timeline) stepBack() {
	_, now, _ := t.span()
	t.seek(now - 1)
}

// Slower halves the speed.
func (t *Timeline) Slower() { t.loop.SetSpeed(max(t.loop.Speed()/2, minSpeed)) }

// Faster doubles the speed.
func (t *Timeline) Faster() { t.loop.SetSpeed(min(t.loop.Speed()*2, maxSpeed)) }
