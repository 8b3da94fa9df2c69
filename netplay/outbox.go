package netplay

import (
	"slices"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/net/wire"
)

// An outbox holds the player's commands until they are confirmed, in order.
//
// A command waits while there is no connection, or while it names an entity whose
// spawning is only predicted: a correction may give that handle to another. So
// every handle in a sent command means the same to all peers.
type outbox struct {
	waiting   []events.Command
	flying    []flight
	sequence  int64 // of the last that was put in flight
	sent      int64 // of the last that the present connection's relay has, or will get
	predicted int64 // of the last that the drawn game has ever run ahead with
	pace      wire.Bucket
	heldUp    time.Duration // for how long the pace has been too slow for those that wait
}

// A flight is a command that has been sent.
type flight struct {
	wire.Command
	given     events.Command
	decoded   events.Command // as every peer will run it
	predicted int64          // the tick in which the drawn game ran it, or zero
}

// Submit keeps commands until they can be sent, across lost connections too.
// Each takes effect exactly once, in order, or [Config.OnDropped] hears of it.
// The entities in them are those of [Session.Game] as it stands. It panics on a
// type that the game has not allowed.
func (s *Session) Submit(commands ...events.Command) {
	for _, c := range commands {
		s.drawn.codec.index(c)
		rest, ok := without(c, func(e ecs.Entity) bool { return !s.issued(e) && !s.births.has(e) })
		switch {
		case s.ended:
			s.drop(c, ErrEnded)
		case s.config.Role != Player:
			s.drop(c, ErrRefused)
		case !ok:
			s.drop(c, ErrEntityGone)
		default:
			s.outbox.waiting = append(s.outbox.waiting, rest)
		}
	}
}

// issued reports whether the confirmed game has, or once had, an entity with this handle.
func (s *Session) issued(e ecs.Entity) bool {
	generations := coreOf(s.confirmed.World()).Entities().Generations
	slot := core.Handle(e).Index()
	return uint64(slot) < uint64(len(generations)) && core.Handle(e) <= core.MakeHandle(slot, generations[slot])
}

// drop puts off the telling, so that the listener finds the session in order.
func (s *Session) drop(c events.Command, why error) {
	if s.config.OnDropped != nil {
		s.news = append(s.news, func() { s.config.OnDropped(c, why) })
	}
}

// sendCommands sends those that need wait no longer and, after a new welcome, those
// in flight that the relay lacks.
func (s *Session) sendCommands(elapsed time.Duration) {
	if !s.link.loaded || !s.clock.known() {
		return
	}
	o := &s.outbox
	if o.heldUp += elapsed; s.launch() {
		o.heldUp = 0
	}
	for i := range o.flying {
		if f := &o.flying[i]; f.Sequence > o.sent {
			o.sent = f.Sequence
			s.send(&f.Command)
		}
	}
}

// launch puts waiting commands in flight, each with its bytes, its number and its tick.
// It reports whether the pace allowed for all that need wait no longer.
func (s *Session) launch() (kept bool) {
	o := &s.outbox
	tick, window := max(s.clock.reachable(s.now), s.drawn.tick()+1), wire.SendWindow
	s.stats.Delay = int(tick - s.drawn.tick() - 1)
	for _, f := range o.flying {
		tick, window = max(tick, f.Tick), window-wire.Cost(len(f.Data))
	}
	for len(o.waiting) > 0 && !s.transfer.awaited && !names(o.waiting[0], s.births.has) {
		data, decoded, err := s.drawn.codec.check(o.waiting[0], s.Player())
		f, cost := flight{Command: wire.Command{Data: data}, given: o.waiting[0], decoded: decoded}, wire.Cost(len(data))
		if err != nil {
			s.drop(f.given, err)
		} else if cost <= window && o.pace.Take(cost, wire.SendRate, wire.SendBurst, s.now) {
			o.sequence++
			f.Sequence, f.Tick = o.sequence, tick
			o.flying, window = append(o.flying, f), window-cost
		} else {
			return false
		}
		o.waiting = o.waiting[1:]
	}
	return true
}

// owesPrediction reports whether a correction has undone a command, and not yet run it again.
func (o *outbox) owesPrediction() bool {
	return slices.ContainsFunc(o.flying, func(f flight) bool { return f.predicted == 0 && f.Sequence <= o.predicted })
}

// land removes the commands up to a sequence number, which are confirmed.
func (o *outbox) land(sequence int64) {
	o.flying = slices.DeleteFunc(o.flying, func(f flight) bool { return f.Sequence <= sequence })
}

// refused tells the player that a confirmed tick refused one of their commands.
func (s *Session) refused(sequence int64, why error) {
	if i := slices.IndexFunc(s.outbox.flying, func(f flight) bool { return f.Sequence == sequence }); i >= 0 {
		s.drop(s.outbox.flying[i].given, why)
	}
}
