//go:build tickwork_dev

package engine

import (
	"cmp"

	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/plain"
)

// A Stretch is a part of a game's past: a state, and the commands that followed it.
type Stretch struct {
	Start    Carried
	From, To int64
	Commands map[int64][]byte // by tick
}

// Cut returns the ticks after from, up to to. It leaves the game at from.
func (h *History) Cut(from, to int64) (s Stretch, err error) {
	if err := h.Rewind(from); err != nil {
		return s, err
	}
	s = Stretch{From: h.game.world.Tick(), To: to, Commands: map[int64][]byte{}}
	for _, in := range h.past.inputs[h.past.search(s.From+1):h.past.search(to+1)] {
		if len(in.commands) > 0 {
			s.Commands[in.tick] = in.encoded
		}
	}
	s.Start, err = h.game.Carry()
	return s, err
}

// A Repeat plays a [Stretch] again and again.
type Repeat struct {
	game     *Game
	start    Snapshot
	to       int64
	commands map[int64][]events.Command
}

// Repeat readies a stretch of this build or another, whose start the game has been given.
func (g *Game) Repeat(s Stretch) (*Repeat, error) {
	r := &Repeat{game: g, to: s.To, commands: map[int64][]events.Command{}}
	_, loader, err := g.lenientLoader(s.Start, func(string, ...any) {})
	for tick, encoded := range s.Commands {
		var e entry
		err = cmp.Or(err, plain.Decode(&loader.Decoder, entryType, encoded, &e))
		commands, unread := commandsOf(&loader, e.Commands)
		r.commands[tick], err = commands, cmp.Or(err, unread)
	}
	return r, cmp.Or(err, g.Snapshot(&r.start))
}

// Wrap goes back to the start, if the stretch has been played to its end.
func (r *Repeat) Wrap() {
	if now := r.game.world.Tick(); now < r.start.Tick() || now >= r.to {
		_ = r.game.Restore(&r.start) // a game's own snapshot always fits it
	}
}

// Feed puts the commands of the coming tick in place of those that wait.
func (r *Repeat) Feed() {
	r.game.waiting = append(r.game.waiting[:0], r.commands[r.game.world.Tick()+1]...)
}

// SkipTo plays on to a tick of the stretch, with no effects.
func (r *Repeat) SkipTo(tick int64) {
	for r.game.world.Tick() < min(tick, r.to) {
		r.Feed()
		r.game.stepSilently(nil)
		r.game.queue.DropEffects()
	}
}
