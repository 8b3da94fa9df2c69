// Package match is what a relay does for one match, as a state machine. It has
// no sockets, goroutines or clock: each call takes the time, and messages leave
// through a [Link]. One goroutine may use a match at a time.
//
// The time is on the relay's clock, which starts anywhere from zero and never
// goes back.
package match

import (
	"cmp"
	"crypto/sha256"
	"log/slog"
	"math/rand/v2"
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
	config  Config
	logger  *slog.Logger
	id      int64
	setup   wire.Setup
	traits  []wire.Trait
	isQueue bool // it only gathers players for other matches, and never starts
	phase   phase
	result  string

	maker    [sha256.Size]byte // the digest of its key
	members  []*member         // longest-seated first
	told     wire.Room         // what the peers last heard of them
	toldAt   time.Duration
	occupied time.Duration
	swept    time.Duration

	start  wire.Start
	closed int64    // the last tick that takes no more commands
	queue  []queued // for later ticks, in order of arrival
	log    tickLog

	checks []*poll // one for each second of the log, oldest first
	base   *state  // the latest agreed state; the log holds every tick after it
	survey *survey // for the next one
	// moved is when a state last made progress, and unsaveable is until when none is asked for.
	moved, unsaveable time.Duration
	crash             int64 // a tick in which a peer's game panicked, and which no one has got past

	journal *journal // nil unless the match is kept in a store
}

// New makes a match as the peer that says hello sets it up. That peer is the
// first to [Match.Admit], and its state is the match's first. The id, above
// zero, must differ from those of earlier matches with the same name.
func New(config Config, logger *slog.Logger, id int64, hello *wire.Hello, now time.Duration) (*Match, *wire.Close) {
	setup := hello.Setup
	setup.Seats = cmp.Or(setup.Seats, max(min(wire.DefaultSeats, config.MaxSeats), setup.Players))
	switch {
	case hello.Match != 0:
		return nil, gone()
	case hello.Intent == wire.JoinOnly || hello.Role == wire.Spectator:
		return nil, wire.Closing(wire.Missing, "there is no such match")
	case setup.Seats > config.MaxSeats:
		return nil, wire.Closing(wire.Denied, "the match needs %d seats, and this relay's -max-seats is %d", setup.Seats, config.MaxSeats)
	case setup.Spectators > config.MaxSpectators:
		return nil, wire.Closing(wire.Denied, "the match admits %d spectators, and this relay's -max-spectators is %d", setup.Spectators, config.MaxSpectators)
	}
	m := &Match{
		config: config, logger: logger, id: id, setup: setup, traits: hello.Traits, isQueue: hello.Intent == wire.Queue,
		maker: digest(hello.Key), moved: now, occupied: now, swept: now, closed: hello.Tick,
	}
	m.log.first, m.log.last = hello.Tick, hello.Tick
	return m, nil
}

// NewID returns an id that no one can guess.
func NewID() int64 { return 1 + rand.Int64N(1<<53) }

func gone() *wire.Close { return wire.Closing(wire.Gone, "the relay no longer has the match") }

// founding reports whether the match lacks its first state, which its first member owes.
func (m *Match) founding() bool { return m.phase == waiting && m.base == nil && !m.isQueue }

// Started reports whether the match has had its players, and has run.
func (m *Match) Started() bool { return m.phase != waiting }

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
	if m.isQueue {
		m.sweepQueue(now)
	} else {
		m.sweepChecks(now)
		m.tendState(now)
		m.trim()
	}
	m.tendRoom(now)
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
