package netplay

import (
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/core"
)

// A Fate is what is known of an effect.
type Fate int

// The fates.
const (
	// Predicted means that the effect's tick is not confirmed. One of the others follows.
	Predicted Fate = iota
	// Confirmed means that it happened, for every peer.
	Confirmed
	// Revoked means that it was predicted and did not happen.
	Revoked
)

func (f Fate) String() string {
	if f < Predicted || f > Revoked {
		return "unknown"
	}
	return [...]string{"predicted", "confirmed", "revoked"}[f]
}

// Observe is [events.Type.Observe] on the session's game for a view that can take
// an effect back. observer gets each effect as [Confirmed], or first as [Predicted]
// and later, unchanged, as Confirmed or [Revoked].
//
// An effect that a correction only moves to another tick is still the same one.
// If its target or payload changes it is revoked, and the new one is heard.
func Observe[T any](s *Session, t events.Type[T], observer func(e events.Effect[T], fate Fate)) events.Subscription {
	return t.Observe(s.drawn.World(), func(e events.Effect[T]) {
		if e.Tick <= s.confirmed.tick() {
			observer(e, Confirmed)
			return
		}
		latest := s.effects.open[len(s.effects.open)-1]
		latest.followers = append(latest.followers, func(fate Fate) { observer(e, fate) })
		observer(e, Predicted)
	})
}

// effects keeps the drawn game's observers from hearing again what they heard
// before a correction.
type effects struct {
	session *Session
	open    []*effect // heard and not yet settled, in order of hearing
	// doubted are those of them that a correction undid, until they happen again.
	doubted map[effectKey][]*effect
	// While correcting, keys hold the identities of predicted entities, not their handles.
	correcting bool
}

type effect struct {
	event     events.Command
	stopped   bool
	tick      int64
	doubted   bool
	followers []func(Fate)
}

type effectKey struct {
	def     *core.Def
	target  core.Handle
	payload string
	stopped bool
}

func (l *effects) keyOf(e *effect) effectKey {
	event := e.event
	if b := &l.session.births; l.correcting && len(b.byHandle) > 0 {
		event = renamed(event, b.stable)
	}
	record := bus.Command(event).Record(new(core.Encoder))
	return effectKey{bus.Command(event).Def(), record.Target, string(record.Data), e.stopped}
}

// isNew takes note of an effect of the drawn game, and reports whether its
// observers have yet to hear it.
func (l *effects) isNew(played bus.Effect) bool {
	s := l.session
	final := s.drawn.tick() <= s.confirmed.tick()
	if final && len(l.doubted) == 0 {
		return true
	}
	event, stopped := played.Event()
	e := &effect{event: events.Command(event), stopped: stopped, tick: s.drawn.tick()}
	if len(l.doubted) > 0 {
		key := l.keyOf(e)
		if same := l.doubted[key]; len(same) > 0 {
			same[0].event, same[0].tick, same[0].doubted = e.event, e.tick, false
			l.doubted[key] = same[1:]
			return false
		}
	}
	if !final {
		l.open = append(l.open, e)
	}
	return true
}

// doubt begins a correction, which undoes the ticks after one.
func (l *effects) doubt(after int64) {
	for _, e := range l.open {
		e.doubted = e.doubted || e.tick > after
	}
	l.correcting = true
	l.index()
}

// rename ends a correction. What has not happened again may yet, a few ticks late.
func (l *effects) rename(now func(ecs.Entity) ecs.Entity) {
	for _, e := range l.open {
		if e.doubted {
			e.event = renamed(e.event, now)
		}
	}
	l.correcting = false
	l.index()
}

func (l *effects) index() {
	clear(l.doubted)
	for _, e := range l.open {
		if e.doubted {
			key := l.keyOf(e)
			l.doubted[key] = append(l.doubted[key], e)
		}
	}
}

// settle tells the fate of each effect up to a confirmed tick. Doubted ones wait
// unless revoke is set.
func (l *effects) settle(tick int64, revoke bool) {
	revoked := false
	l.open = slices.DeleteFunc(l.open, func(e *effect) bool {
		if e.tick > tick || e.doubted && !revoke {
			return false
		}
		fate := Confirmed
		if e.doubted {
			fate, revoked = Revoked, true
		}
		for _, follower := range e.followers {
			l.session.news = append(l.session.news, func() { follower(fate) })
		}
		return true
	})
	if revoked {
		l.index()
	}
}
