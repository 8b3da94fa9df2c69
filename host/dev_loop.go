//go:build tickwork_dev

package host

import (
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/host/internal/timeline"
	"github.com/tickwork/tickwork/internal/tuned"
)

// A devLoop is the stretch that the author has marked on the timeline, to see it again and again.
type devLoop struct {
	marks   timeline.Marks
	stretch *engine.Stretch // nil until both ends are marked
	repeat  *engine.Repeat
}

// attach gives the loop to the game that the host plays, if that is a new one.
func (d *devGame) attach() {
	if d.timeline == d.attached {
		return
	}
	d.attached, d.repeating = d.timeline, devLoop{}
	if d.history() == nil {
		return
	}
	d.repeating.marks.Press = d.markLoop
	d.timeline.Marks = &d.repeating.marks
	beforeTick := d.config.Loop.BeforeTick
	d.config.Loop.BeforeTick = func() {
		if repeat := d.repeating.repeat; repeat != nil {
			repeat.Wrap()
			tuned.Apply(d.world)
			repeat.Feed()
		} else if beforeTick != nil {
			beforeTick()
		}
	}
}

// markLoop marks one end, then the other, and the third time gives the game back to the player.
func (d *devGame) markLoop() {
	if d.history() == nil {
		d.banner.tell("a loop needs the timeline, which a match and Config.NoTools lack")
		return
	}
	marks, now := &d.repeating.marks, d.world.Tick()
	d.timelineOpen = true
	switch {
	case len(marks.Ticks) == 0:
		marks.Ticks = []int64{now}
	case len(marks.Ticks) == 2 || marks.Ticks[0] == now:
		marks.Ticks, d.repeating.stretch, d.repeating.repeat = nil, nil, nil
		d.resendHolds()
	default:
		first, last, _ := d.history().Range()
		other := min(max(marks.Ticks[0], first), last)
		marks.Ticks = nil
		d.timeline.LeavePlayback()
		if stretch, err := d.history().Cut(min(other, now), max(other, now)); err != nil {
			d.banner.tell("no loop: " + err.Error())
		} else if d.startLoop(stretch) {
			d.Loop().Resume()
		}
	}
}

// startLoop repeats a stretch, from the state that the game is in.
func (d *devGame) startLoop(s engine.Stretch) bool {
	repeat, err := d.game.Repeat(s)
	if err == nil {
		s.Start, err = d.game.Carry()
	}
	if err != nil {
		d.banner.tell("no loop: " + err.Error())
		return false
	}
	d.repeating.stretch, d.repeating.repeat, d.repeating.marks.Ticks = &s, repeat, []int64{s.From, s.To}
	return true
}
