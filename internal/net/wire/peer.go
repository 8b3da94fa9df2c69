package wire

import (
	"crypto/sha256"
	"time"
)

// Hello is a peer's first message on each connection.
type Hello struct {
	Role   Role
	Intent Intent
	Key    string // the secret by which the relay knows the peer again
	// Device, unless it is empty, is a secret that all sessions of this player on one
	// machine share. By it a new session gets the place that an earlier one has left.
	Device string
	Name   string
	// Prompt asks for each empty tick at once, where others get them in batches.
	Prompt bool

	// Match and Player are those of an earlier Welcome, or zero.
	Match  int64
	Player int
	// Tick is the last that the peer has received or, if it has no state of the
	// match yet, the one at which its own game stands.
	Tick     int64
	HasState bool

	// Setup counts if the peer makes the match. A later peer must have the same Traits.
	Setup
	Traits []Trait

	// Session is random, and Attempt counts its connections. By them a hello that
	// was held up cannot replace a later one. A Session of zero does without.
	Session, Attempt int64
}

// An Intent is what a peer wants of the name that it connects to.
type Intent uint8

// The intents.
const (
	JoinOrMake Intent = iota
	JoinOnly
	// Queue waits for others with the same Traits and Players, whatever the name.
	Queue
)

// A Setup is what the maker of a match decides.
type Setup struct {
	Rate int
	// Players is how many the match waits for. Seats of zero leaves it to the relay.
	Players, Seats, Spectators int
	// ReadyCheck has it also wait until every player says that they are ready.
	ReadyCheck bool
}

func (s *Setup) fields(c *codec) {
	number(c, &s.Rate, MaxRate)
	number(c, &s.Players, MaxSeats)
	number(c, &s.Seats, MaxSeats)
	number(c, &s.Spectators, MaxSpectators)
	c.flag(&s.ReadyCheck)
	c.require(s.Rate > 0 && s.Players > 0 && (s.Seats == 0 || s.Players <= s.Seats))
}

// A Trait is one thing in which two games must agree.
type Trait struct{ Name, Value string }

func (*Hello) kind() byte { return kindHello }
func (m *Hello) fields(c *codec) {
	version := int64(Version)
	c.numbers(&version)
	if version != Version {
		c.fail(VersionError(version))
	}
	number(c, &m.Role, Referee)
	number(c, &m.Intent, Queue)
	text(c, &m.Key, MaxKey)
	text(c, &m.Device, MaxKey)
	text(c, &m.Name, MaxName)
	c.flag(&m.Prompt)
	c.numbers(&m.Match)
	number(c, &m.Player, MaxSeats)
	c.numbers(&m.Tick)
	c.flag(&m.HasState)
	m.Setup.fields(c)
	list(c, &m.Traits, func(t *Trait, c *codec) {
		text(c, &t.Name, MaxText)
		text(c, &t.Value, MaxText)
	})
	c.numbers(&m.Session, &m.Attempt)
	c.require(m.Key != "" && ValidName(m.Name))
}

// Loaded says that the peer has the state and has caught up. A player then joins.
type Loaded struct{}

func (*Loaded) kind() byte    { return kindLoaded }
func (*Loaded) fields(*codec) {}

// Wish says whether a player is ready to start, and whether they want a rematch.
type Wish struct{ Ready, Rematch bool }

func (*Wish) kind() byte { return kindWish }
func (m *Wish) fields(c *codec) {
	c.flag(&m.Ready)
	c.flag(&m.Rematch)
}

// Crash says that the game panicked in a confirmed tick.
type Crash struct{ Tick int64 }

func (*Crash) kind() byte        { return kindCrash }
func (m *Crash) fields(c *codec) { c.numbers(&m.Tick) }

// Command asks for Data to be put into Tick, or the first open one after it.
type Command struct {
	Sequence int64 // counts a seat's commands, from 1
	Tick     int64
	Data     []byte
}

func (*Command) kind() byte { return kindCommand }
func (m *Command) fields(c *codec) {
	c.numbers(&m.Sequence, &m.Tick)
	text(c, &m.Data, MaxCommand)
}

// Ping asks for a [Pong]. Sent is on the peer's own clock.
type Ping struct{ Sent time.Duration }

func (*Ping) kind() byte        { return kindPing }
func (m *Ping) fields(c *codec) { number(c, &m.Sent, maxNumber) }

// Check gives the checksum of the confirmed state, after each tick that is a
// multiple of the rate.
type Check struct {
	Tick int64
	Sum  string
}

func (*Check) kind() byte { return kindCheck }
func (m *Check) fields(c *codec) {
	c.numbers(&m.Tick)
	text(c, &m.Sum, sha256.Size)
}

// Offer answers [Ask] with the size and the SHA-256 of a save. A size of zero
// says that the state cannot be saved, or is too large.
type Offer struct {
	Tick   int64
	Size   int
	Digest string
}

func (*Offer) kind() byte { return kindOffer }
func (m *Offer) fields(c *codec) {
	c.numbers(&m.Tick)
	number(c, &m.Size, MaxState)
	text(c, &m.Digest, sha256.Size)
}

// End is the referee's word that the match is over.
type End struct{ Result string }

func (*End) kind() byte        { return kindEnd }
func (m *End) fields(c *codec) { text(c, &m.Result, MaxText) }

// Bye says that the peer leaves.
type Bye struct{}

func (*Bye) kind() byte    { return kindBye }
func (*Bye) fields(*codec) {}
