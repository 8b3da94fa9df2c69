package engine

import (
	"fmt"
	"io"
	"iter"
	"runtime/debug"

	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/bus"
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
	err       error
	recovered *Crash
	bookmarks
}

type place struct {
	position int64
	next     int   // the first item that has not been followed
	lastGood int64 // the world's tick at the last state or matching hash
}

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

// A Crash is the error for a panic of the game's code during a playback or
// an [Upgrade].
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
func (g *Game) Replay(r io.Reader) (*Playback, error) { return g.replay(r, new(recording)) }

func (g *Game) replay(r io.Reader, rec *recording) (*Playback, error) {
	g.requireIdle("Replay")
	rec, err := g.parseRecording(r, rec)
	if err == nil {
		p := &Playback{game: g, recording: rec, bookmarks: bookmarks{spacing: initialSpacing}}
		err = p.follow(rec.items[0])
		if err == nil {
			p.next++
			p.applyItems()
			p.leave()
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
		for _, item := range p.items {
			for _, c := range item.commands {
				if !yield(item.position+1, c) {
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

// Recovered returns the latest panic that the playback went on from, as the
// recorded game had, or nil.
func (p *Playback) Recovered() *Crash { return p.recovered }

// Next plays one tick as [Game.Step] does, and checks the hash if one was
// recorded there. It reports false, playing none, at the end or after an error.
func (p *Playback) Next() bool {
	p.game.requireIdle("Next")
	undisturbed := p.left == p.game.moment()
	p.game.waiting = nil
	played := p.advance(func(commands []events.Command) { p.game.Step(commands...) })
	if undisturbed {
		p.leave()
	}
	return played
}

func (p *Playback) advance(step func([]events.Command)) bool {
	if p.err != nil || p.position == p.info.Ticks {
		return false
	}
	var commands []events.Command
	var report *bus.Report
	if p.next < len(p.items) && p.items[p.next].position == p.position {
		commands = p.items[p.next].commands
		if p.items[p.next].abandons {
			report = new(bus.Report)
		}
		p.next++
	}
	g := p.game
	crash := g.catchReporting(report, func() { step(commands) })
	for i := 0; report != nil && i < len(report.Refusals); i++ {
		if cause := report.Refusals[i].Panic; cause != nil {
			p.recovered = &Crash{g.world.Tick(), cause.Message, cause.Stack}
		}
	}
	if crash != nil && p.wentOnAfterPanic() {
		p.recovered = crash
		crash = g.catch(func() { g.queue.PlayEffects(false) }) // the state that follows would drop them
	}
	if crash == nil {
		p.position++
		crash = g.catch(p.applyItems)
	}
	if crash != nil {
		p.err = crash
		return false
	}
	p.addBookmark()
	return true
}

func (g *Game) catch(run func()) (crash *Crash) {
	defer func() {
		if cause := recover(); cause != nil {
			crash = &Crash{g.world.Tick(), fmt.Sprint(cause), string(debug.Stack())}
		}
	}()
	run()
	return nil
}

// wentOnAfterPanic reports whether the recorded game panicked in the tick under
// way, and was stepped again.
func (p *Playback) wentOnAfterPanic() bool {
	after := p.position + 1
	return after < p.info.Ticks && p.next < len(p.items) && p.items[p.next].position == after && p.items[p.next].recovered
}

// applyItems loads the states and checks the hashes that precede the next tick.
func (p *Playback) applyItems() {
	for ; p.err == nil && p.next < len(p.items); p.next++ {
		c := p.items[p.next]
		if c.position != p.position || c.kind == tickEntry {
			return
		}
		p.err = p.follow(c)
	}
}

func (p *Playback) follow(c item) error {
	switch {
	case c.kind == stateEntry:
		if err := p.game.loadState(p.loader, c.state, Meta{}); err != nil {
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
