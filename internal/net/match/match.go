// Package match is what a relay does for one match, as a state machine. It has
// no sockets, goroutines or clock: each call takes the time, and messages leave
// through a [Link]. One goroutine may use a match at a time.
//
// The time is on the relay's clock, which starts anywhere from zero and never
// goes back.
package match

import (
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/tickwork/tickwork/internal/net/wire"
)

// Times and sizes that are the same in every match.
const (
	// Timeout is how long a peer may be silent, or not read, before it is dropped.
	Timeout = 10 * time.Second
	// DefaultKeepEmpty leaves time for a last player to reload a page, or to reconnect.
	DefaultKeepEmpty = 2 * time.Minute
	// hold is how long the seat of a peer that lost its connection, and the
	// ticks that it misses, are kept for it.
	hold = time.Minute
	// maxBacklog is the bytes that may wait for a peer before the match stops
	// sending to it. It goes on from where it stopped.
	maxBacklog = 256 << 10
)

// Config is what the matches of one relay share.
type Config struct {
	MaxSeats, MaxSpectators int
	// KeepEmpty is how long a match lasts with no one connected.
	KeepEmpty time.Duration
	Counters  *Counters
}

// Counters add up what the matches do.
type Counters struct {
	Commands, Desyncs, States atomic.Int64
	// Closes counts connections that the relay ended, by wire.Code.
	Closes [wire.Codes]atomic.Int64
}

// A Link is the sending side of a connection. Its methods never block.
type Link interface {
	// Send queues a message, which no one changes afterwards.
	Send(message []byte)
	// Backlog returns the bytes that are queued.
	Backlog() int
	// Close ends the connection after what is queued.
	Close()
}

// A phase is a part of a match's life. They follow in this order.
type phase int

const (
	waiting   phase = iota // for the first state and for enough players
	running                // ticks close
	over                   // the referee has given the result
	forgotten              // no one is connected, or ever will be
)

// A Match orders its players' commands into ticks.
type Match struct {
	config Config
	logger *slog.Logger
	id     int64
	setup  wire.Hello // of the peer that made it
	phase  phase
	result string

	members  []*member // longest-seated first
	made     time.Duration
	occupied time.Duration
	swept    time.Duration

	start  wire.Start
	closed int64    // the last tick that takes no more commands
	queue  []queued // for later ticks, in order of arrival
	log    tickLog

	checks []*poll // one for each second of the log, oldest first
	base   *state  // the latest agreed state; the log holds every tick after it
	survey *survey // for the next one

	journal *journal // nil unless the match is kept in a store
}

// New makes a match as the peer that says hello sets it up. That peer is the
// first to [Match.Admit], and its state is the match's first. The id, above
// zero, must differ from those of earlier matches with the same name.
func New(config Config, logger *slog.Logger, id int64, hello *wire.Hello, now time.Duration) (*Match, *wire.Close) {
	if hello.Match != 0 {
		return nil, gone()
	}
	if hello.Players > config.MaxSeats {
		return nil, wire.Closing(wire.Full, "the match needs %d players, and this relay seats %d", hello.Players, config.MaxSeats)
	}
	m := &Match{config: config, logger: logger, id: id, setup: *hello, made: now, occupied: now, swept: now, closed: hello.Tick}
	m.setup.Seats = min(hello.Seats, config.MaxSeats)
	m.log.first, m.log.last = hello.Tick, hello.Tick
	return m, nil
}

func gone() *wire.Close { return wire.Closing(wire.Gone, "the relay no longer has the match") }

// Forgotten reports whether the match has ended for good, and can be let go.
func (m *Match) Forgotten() bool { return m.phase == forgotten }

// Advance does all that is due. Call it at [Match.Next], or more often.
func (m *Match) Advance(now time.Duration) {
	m.closeDue(now)
	if now >= m.swept+sweepEvery {
		m.swept = now.Truncate(sweepEvery) // the same moments for all matches
		m.sweep(now)
	}
	m.flush(now)
}

// sweepEvery is the time between looks at all that has a timeout.
const sweepEvery = 100 * time.Millisecond

// Next returns when [Match.Advance] has work to do. Any other call may change it.
func (m *Match) Next() time.Duration {
	next := m.swept + sweepEvery
	if m.phase == running {
		next = min(next, m.closingTime(m.nextToSend()))
	}
	return next
}

func (m *Match) sweep(now time.Duration) {
	m.sweepMembers(now)
	m.sweepChecks(now)
	m.tendState(now)
	m.trim()
	if now-m.occupied > m.config.KeepEmpty {
		m.Stop(gone())
	}
}

// Stop ends the match, and closes every connection with the reason.
func (m *Match) Stop(reason *wire.Close) {
	if m.phase == forgotten {
		return
	}
	m.phase = forgotten
	for _, member := range m.members {
		if member.peer != nil {
			m.feed(member.peer, 1) // so that all have the same last tick
		}
		m.drop(member.peer, reason)
	}
	m.logger.Info("match forgotten", "tick", m.closed, "reason", reason.Text)
}

// ticks returns the whole ticks in d.
func (m *Match) ticks(d time.Duration) int64 {
	rate := int64(m.setup.Rate)
	return int64(d/time.Second)*rate + int64(d%time.Second)*rate/int64(time.Second)
}

// duration is the inverse of ticks.
func (m *Match) duration(ticks int64) time.Duration {
	n, rate := time.Duration(ticks), time.Duration(m.setup.Rate)
	return n/rate*time.Second + (n%rate*time.Second+rate-1)/rate
}

// closingTime returns when a tick stops taking commands.
func (m *Match) closingTime(tick int64) time.Duration {
	return m.start.At + m.duration(tick-m.start.Tick)
}
