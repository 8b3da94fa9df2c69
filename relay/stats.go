package relay

import (
	"sync/atomic"

	"github.com/tickwork/tickwork/internal/net/wire"
)

// Stats are a relay's measurements. All but Matches, Connections and Tunnels count from its start.
type Stats struct {
	Matches, Connections int
	// Commands have been taken from players, States given to peers who joined or
	// were out of step, and Desyncs found.
	Commands, States, Desyncs int64
	// Bytes are those of messages, before compression and framing.
	MessagesIn, MessagesOut, BytesIn, BytesOut int64
	// Closed counts the connections that the relay refused or ended, by the code
	// that it gave, such as "flooding".
	Closed map[string]int64

	// The rest are for a relay with a [Store]. Tunnels are the connections that it
	// passes to another relay, or gets from one.
	Tunnels int
	// Writes went to the store. Takeovers are matches that it restored from there,
	// and Losses those that it let go because a write failed or came too late.
	Writes, Takeovers, Losses int64
}

type traffic struct{ received, sent flow }

type flow struct{ messages, bytes atomic.Int64 }

func (f *flow) add(size int) {
	f.messages.Add(1)
	f.bytes.Add(int64(size))
}

// Stats returns the measurements as they stand.
func (s *Server) Stats() Stats {
	c, in, out := &s.counters, &s.traffic.received, &s.traffic.sent
	stats := Stats{
		Commands: c.Commands.Load(), States: c.States.Load(), Desyncs: c.Desyncs.Load(),
		MessagesIn: in.messages.Load(), MessagesOut: out.messages.Load(), BytesIn: in.bytes.Load(), BytesOut: out.bytes.Load(),
		Closed: map[string]int64{},
	}
	for code := range wire.Codes {
		stats.Closed[code.String()] = c.Closes[code].Load()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	stats.Matches, stats.Connections = len(s.rooms), len(s.links)
	if s.node != nil {
		n := s.node.Stats()
		stats.Matches, stats.Tunnels, stats.Writes, stats.Takeovers, stats.Losses = n.Matches, n.Tunnels, n.Writes, n.Takeovers, n.Losses
	}
	return stats
}
