package engine

import (
	"errors"
	"fmt"
	"time"

	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/core"
)

// HistoryConfig sets up a [History]. The zero value is valid.
type HistoryConfig struct {
	// Span is how much game time to keep. Zero means one minute.
	Span time.Duration
	// Budget is the most bytes to keep: snapshots, the strings in them, and
	// commands. Where that does not hold the span, the oldest
	// ticks go. Zero means 256 MiB.
	Budget int
	// Interval is the game time between snapshots. A longer one saves memory,
	// and a rewind runs up to that much again. Zero means one second.
	Interval time.Duration
}

// A History keeps a game's recent past, as snapshots and the commands between
// them, so that the game can return to any tick of it.
type History struct {
	game           *Game
	span, interval int64
	budget         int

	past     past
	phase    phase
	retryAt  int64 // while suspended: the tick at which to try a snapshot again
	repeatTo int64 // ticks up to this one are repeats, while their commands are as before
	missing  error // why the last snapshot was not kept
}

// A phase says how the present state relates to the last segment.
//
//	Phase     Invariant                             Before a tick     After a tick
//	tracking  The segment, cut at the present,      Nothing           Extends the segment, or at
//	          leads to this state                                     the interval captures
//	edited    An edit or a panic came after the     Captures
//	          last tick, so no commands lead here
//	blocked   The game holds code, so the           Nothing           Captures
//	          next tick must never be run again
//	suspended The last snapshot was over the        Nothing           Captures, from retryAt on
//	          budget, or failed
//
// To capture is to start a segment. That leads to tracking, or else to blocked or
// suspended. A rewind leads to tracking, and an edit to edited, unless suspended.
type phase uint8

const (
	tracking phase = iota
	edited
	blocked
	suspended
)

// KeepHistory starts a history at the present tick, in place of any other. A
// restore or a load starts it afresh. A change between ticks makes it take a snapshot.
func (g *Game) KeepHistory(config HistoryConfig) *History {
	g.requireIdle("KeepHistory")
	g.history.Close()
	g.noticeEdits()
	if config.Span <= 0 {
		config.Span = time.Minute
	}
	if config.Budget <= 0 {
		config.Budget = 256 << 20
	}
	if config.Interval <= 0 {
		config.Interval = time.Second
	}
	g.history = &History{game: g, span: g.world.Ticks(config.Span), interval: g.world.Ticks(config.Interval), budget: config.Budget}
	g.history.restart()
	g.markRecorded()
	return g.history
}

// Close stops the history and lets go of its memory.
func (h *History) Close() {
	if h != nil && h.game.history == h {
		h.game.history = nil
		*h = History{game: h.game, missing: errors.New("it is closed")}
	}
}

// Range returns the first and last tick that [History.Rewind] can reach. ok is
// false if there is none, and [History.Err] then says why.
func (h *History) Range() (first, last int64, ok bool) {
	if len(h.past.segments) == 0 {
		return 0, 0, false
	}
	return h.past.segments[0].start.Tick(), h.past.newest().last, true
}

// Err says why the history is empty, as when one snapshot exceeds the budget. It
// is nil if there is a tick to rewind to.
func (h *History) Err() error {
	if len(h.past.segments) > 0 {
		return nil
	}
	return fmt.Errorf("no history: %w", h.missing)
}

// Size returns the bytes that the history holds, which is within its budget.
func (h *History) Size() int { return h.past.size }

// Rewind puts the game into the state that it had after a tick, as
// [Game.Restore] would, and plays no effects on the way. The later ticks stay
// within reach until the game is stepped, so a timeline can be dragged both ways.
//
// Ticks after which [Game.Snapshot] would have failed are skipped: the game lands on the
// last one before them. A tick outside [History.Range] is an error.
func (h *History) Rewind(tick int64) error {
	g := h.game
	g.requireIdle("Rewind")
	if first, last, ok := h.Range(); !ok || tick < first || tick > last {
		return fmt.Errorf("engine: tick %d is not in the history", tick)
	}
	from := h.past.segmentAt(tick)
	g.world.Redo(core.Rewound, func() {
		_ = g.world.Restore(&from.start, core.Rewound) // a world's own snapshot always fits it
		h.phase, h.repeatTo = tracking, h.past.repeatableFrom(from)
		for g.world.Tick() < min(tick, from.last) {
			g.rerun(h.past.inputAt(g.world.Tick() + 1).commands)
		}
	})
	return nil
}

// The game calls the next four methods on a nil History too.

func (h *History) noteEdit() {
	if h != nil && h.phase != suspended {
		h.phase, h.repeatTo = edited, 0
	}
}

func (h *History) restart() {
	if h != nil {
		h.past.clear()
		h.repeatTo = 0
		h.capture()
		h.trim()
	}
}

// beforeTick forgets the future that a rewind left, and reports whether the
// coming tick repeats one that was played.
func (h *History) beforeTick(commands []events.Command) (repeat bool) {
	if h == nil {
		return false
	}
	now := h.game.world.Tick()
	h.past.cutSegmentsAt(now)
	in := h.game.newInput(commands)
	in.afterEdit = h.phase == edited || h.phase == suspended // edits go unnoted while suspended
	if h.phase == edited {
		h.capture()
		if h.phase == tracking {
			h.past.newest().holdsEdit = true
		}
	}
	if in.tick <= h.repeatTo && in.sameCommands(h.past.inputAt(in.tick)) {
		return true
	}
	h.repeatTo = 0
	h.past.add(in)
	return false
}

func (h *History) afterTick() {
	if h == nil {
		return
	}
	switch now := h.game.world.Tick(); {
	case h.phase == suspended && now < h.retryAt:
	case h.phase == tracking && now-h.past.newest().start.Tick() < h.interval && !h.game.holdsCode():
		h.past.newest().last = now
	default:
		h.capture()
	}
	h.trim()
}

// capture starts a segment at the present, if it can.
func (h *History) capture() {
	if h.game.holdsCode() {
		if h.phase != blocked || len(h.past.segments) == 0 {
			h.missing = h.game.codeError()
		}
		h.phase = blocked
		return
	}
	h.phase = tracking
	if err := h.past.startSegment(h.game); err != nil {
		h.rest(err)
	}
}

func (h *History) rest(reason error) {
	h.phase, h.missing = suspended, reason
	h.retryAt, h.repeatTo = h.game.world.Tick()+h.interval, 0
}

// trim drops the oldest ticks, down to the span and the budget.
func (h *History) trim() {
	now := h.game.world.Tick()
	h.past.dropBefore(now - h.span)
	if needed := h.past.shrinkTo(h.budget); needed > 0 {
		h.rest(fmt.Errorf("one snapshot and its commands take %d bytes, and HistoryConfig.Budget is %d; raise it", needed, h.budget))
	}
}
