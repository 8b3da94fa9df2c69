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
	event   events.Command
	stopped bool
	tick    int64
	// late is by how many ticks the player's commands up to the sequence number after
	// have come late since it was heard. It may happen that much later than tick.
	after, late int64
	doubted     bool
	key         effectKey // while it is doubted
	unsure      bool      // it is doubted, and names an entity whose spawning is too
	followers   []func(Fate)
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
	return keyOf(event, e.stopped)
}

func keyOf(event events.Command, stopped bool) effectKey {
	record := bus.Command(event).Record(new(core.Encoder))
	return effectKey{bus.Command(event).Def(), record.Target, string(record.Data), stopped}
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
	e := &effect{event: events.Command(event), stopped: stopped, tick: s.drawn.tick(), after: s.outbox.predicted}
	if same := l.takeDoubted(e); same != nil {
		*same = effect{event: e.event, stopped: stopped, tick: e.tick, after: e.after, followers: same.followers}
		return false
	}
	if !final {
		l.open = append(l.open, e)
	}
	return true
}

// takeDoubted returns the doubted effect that e is again, or nil. An entity that a
// late command leads to is spawned in another tick, and cannot be told from a new
// one. So for an effect on such an entity, all but the handles must be the same.
func (l *effects) takeDoubted(e *effect) *effect {
	if len(l.doubted) == 0 {
		return nil
	}
	key := l.keyOf(e)
	if same := l.doubted[key]; len(same) > 0 {
		l.doubted[key] = same[1:]
		return same[0]
	}
	blank := func(e *effect) effectKey {
		return keyOf(renamed(e.event, func(ecs.Entity) ecs.Entity { return ecs.None }), e.stopped)
	}
	for _, old := range l.open {
		if old.unsure && old.late > 0 && bus.Command(old.event).Def() == key.def && blank(old) == blank(e) {
			l.doubted[old.key] = slices.DeleteFunc(l.doubted[old.key], func(o *effect) bool { return o == old })
			return old
		}
	}
	return nil
}

// postpone follows a confirmed tick that lacks a command which was meant for it.
func (l *effects) postpone(sequence int64) {
	for _, e := range l.open {
		if e.doubted && e.after >= sequence {
			e.late++
		}
	}
}

// doubt begins a correction, which undoes the ticks after one.
func (l *effects) doubt(after int64) {
	for _, e := range l.open {
		if !e.doubted && e.tick > after {
			e.doubted, e.unsure = true, len(l.session.births.byHandle) > 0 && names(e.event, l.session.births.has)
		}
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
			e.key = l.keyOf(e)
			l.doubted[e.key] = append(l.doubted[e.key], e)
		}
	}
}

// settle tells the fate of each effect up to a confirmed tick. Doubted ones wait
// unless revoke is set.
func (l *effects) settle(tick int64, revoke bool) {
	revoked := false
	l.open = slices.DeleteFunc(l.open, func(e *effect) bool {
		if e.tick > tick-e.late || e.doubted && !revoke {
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
