package match

import (
	"time"

	"github.com/tickwork/tickwork/internal/net/wire"
)

// Receive takes an untrusted message from a peer, and keeps its bytes.
func (m *Match) Receive(p *Peer, message []byte, now time.Duration) {
	if p.member.peer != p {
		return
	}
	m.closeDue(now)
	p.member.heard = now
	if fault := m.receive(p, message, now); fault != nil {
		m.Expel(p, fault)
	}
	m.flush(now)
}

func (m *Match) receive(p *Peer, message []byte, now time.Duration) (fault *wire.Close) {
	decoded, err := wire.Decode(message)
	if err != nil {
		return wire.Closing(wire.Malformed, "%v", err)
	}
	switch message := decoded.(type) { // a transfer has its own bounds
	case *wire.Chunk:
		return m.takeChunk(p, message, now)
	case *wire.Receipt:
		if p.sender.Take(message, now) {
			return nil
		}
	}
	if !p.member.flood.Take(wire.Cost(len(message)), wire.FloodRate, wire.FloodBurst, now) {
		return wire.Closing(wire.Flooding, "the peer sends more than %d bytes a second", wire.FloodRate)
	}
	switch message := decoded.(type) {
	case *wire.Ping:
		if !p.congested() {
			p.send(&wire.Pong{Sent: message.Sent, Now: now})
		}
	case *wire.Receipt: // of a transfer that has ended
	case *wire.Loaded:
		m.takeLoaded(p, now)
	case *wire.Wish:
		p.member.wish = *message
	case *wire.Crash:
		if p.member.role != wire.Spectator && message.Tick <= m.log.last {
			m.crash = message.Tick
		}
	case *wire.Command:
		return m.takeCommand(p, message)
	case *wire.Check:
		m.takeCheck(p.member, message, now)
	case *wire.Offer:
		m.takeOffer(p.member, message, now)
	case *wire.End:
		return m.takeEnd(p, message)
	case *wire.Bye:
		m.Disconnect(p)
		m.quit(p.member)
		p.link.Close()
	default:
		return wire.Closing(wire.Malformed, "a peer may not send %T now", message)
	}
	return nil
}

func (m *Match) takeLoaded(p *Peer, now time.Duration) {
	if p.loaded || p.loads {
		return
	}
	p.loaded = true
	m.join(p.member)
	m.startIfReady(now)
}

func (m *Match) takeCommand(p *Peer, c *wire.Command) (fault *wire.Close) {
	member := p.member
	switch {
	case m.phase == over:
		return nil
	case !member.present:
		return wire.Closing(wire.Malformed, "only a player who has joined may send commands")
	case c.Sequence != member.accepted+1:
		return wire.Closing(wire.Malformed, "command %d follows command %d", c.Sequence, member.accepted)
	case member.queued > wire.FloodBurst:
		return wire.Closing(wire.Flooding, "the peer sends commands faster than ticks take them")
	}
	member.accepted = c.Sequence
	m.config.Counters.Commands.Add(1)
	m.enqueue(member, c.Tick, wire.Entry{Kind: wire.Commands, Sequence: c.Sequence, Data: c.Data})
	return nil
}

func (m *Match) takeEnd(p *Peer, end *wire.End) (fault *wire.Close) {
	if p.member.role != wire.Referee {
		return wire.Closing(wire.Denied, "only the referee may end the match")
	}
	if m.phase != over {
		m.phase, m.result, m.queue = over, end.Result, nil
		m.logger.Info("match over", "tick", m.closed, "result", end.Result)
	}
	return nil
}
