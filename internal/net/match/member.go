package match

import (
	"crypto/sha256"
	"math"
	"slices"
	"time"

	"github.com/tickwork/tickwork/internal/net/wire"
)

const never = math.MaxInt64

// A member is someone in a match, across connections.
type member struct {
	key, device [sha256.Size]byte
	role        wire.Role
	player      int
	name        string

	peer  *Peer // nil while it is not connected
	heard time.Duration
	quit  bool // it said goodbye, or was dropped for good
	flood wire.Bucket
	wish  wire.Wish
	// session and attempt are those of its latest hello.
	session, attempt int64

	// A player is present from its Joins or Returns entry to its Leaves.
	present, wasPresent bool
	accepted, ordered   int64 // its last command in the queue, and in a closed tick
	lastTick            int64 // of its last queued entry
	queued              int   // the cost of its queued entries

	// For a journal: present and wasPresent as the closed ticks have them, and the
	// command after which its latest session began to count.
	inPlay, played bool
	floor          int64
	restored       bool // it has not connected since the match was

	votesFrom int64 // the first tick of which it can know the state
	lastGood  int64
	desyncs   wire.Bucket
	need      *need
}

// lapsed reports whether the member's place may go to another.
func (m *member) lapsed(now time.Duration) bool {
	return m.peer == nil && !m.present && (m.quit || now-m.heard > wire.SeatHeld)
}

// holdsSeat reports whether the member has played, and may go on playing.
func (m *member) holdsSeat(now time.Duration) bool { return m.wasPresent && !m.lapsed(now) }

func (m *member) attributes() []any {
	return []any{"role", m.role.String(), "player", m.player, "name", m.name}
}

// A Peer is one connection of a member.
type Peer struct {
	link   Link
	member *member
	prompt bool
	loaded bool
	since  time.Duration

	loads  bool   // it gets no tick until it has got a state
	giving *state // the one that it is being sent, or nil
	sender wire.Sender
	sent   int64 // the last tick
	flowed time.Duration
	credit int // how many bytes of states it has been told to send
}

func (p *Peer) send(m wire.Message) { p.link.Send(wire.Encode(m)) }

func (p *Peer) congested() bool { return p.link.Backlog() > maxBacklog }

func (m *Match) count(matches func(*member) bool) (n int) {
	for _, member := range m.members {
		if matches(member) {
			n++
		}
	}
	return n
}

func (m *Match) broadcast(message wire.Message) {
	data := wire.Encode(message)
	for _, member := range m.members {
		if member.peer != nil {
			member.peer.link.Send(data)
		}
	}
}

// Disconnect notes that a connection has ended. The member keeps its place.
func (m *Match) Disconnect(p *Peer) {
	if p.member.peer != p {
		return
	}
	p.member.peer = nil
	m.logger.Info("peer disconnected", p.member.attributes()...)
}

// drop ends a connection, if there is one, with the reason.
func (m *Match) drop(p *Peer, reason *wire.Close) {
	if p == nil {
		return
	}
	p.member.peer = nil
	m.config.Counters.Refuse(p.link, reason)
	m.logger.Info("peer dropped", append(p.member.attributes(), "code", reason.Code.String(), "reason", reason.Text)...)
}

// Expel drops a peer that broke the protocol. A player leaves at once.
func (m *Match) Expel(p *Peer, reason *wire.Close) {
	if p.member.peer == p {
		m.drop(p, reason)
		m.quit(p.member)
	}
}

func (m *Match) quit(member *member) {
	member.quit = true
	m.leave(member)
}

func (m *Match) join(member *member) {
	if member.player == 0 || member.present || m.phase != running {
		return
	}
	kind := wire.Joins
	if member.wasPresent {
		kind = wire.Returns
	}
	member.present, member.wasPresent = true, true
	m.enqueue(member, 0, wire.Entry{Kind: kind, Data: []byte(member.name)})
}

func (m *Match) leave(member *member) {
	if member.present {
		member.present = false
		m.enqueue(member, 0, wire.Entry{Kind: wire.Leaves})
	}
}

func (m *Match) sweepMembers(now time.Duration) {
	for _, member := range m.members {
		switch p := member.peer; {
		case now-member.heard > Timeout:
			m.drop(p, wire.Closing(wire.Silent, "the relay heard nothing for %v", Timeout))
			m.leave(member)
		case p == nil:
		case now-p.flowed > Timeout || !p.loads && p.sent < m.log.first:
			m.drop(p, wire.Closing(wire.Slow, "the peer reads too slowly"))
		default:
			m.occupied = now
		}
	}
	if m.founding() && len(m.members) > 0 && (m.members[0].quit || now-m.moved > 2*Timeout) {
		m.Stop(wire.Closing(wire.Gone, "the peer that made the match did not give its state"))
	}
	if m.crash != 0 && m.count(func(o *member) bool { return o.role != wire.Spectator && !o.lapsed(now) }) == 0 {
		m.Stop(wire.Closing(wire.Crashed, "the game panicked in tick %d", m.crash))
	}
	// A seat is kept until another needs it, unless its player quit without having played.
	m.members = slices.DeleteFunc(m.members, func(o *member) bool { return !o.wasPresent && o.lapsed(now) && (o.player == 0 || o.quit) })
}
