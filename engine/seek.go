package engine

import (
	"fmt"
	"slices"

	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/core"
)

// bookmarks are the states of a playback that a seek can start from.
type bookmarks struct {
	// spaced make seeking back cheap. When there are too many, every second one
	// goes and the spacing doubles.
	spaced  []*bookmark
	spacing int64
	// latest, unless it is nil, makes a short seek forwards cheap.
	latest *bookmark
	// left is how the playback left the game, as long as nothing else has moved it.
	left moment
}

type bookmark struct {
	place
	state core.Snapshot
}

const (
	maxBookmarks   = 16
	initialSpacing = 600
)

// A moment changes whenever a game is stepped, edited or restored.
type moment struct {
	editCounts
	tick  int64
	epoch uint64
}

func (g *Game) moment() moment { return moment{g.editCounts(), g.world.Tick(), g.world.Epoch()} }

// leave notes how the playback leaves the game.
func (p *Playback) leave() {
	p.left = p.game.moment()
	p.game.world.WatchWrites()
}

// SeekTo moves to a position from 0 to the recording's ticks, forwards or back,
// and returns [Playback.Err], which it first clears. The ticks on the way have
// no effects, and their hashes are checked. It keeps up to 17 snapshots to start
// from, and a seek forwards runs at most the ticks between.
func (p *Playback) SeekTo(position int64) error {
	g := p.game
	g.requireIdle("SeekTo")
	if position < 0 || position > p.info.Ticks {
		return fmt.Errorf("engine: position %d is outside the recording, which has %d ticks", position, p.info.Ticks)
	}
	playedOn := p.latest == nil || p.latest.position != p.position
	if p.err != nil || playedOn && position > p.position && p.left == g.moment() {
		p.latest = p.mark(p.latest)
	}
	g.world.Redo(core.Rewound, func() {
		p.startBefore(position)
		for p.position < position && p.advance(g.rerun) {
		}
	})
	g.history.restart()
	p.latest = p.mark(p.latest)
	p.leave()
	return p.err
}

// startBefore goes to the last starting state or bookmark at or before position.
func (p *Playback) startBefore(position int64) {
	p.place, p.err = place{}, nil
	for i, c := range p.items {
		if c.kind == stateEntry && c.position <= position {
			p.place = place{position: c.position, next: i}
		}
	}
	var best *bookmark
	for _, mark := range append(slices.Clip(p.spaced), p.latest) {
		if mark != nil && mark.position <= position && mark.position >= p.position {
			best, p.place = mark, mark.place
		}
	}
	if best != nil {
		p.err = p.game.world.Restore(&best.state, core.Rewound)
		return
	}
	p.applyItems()
}

// mark returns a bookmark of the present in the memory of reuse, which may be
// nil. It returns nil after an error, or if the state cannot be copied.
func (p *Playback) mark(reuse *bookmark) *bookmark {
	if p.err != nil || p.game.holdsCode() {
		return nil
	}
	if reuse == nil {
		reuse = new(bookmark)
	}
	if err := p.game.snapshot(&reuse.state); err != nil {
		return nil
	}
	reuse.place = p.place
	return reuse
}

// addBookmark adds a spaced bookmark, if one is due.
func (p *Playback) addBookmark() {
	last := int64(0)
	if n := len(p.spaced); n > 0 {
		last = p.spaced[n-1].position
	}
	if p.position < last+p.spacing {
		return
	}
	if len(p.spaced) == maxBookmarks {
		for i := range maxBookmarks / 2 {
			p.spaced[i] = p.spaced[2*i+1]
		}
		p.spaced = slices.Delete(p.spaced, maxBookmarks/2, maxBookmarks)
		p.spacing *= 2
	} else if mark := p.mark(nil); mark != nil {
		p.spaced = append(p.spaced, mark)
	}
}

// rerun runs a tick again, without its effects.
func (g *Game) rerun(commands []events.Command) {
	defer g.queue.DropEffects()
	g.simulate(commands)
}
