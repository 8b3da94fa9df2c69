package wire

import (
	"crypto/sha256"
	"time"
)

// Hello is a peer's first message on each connection.
type Hello struct {
	Role Role
	Key  string // the secret by which the relay knows the peer again
	Name string
	// Prompt asks for each empty tick at once, where others get them in batches.
	Prompt bool

	// Match and Player are those of an earlier Welcome, or zero.
	Match  int64
	Player int
	// Tick is the last that the peer has received or, if it has no state of the
	// match yet, the one at which its own game stands.
	Tick     int64
	HasState bool

	// These set up a new match. A later peer must have the same Traits.
	Rate, Players, Seats int
	Traits               []Trait

	// Session is random, and Attempt counts its connections. By them a hello that
	// was held up cannot replace a later one. A Session of zero does without.
	Session, Attempt int64
}

// A Trait is one thing in which two games must agree.
type Trait struct{ Name, Value string }

func (*Hello) kind() byte { return kindHello }
func (m *Hello) fields(c *codec) {
	version := int64(Version)
	c.numbers(&version)
	if version != Version {
		c.fail(ErrVersion)
	}
	number(c, &m.Role, Referee)
	text(c, &m.Key, MaxKey)
	text(c, &m.Name, MaxName)
	c.flag(&m.Prompt)
	c.numbers(&m.Match)
	number(c, &m.Player, MaxSeats)
	c.numbers(&m.Tick)
	c.flag(&m.HasState)
	number(c, &m.Rate, MaxRate)
	number(c, &m.Players, MaxSeats)
	number(c, &m.Seats, MaxSeats)
	list(c, &m.Traits, func(t *Trait, c *codec) {
		text(c, &t.Name, MaxText)
		text(c, &t.Value, MaxText)
	})
	c.numbers(&m.Session, &m.Attempt)
	c.require(m.Key != "" && ValidName(m.Name) && m.Rate > 0 && m.Players > 0 && m.Players <= m.Seats)
}

// Ready says that the peer has the state and has caught up. A player then joins.
type Ready struct{}

func (*Ready) kind() byte    { return kindReady }
func (*Ready) fields(*codec) {}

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

// Offer answers [Ask] with the size and the SHA-256 of a save.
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
	c.require(m.Size > 0)
}

// Chunk is the next part of the save of a tick, in either direction. All but the
// last have ChunkSize bytes.
type Chunk struct {
	Tick int64
	Data []byte
}

func (*Chunk) kind() byte { return kindChunk }
func (m *Chunk) fields(c *codec) {
	c.numbers(&m.Tick)
	text(c, &m.Data, ChunkSize)
}

// End is the referee's word that the match is over.
type End struct{ Result string }

func (*End) kind() byte        { return kindEnd }
func (m *End) fields(c *codec) { text(c, &m.Result, MaxText) }

// Bye says that the peer leaves.
type Bye struct{}

func (*Bye) kind() byte    { return kindBye }
func (*Bye) fields(*codec) {}
