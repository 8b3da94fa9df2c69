package engine

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/plain"
)

// HistoryConfig sets up a [History]. The zero value is valid.
type HistoryConfig struct {
	// Span is how much game time to keep. Zero means one minute.
	Span time.Duration
	// Budget is the most bytes to keep, as [Snapshot.Size] counts them. Where
	// that does not hold the span, the oldest ticks go. Zero means 256 MiB.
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
	budget, size   int

	stretches   []*stretch // oldest first
	spare       *stretch
	inputs      []input // by rising tick; those past the present were rewound
	resumeAt    int64   // the tick before which no new stretch starts
	frontier    int64   // the last tick whose effects were played, if inputs lead there
	edited      bool    // the world was changed from outside since the last tick
	hadClosures bool    // one was pending when this tick began
}

// A stretch is the ticks that can be reached from one snapshot.
type stretch struct {
	start core.Snapshot
	last  int64
}

// An input is the commands of one tick that had some.
type input struct {
	tick     int64
	commands []events.Command
	encoded  []byte
	size     int
}

// KeepHistory starts a history at the present tick, in place of any other. A
// restore or a load starts it afresh. It reproduces a tick from its commands, so
// as for [Game.Record], it misses a write through a pointer between ticks.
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
	return g.history
}

// Close stops the history and lets go of its memory.
func (h *History) Close() {
	if h != nil && h.game.history == h {
		h.game.history = nil
		*h = History{game: h.game}
	}
}

// Range returns the first and last tick that [History.Rewind] can reach. ok is
// false if there is none, as when one snapshot exceeds the budget.
func (h *History) Range() (first, last int64, ok bool) {
	if len(h.stretches) == 0 {
		return 0, 0, false
	}
	return h.stretches[0].start.Tick(), h.stretches[len(h.stretches)-1].last, true
}

// Size returns the bytes that the history holds, which is within its budget.
func (h *History) Size() int { return h.size }

// Rewind puts the game into the state that it had after a tick, as
// [Game.Restore] would, and plays no effects on the way. The later ticks stay
// within reach until the game is stepped, so a timeline can be dragged both ways.
//
// Ticks after which a closure task was pending are skipped: the game lands on the
// last one before them. A tick outside [History.Range] is an error.
func (h *History) Rewind(tick int64) error {
	g := h.game
	g.requireIdle("Rewind")
	if first, last, ok := h.Range(); !ok || tick < first || tick > last {
		return fmt.Errorf("engine: tick %d is not in the history", tick)
	}
	i := len(h.stretches) - 1
	for h.stretches[i].start.Tick() > tick {
		i--
	}
	from := h.stretches[i]
	if err := g.world.Restore(&from.start, true); err != nil {
		return fmt.Errorf("engine: %w", err)
	}
	g.recorder.restart()
	g.settled, h.resumeAt, h.edited = g.footprint(), 0, false
	for g.world.Tick() < min(tick, from.last) {
		g.rerun(h.inputAt(g.world.Tick() + 1).commands)
	}
	return nil
}

func (h *History) search(tick int64) (int, bool) {
	return slices.BinarySearchFunc(h.inputs, tick, func(in input, tick int64) int { return cmp.Compare(in.tick, tick) })
}

func (h *History) inputAt(tick int64) input {
	if i, found := h.search(tick); found {
		return h.inputs[i]
	}
	return input{}
}

// The game calls the next four methods on a nil History too.

func (h *History) noteEdit() {
	if h != nil {
		h.edited = true
	}
}

func (h *History) restart() {
	if h == nil {
		return
	}
	h.dropStretches(0, len(h.stretches))
	h.dropInputs(0, len(h.inputs))
	h.resumeAt, h.frontier, h.edited = 0, 0, false
	h.afterTick()
}

// beforeTick forgets the future that a rewind left, and reports whether the
// coming tick repeats one that was played.
func (h *History) beforeTick(commands []events.Command) (repeat bool) {
	if h == nil {
		return false
	}
	h.hadClosures = h.game.timers.HasClosures()
	now, kept := h.game.world.Tick(), len(h.stretches)
	for kept > 0 && h.stretches[kept-1].start.Tick() > now {
		kept--
	}
	h.dropStretches(kept, len(h.stretches))
	if kept > 0 {
		h.stretches[kept-1].last = min(h.stretches[kept-1].last, now)
	}
	if h.edited {
		h.edited, h.frontier = false, 0
		if !h.hadClosures && now >= h.resumeAt {
			h.startStretch(now)
		}
	}

	in := h.newInput(now+1, commands)
	if now < h.frontier && bytes.Equal(in.encoded, h.inputAt(in.tick).encoded) {
		return true
	}
	h.frontier = in.tick
	future, _ := h.search(in.tick)
	h.dropInputs(future, len(h.inputs))
	if len(commands) > 0 {
		h.inputs = append(h.inputs, in)
		h.size += in.size
	}
	return false
}

func (h *History) newInput(tick int64, commands []events.Command) input {
	if len(commands) == 0 {
		return input{tick: tick}
	}
	const overhead = 64
	e := h.game.resetEncoder(false)
	plain.Encode(&e.Encoder, entryType, &entry{Commands: recordsOf(e, commands)})
	return input{tick, slices.Clone(commands), bytes.Clone(e.Bytes), overhead + len(e.Bytes) + int(e.Weight)}
}

// afterTick extends the last stretch, or starts one. A tick that left a closure
// pending, or panicked, is in none, so no rewind ever runs it again.
func (h *History) afterTick() {
	if h == nil {
		return
	}
	now, n := h.game.world.Tick(), len(h.stretches)
	switch {
	case h.game.timers.HasClosures():
	case n > 0 && h.stretches[n-1].last == now-1 && now-h.stretches[n-1].start.Tick() < h.interval && !h.hadClosures:
		h.stretches[n-1].last = now
	case now >= h.resumeAt:
		h.startStretch(now)
	}
	h.trim(now)
}

func (h *History) startStretch(now int64) {
	s := h.spare
	h.spare = nil
	if s == nil {
		s = new(stretch)
	} else {
		h.size -= s.start.Size()
	}
	h.game.world.Snapshot(&s.start)
	s.last = now
	h.stretches = append(h.stretches, s)
	h.size += s.start.Size()
}

func (h *History) trim(now int64) {
	for len(h.stretches) > 1 && h.stretches[1].start.Tick() <= now-h.span {
		h.dropStretches(0, 1)
	}
	for {
		first := now
		if len(h.stretches) > 0 {
			first = h.stretches[0].start.Tick()
		}
		unreachable, _ := h.search(first + 1)
		h.dropInputs(0, unreachable)
		switch {
		case h.size <= h.budget:
			return
		case h.spare != nil:
			h.size -= h.spare.start.Size()
			h.spare = nil
		case len(h.stretches) > 0:
			h.dropStretches(0, 1)
			if len(h.stretches) == 0 {
				h.resumeAt = now + h.interval
			}
		default:
			h.dropInputs(0, len(h.inputs))
			h.frontier = 0
		}
	}
}

// dropStretches keeps one for its buffers, which go on counting.
func (h *History) dropStretches(from, to int) {
	for _, s := range h.stretches[from:to] {
		if h.spare == nil {
			h.spare = s
		} else {
			h.size -= s.start.Size()
		}
	}
	h.stretches = slices.Delete(h.stretches, from, to)
}

func (h *History) dropInputs(from, to int) {
	for _, in := range h.inputs[from:to] {
		h.size -= in.size
	}
	h.inputs = slices.Delete(h.inputs, from, to)
}
