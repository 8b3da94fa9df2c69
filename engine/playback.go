package engine

import (
	"fmt"
	"io"
	"iter"
	"runtime/debug"
	"slices"

	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/core"
)

// A Playback drives a game from a recording:
//
//	for p.Next() {
//	}
//	err := p.Err()
//
// Its position counts ticks from the start of the recording. That differs from
// the world's tick if the recording began mid-game or holds a load or rewind.
type Playback struct {
	game *Game
	*recording
	place
	err error

	// Bookmarks make seeking back cheap. When there are too many, every second
	// one goes and the spacing doubles.
	bookmarks []bookmark
	spacing   int64
}

type place struct {
	position int64
	next     int   // the first cue that has not been followed
	lastGood int64 // the world's tick at the last state or matching hash
}

type bookmark struct {
	place
	state *core.Snapshot
}

const (
	maxBookmarks   = 16
	initialSpacing = 600
)

// A Divergence is the error for the first recorded hash that a playback does not
// reproduce. The game went wrong after tick LastGood, and by Tick.
type Divergence struct {
	LastGood, Tick int64
	Recorded, Got  Hash
}

func (d *Divergence) Error() string {
	return fmt.Sprintf("the replay diverges: the hash at tick %d is %v, but %v was recorded; tick %d still matched",
		d.Tick, d.Got, d.Recorded, d.LastGood)
}

// A Crash is the error for a panic of the game's code during a playback.
type Crash struct {
	Tick    int64
	Message string
	Stack   string
}

func (c *Crash) Error() string {
	return fmt.Sprintf("the game panicked in tick %d: %s", c.Tick, c.Message)
}

// Replay reads a whole recording and loads its starting state, as [Game.Load]
// does. On any error the game is untouched. A recording that was cut short plays
// as far as it goes.
func (g *Game) Replay(r io.Reader) (*Playback, error) {
	g.requireIdle("Replay")
	rec, err := g.parseRecording(r)
	if err == nil {
		p := &Playback{game: g, recording: rec, spacing: initialSpacing}
		err = p.follow(rec.cues[0])
		if err == nil {
			p.next++
			p.followCues()
			return p, nil
		}
	}
	return nil, fmt.Errorf("engine: cannot replay the recording: %w", err)
}

// Info describes the recording.
func (p *Playback) Info() RecordingInfo { return p.info }

// Commands yields each recorded command with the position of the tick that
// applies it, the first tick being 1.
func (p *Playback) Commands() iter.Seq2[int64, events.Command] {
	return func(yield func(int64, events.Command) bool) {
		for _, cue := range p.cues {
			for _, c := range cue.commands {
				if !yield(cue.position+1, c) {
					return
				}
			}
		}
	}
}

// Position returns how many of the recording's ticks have been played.
func (p *Playback) Position() int64 { return p.position }

// Err returns what stopped the playback early: a [*Divergence], a [*Crash], or a
// later starting state that does not load.
func (p *Playback) Err() error { return p.err }

// Next plays one tick as [Game.Step] does, and checks the hash if one was
// recorded there. It reports false, playing none, at the end or after an error.
func (p *Playback) Next() bool {
	p.game.requireIdle("Next")
	return p.advance(func(commands []events.Command) { p.game.Step(commands...) })
}

func (p *Playback) advance(step func([]events.Command)) bool {
	if p.err != nil || p.position == p.info.Ticks {
		return false
	}
	defer func() {
		if cause := recover(); cause != nil {
			p.err = &Crash{p.game.world.Tick(), fmt.Sprint(cause), string(debug.Stack())}
		}
	}()
	var commands []events.Command
	if p.next < len(p.cues) && p.cues[p.next].position == p.position {
		commands = p.cues[p.next].commands
		p.next++
	}
	step(commands)
	p.position++
	p.followCues()
	p.bookmark()
	return true
}

// followCues loads the states and checks the hashes that precede the next tick.
func (p *Playback) followCues() {
	for ; p.err == nil && p.next < len(p.cues); p.next++ {
		c := p.cues[p.next]
		if c.position != p.position || c.kind == tickEntry {
			return
		}
		p.err = p.follow(c)
	}
}

func (p *Playback) follow(c cue) error {
	switch {
	case c.kind == stateEntry:
		if err := p.game.loadState(p.loader, c.state); err != nil {
			return err
		}
	case !p.info.Checkable:
		return nil
	default:
		if got := p.game.Hash(); got != c.hash {
			return &Divergence{p.lastGood, p.game.world.Tick(), c.hash, got}
		}
	}
	p.lastGood = p.game.world.Tick()
	return nil
}

func (p *Playback) bookmark() {
	last := int64(0)
	if n := len(p.bookmarks); n > 0 {
		last = p.bookmarks[n-1].position
	}
	if p.position < last+p.spacing || p.err != nil || p.game.timers.HasClosures() {
		return
	}
	if len(p.bookmarks) == maxBookmarks {
		for i := range maxBookmarks / 2 {
			p.bookmarks[i] = p.bookmarks[2*i+1]
		}
		p.bookmarks = slices.Delete(p.bookmarks, maxBookmarks/2, maxBookmarks)
		p.spacing *= 2
		return
	}
	mark := bookmark{p.place, new(core.Snapshot)}
	p.game.world.Snapshot(mark.state)
	p.bookmarks = append(p.bookmarks, mark)
}

// SeekTo moves to a position from 0 to the recording's ticks, forwards or back,
// and returns [Playback.Err], which it first clears. The ticks on the way have
// no effects, and their hashes are checked. It keeps up to 16 snapshots to start
// from.
func (p *Playback) SeekTo(position int64) error {
	p.game.requireIdle("SeekTo")
	if position < 0 || position > p.info.Ticks {
		return fmt.Errorf("engine: position %d is outside the recording, which has %d ticks", position, p.info.Ticks)
	}
	defer p.game.replaced()
	p.startBefore(position)
	for p.position < position && p.advance(p.game.rerun) {
	}
	return p.err
}

// startBefore goes to the last starting state or bookmark at or before position.
// It never relies on the game's present state, which the caller may have changed.
func (p *Playback) startBefore(position int64) {
	p.place, p.err = place{}, nil
	for i, c := range p.cues {
		if c.kind == stateEntry && c.position <= position {
			p.place = place{position: c.position, next: i}
		}
	}
	for _, mark := range slices.Backward(p.bookmarks) {
		if mark.position <= position && mark.position >= p.position {
			p.place, p.err = mark.place, p.game.world.Restore(mark.state, true)
			return
		}
	}
	p.followCues()
}

// rerun runs a tick again, without its effects.
func (g *Game) rerun(commands []events.Command) {
	defer g.queue.DropEffects()
	g.simulate(commands)
}
