package engine

import (
	"fmt"
	"io"

	"github.com/tickwork/tickwork/internal/core"
)

// Record writes the ticks from the first of [History.Range] to the present as an ordinary
// recording, edits included. It runs none of them again, so the game is undisturbed and the
// hashes are those of the real run. If the last tick panicked, the recording ends with it.
func (h *History) Record(out io.Writer) error {
	g := h.game
	if err := g.capturable("Record"); err != nil {
		return err
	}
	if err := h.Err(); err != nil {
		return fmt.Errorf("engine: %w", err)
	}
	g.noticeEdits()
	now := g.world.Tick()
	r := &Recorder{out: out, idle: [1]byte{idleTick}}
	r.write(append([]byte(recordingMagic), formatVersion))

	var previous *segment
	for _, s := range h.past.segments {
		start := s.start.Tick()
		if start > now {
			break
		}
		// The recorder reads each snapshot from a world of its own.
		r.game = &Game{world: s.start.Blank(), release: g.release, timers: g.timers}
		r.fail(r.game.world.Restore(&s.start, core.Loaded))
		follows := previous != nil && previous.last+1 == start && !s.holdsEdit
		if follows {
			r.beforeTick(h.past.inputAt(start).commands)
		}
		switch {
		case previous == nil:
			r.writeState(g.release.Names)
		case follows && !h.past.inputAt(start).afterEdit:
			r.writeEntry(entry{Kind: hashEntry, Hash: r.game.digest()})
		default:
			r.writeState(nil)
		}
		for tick := start + 1; tick <= min(s.last, now); tick++ {
			r.beforeTick(h.past.inputAt(tick).commands)
		}
		previous = s
	}

	r.game = g
	switch {
	case previous != nil && h.phase == edited && previous.last+1 == now:
		r.beforeTick(h.past.inputAt(now).commands) // it panicked
	case previous != nil && h.phase == tracking:
		r.writeEntry(entry{Kind: hashEntry, Hash: g.Hash()})
	default:
		r.writeState(g.release.Names)
	}
	r.writeEntry(entry{Kind: endEntry})
	return r.Err()
}
