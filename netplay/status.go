package netplay

import (
	"fmt"
	"time"

	"github.com/tickwork/tickwork/internal/net/wire"
)

// A Status is where a session stands.
type Status int

// The statuses. [Over] and [Failed] are final. Their order means nothing.
const (
	// Connecting means that no relay has admitted the peer yet.
	Connecting Status = iota
	// Loading means that it is getting the match's state or giving it its first, or
	// catching up. [Session.Game] does not show the present yet.
	Loading
	// Waiting means that the match has too few players to start, or not all are ready.
	Waiting
	// Playing means that ticks run and commands are sent.
	Playing
	// Reconnecting means that the connection is lost. Commands are kept.
	Reconnecting
	// Over means that the referee ended the match, that the session reached
	// [Config.Until], or that it was closed.
	Over
	// Failed means that [Session.Err] tells why it cannot go on.
	Failed
)

func (s Status) String() string {
	if s < Connecting || s > Failed {
		return "unknown"
	}
	return [...]string{"connecting", "loading", "waiting", "playing", "reconnecting", "over", "failed"}[s]
}

// Status returns where the session stands.
func (s *Session) Status() Status {
	switch {
	case s.err != nil:
		return Failed
	case s.ended:
		return Over
	case s.result != nil:
		return Playing // the last ticks
	case s.match == 0 && s.link.welcomed:
		return Waiting // in a queue
	case s.match == 0:
		return Connecting
	case !s.link.welcomed:
		return Reconnecting
	case !s.link.loaded || s.transfer.awaited || s.owesFirstState():
		return Loading
	case s.clock.start == nil:
		return Waiting
	case s.player != 0 && !s.link.joined:
		return Loading
	}
	return Playing
}

// Err returns why the session has [Failed], or nil. It may wrap a [*RelayError],
// or an [*engine.Crash] with the stack of a panic in a tick.
func (s *Session) Err() error { return s.err }

// Result returns what the referee passed to [Session.End], once the session is [Over].
func (s *Session) Result() string {
	if s.result == nil || !s.ended {
		return ""
	}
	return *s.result
}

// Progress returns how far the session has got with showing the present, from 0 to 1.
// Below 1, draw a bar in place of the game, and take no orders. host does both.
func (s *Session) Progress() float64 {
	share := func(done, all int64) float64 { return min(float64(max(done, 0))/float64(max(all, 1)), 1) }
	t := &s.transfer
	const download = 0.9 // and the rest is catching up
	switch {
	case s.ended:
		return 1
	case t.awaited && t.waited:
		return download * (share(int64(s.room.Fetched), wire.AllFetched) + share(int64(len(t.download.data)), int64(t.download.size))) / 2
	case t.awaited:
		return download * share(int64(len(t.download.data)), int64(t.download.size))
	case s.match == 0 && s.link.welcomed: // in a queue
		return 1
	case s.match == 0:
		return 0
	case s.owesFirstState():
		return share(int64(s.room.Fetched), wire.AllFetched)
	case s.link.loaded || s.caughtUp && s.behind() <= s.ticksIn(10*time.Second): // which takes a few frames
		return 1
	}
	done := s.confirmed.tick() - t.loadedAt
	return download + (1-download)*share(done, done+s.behind())
}

// Stats are a session's measurements. Counts are since [Join].
type Stats struct {
	_ [0]func() // not comparable, so that it can gain any field
	// RoundTrip is the median of recent pings.
	RoundTrip time.Duration
	// Delay is how many ticks run before the one that takes a command submitted now.
	Delay int
	// Ahead is how many of the drawn game's ticks are not confirmed.
	Ahead int
	// Corrections counts rollbacks, and Rerun the ticks that they ran again.
	Corrections, Rerun int64
	// Bytes are those of messages, before compression and framing.
	BytesIn, BytesOut int64
	// Reconnections counts the times that a relay took the peer back.
	Reconnections int
	// Desyncs counts the times that this peer was out of step.
	Desyncs    int
	LastDesync Desync
}

// Stats returns the measurements as they stand.
func (s *Session) Stats() Stats {
	stats := s.stats
	stats.RoundTrip, stats.Ahead = s.clock.roundTrip, int(max(s.drawn.tick()-s.confirmed.tick(), 0))
	return stats
}

// Describe calls line with the status and each of [Stats], for people to read.
// The names and the texts may change with a release.
func (s *Session) Describe(line func(name, value string)) {
	stats, seconds := s.Stats(), max(s.now.Seconds(), 1)
	mode := fmt.Sprintf("%d ticks ahead", stats.Ahead)
	if s.config.Lockstep {
		mode = "none, lockstep"
	}
	seat := s.config.Role.String()
	if s.config.Role == Player {
		seat = fmt.Sprint("player ", s.Player())
	}
	line("Status", s.Status().String())
	if s.err != nil {
		line("Error", s.err.Error())
	}
	line("Relay", withoutTicket(s.url()))
	line("Seat", seat)
	line("Ping", fmt.Sprintf("%d ms", stats.RoundTrip.Milliseconds()))
	line("Input delay", fmt.Sprintf("%d ticks", stats.Delay))
	line("Confirmed", fmt.Sprint("tick ", s.confirmed.tick()))
	line("Prediction", mode)
	line("Rollbacks", fmt.Sprintf("%d, of %.1f ticks each", stats.Corrections, float64(stats.Rerun)/float64(max(stats.Corrections, 1))))
	line("Sent", fmt.Sprintf("%.1f kB, %.0f B a second", float64(stats.BytesOut)/1000, float64(stats.BytesOut)/seconds))
	line("Received", fmt.Sprintf("%.1f kB, %.0f B a second", float64(stats.BytesIn)/1000, float64(stats.BytesIn)/seconds))
	line("Reconnected", fmt.Sprintf("%d times", stats.Reconnections))
	line("Desyncs", fmt.Sprint(stats.Desyncs))
	if stats.Desyncs > 0 {
		line("Last desync", stats.LastDesync.String())
	}
}
