package wire

import (
	"fmt"
	"strings"
	"time"
)

// Welcome admits a peer. In a queue all its fields are zero.
type Welcome struct {
	Match  int64 // tells this match from others that had its name
	Player int   // zero for a peer with no seat
	// Sequence is that of the seat's last command that the relay has.
	Sequence int64
	// Tick is the match's latest.
	Tick int64
	// Loads is set if a [State] will come. Otherwise the peer's own is good.
	Loads bool
	// Present is set if the game has the player already, and no entry will say so.
	Present bool
}

func (*Welcome) kind() byte { return kindWelcome }
func (m *Welcome) fields(c *codec) {
	c.numbers(&m.Match)
	number(c, &m.Player, MaxSeats)
	c.numbers(&m.Sequence, &m.Tick)
	c.flag(&m.Loads)
	c.flag(&m.Present)
}

// Room tells how the match is set up, and who is in it. It comes with each change,
// and every second while the match waits.
type Room struct {
	Setup
	// Fetched is how much of the match's first state the relay has, up to AllFetched.
	Fetched int
	Members []Member
}

// AllFetched is the whole of a state, in [Room.Fetched].
const AllFetched = 100

// A Member is a player in a [Room].
type Member struct {
	Player int
	Name   string
	Wish
}

func (*Room) kind() byte { return kindRoom }
func (m *Room) fields(c *codec) {
	m.Setup.fields(c)
	c.require(m.Seats > 0)
	number(c, &m.Fetched, AllFetched)
	list(c, &m.Members, func(member *Member, c *codec) {
		number(c, &member.Player, MaxSeats)
		text(c, &member.Name, MaxName)
		member.fields(c)
		c.require(ValidName(member.Name))
	})
}

// Start sets the match's clock: Tick closed At that time on the relay's clock,
// and the others follow at the rate. It comes again after the relay has stalled.
type Start struct {
	Tick int64
	At   time.Duration
}

func (*Start) kind() byte { return kindStart }
func (m *Start) fields(c *codec) {
	c.numbers(&m.Tick)
	number(c, &m.At, maxNumber)
}

// Tick confirms a tick with its entries, and all since the last one as empty.
type Tick struct {
	Number  int64
	Entries []Entry
}

// An Entry is one thing that a player does in a tick.
type Entry struct {
	Kind     EntryKind
	Player   int
	Sequence int64  // of a command
	Data     []byte // a command, or the name of one who joins
}

// An EntryKind is the kind of an [Entry].
type EntryKind uint8

// The kinds of entry.
const (
	Commands EntryKind = iota
	Joins
	Returns
	Leaves
)

func (*Tick) kind() byte { return kindTick }
func (m *Tick) fields(c *codec) {
	c.numbers(&m.Number)
	list(c, &m.Entries, func(e *Entry, c *codec) {
		number(c, &e.Kind, Leaves)
		number(c, &e.Player, MaxSeats)
		c.numbers(&e.Sequence)
		text(c, &e.Data, MaxCommand)
		c.require(e.Player > 0)
	})
}

// Pong answers a [Ping]. Now is on the relay's clock.
type Pong struct{ Sent, Now time.Duration }

func (*Pong) kind() byte { return kindPong }
func (m *Pong) fields(c *codec) {
	number(c, &m.Sent, maxNumber)
	number(c, &m.Now, maxNumber)
}

// Ask tells a peer to save its confirmed state after a tick, and [Offer] it.
type Ask struct{ Tick int64 }

func (*Ask) kind() byte        { return kindAsk }
func (m *Ask) fields(c *codec) { c.numbers(&m.Tick) }

// Fetch tells a peer to send the save that it offered, in chunks.
type Fetch struct{ Tick int64 }

func (*Fetch) kind() byte        { return kindFetch }
func (m *Fetch) fields(c *codec) { c.numbers(&m.Tick) }

// State follows the last chunk of the agreed state. The ticks after it come next.
type State struct {
	Tick int64
	// Latest is the match's latest tick. The seat's commands up to Sequence are
	// in that tick or before it.
	Latest, Sequence int64
	// Desync, unless it is zero, is a tick after which the peer's own state was not
	// the agreed one, as it still was after LastGood.
	Desync, LastGood int64
}

func (*State) kind() byte { return kindState }
func (m *State) fields(c *codec) {
	c.numbers(&m.Tick, &m.Latest, &m.Sequence, &m.Desync, &m.LastGood)
	c.require(m.Latest >= m.Tick)
}

// Close is the relay's last message on a connection.
type Close struct {
	Code Code
	Text string
}

func (*Close) kind() byte { return kindClose }
func (m *Close) fields(c *codec) {
	number(c, &m.Code, 255)
	text(c, &m.Text, MaxText)
}

// Closing returns a Close, with its text cut to the limit.
func Closing(code Code, format string, args ...any) *Close {
	text := fmt.Sprintf(format, args...)
	return &Close{code, strings.ToValidUTF8(text[:min(len(text), MaxText)], "")}
}

// A Code is the kind of reason for a [Close].
type Code uint8

// After one of the codes below Over the peer may connect again.
const (
	Unavailable Code = iota // the relay is stopping, or cannot serve the match now
	Silent
	Slow
	Over // Text is the result
	Denied
	Mismatch
	Full
	Gone
	Replaced
	Malformed
	Flooding
	Dishonest
	Missing // there is no match of that name, and this peer may not make one
	Limited // its address has tried too many codes
	Crashed
	Restarted // the peer joins or makes the match of that name afresh
	Matched   // it does so with the code in Text
	Codes     // how many there are
)

var codeNames = [...]string{
	"unavailable", "silent", "slow", "over", "denied", "mismatch", "full", "gone", "replaced", "malformed", "flooding", "dishonest",
	"missing", "limited", "crashed", "restarted", "matched",
}

func (c Code) String() string {
	if int(c) < len(codeNames) {
		return codeNames[c]
	}
	return "unknown"
}

// Final reports whether the peer cannot go on in this match.
func (c Code) Final() bool { return c >= Over }
