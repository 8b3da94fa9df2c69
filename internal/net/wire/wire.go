// Package wire is the protocol between a peer and a relay: its messages, their
// bytes, and the limits that both sides know. docs/protocol.md describes it.
package wire

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// Version rises with any change that an older peer or relay could not follow.
// The version in a [Hello], and all of a [Close], keep their form for ever.
const Version = 2

// Limits on sizes, in bytes.
const (
	MaxFromPeer  = 120 << 10 // a message; only a Hello comes near it
	MaxFromRelay = 1 << 20
	MaxCommand   = 32 << 10
	MaxState     = 32 << 20
	MaxName      = 64 // of a player or a match
	MaxKey       = 128
	MaxText      = 4 << 10 // a result, or the reason for a Close
	MinChunk     = 1 << 10
	MaxChunk     = 16 << 10
)

// Batch is the longest that a peer which predicts waits to hear of an empty tick.
const Batch = 70 * time.Millisecond

// SeatHeld is how long the seat of a peer that lost its connection, and the ticks
// that it misses, are kept for it.
const SeatHeld = time.Minute

// Limits on a match.
const (
	MaxSeats      = 64
	DefaultSeats  = 8
	MaxSpectators = 64
	MaxRate       = 1000
)

// A peer's messages may cost FloodRate a second, and FloodBurst at once. A peer
// keeps under both by sending commands at SendRate and SendBurst, with at most
// SendWindow unconfirmed, however the network bunches them.
const (
	FloodRate  = 32 << 10
	FloodBurst = 448 << 10
	SendRate   = 24 << 10
	SendBurst  = 256 << 10
	SendWindow = 96 << 10
)

// Cost is what a message of that many bytes counts against the rates.
func Cost(size int) int { return size + 64 }

// A Bucket paces work. It starts full.
type Bucket struct {
	debt float64
	last time.Duration
}

// Take reports whether cost may be spent now, and if so spends it.
func (b *Bucket) Take(cost, rate, burst int, now time.Duration) bool {
	b.debt, b.last = max(b.debt-(now-b.last).Seconds()*float64(rate), 0), now
	if b.debt+float64(cost) > float64(burst) {
		return false
	}
	b.debt += float64(cost)
	return true
}

// Refund takes back a cost that was spent.
func (b *Bucket) Refund(cost int) { b.debt = max(b.debt-float64(cost), 0) }

// ValidName reports whether a name is short text on one line.
func ValidName(name string) bool {
	return len(name) <= MaxName && utf8.ValidString(name) && !strings.ContainsFunc(name, unicode.IsControl)
}

// A Role is what a peer does in a match. Packages netplay and relay export it, so
// its methods are part of the API.
type Role uint8

// The roles.
const (
	Player Role = iota
	Spectator
	Referee
)

func (r Role) String() string {
	if r > Referee {
		return "unknown"
	}
	return [...]string{"player", "spectator", "referee"}[r]
}

// The first byte of a message gives its kind.
const (
	kindClose = iota
	kindHello
	kindLoaded
	kindCommand
	kindPing
	kindCheck
	kindOffer
	kindChunk
	kindEnd
	kindBye
	kindWelcome
	kindRoom
	kindStart
	kindTick
	kindPong
	kindAsk
	kindFetch
	kindState
	kindReceipt
	kindWish
	kindCrash
)

func blank(kind byte) Message {
	switch kind {
	case kindClose:
		return new(Close)
	case kindHello:
		return new(Hello)
	case kindLoaded:
		return new(Loaded)
	case kindCommand:
		return new(Command)
	case kindPing:
		return new(Ping)
	case kindCheck:
		return new(Check)
	case kindOffer:
		return new(Offer)
	case kindChunk:
		return new(Chunk)
	case kindEnd:
		return new(End)
	case kindBye:
		return new(Bye)
	case kindWelcome:
		return new(Welcome)
	case kindRoom:
		return new(Room)
	case kindStart:
		return new(Start)
	case kindTick:
		return new(Tick)
	case kindPong:
		return new(Pong)
	case kindAsk:
		return new(Ask)
	case kindFetch:
		return new(Fetch)
	case kindState:
		return new(State)
	case kindReceipt:
		return new(Receipt)
	case kindWish:
		return new(Wish)
	case kindCrash:
		return new(Crash)
	}
	return nil
}
