package match

import (
	"time"

	"github.com/tickwork/tickwork/internal/net/wire"
)

// A Visit takes what a connection brings to its match, wherever that is.
type Visit interface {
	Receive(message []byte)
	// Expel drops the peer for a fault.
	Expel(reason *wire.Close)
	// Disconnect follows the end of the connection.
	Disconnect()
}

// A Stay is a [Visit] to a match in this process.
type Stay struct {
	// Peer is nil if it was refused. Then nothing is done.
	Peer *Peer
	// Do works on the match, under its lock.
	Do func(work func(m *Match, now time.Duration))
}

func (s Stay) do(work func(m *Match, now time.Duration)) {
	if s.Peer != nil {
		s.Do(work)
	}
}

// Receive implements [Visit].
func (s Stay) Receive(message []byte) {
	s.do(func(m *Match, now time.Duration) { m.Receive(s.Peer, message, now) })
}

// Expel implements [Visit].
func (s Stay) Expel(reason *wire.Close) {
	s.do(func(m *Match, _ time.Duration) { m.Expel(s.Peer, reason) })
}

// Disconnect implements [Visit].
func (s Stay) Disconnect() {
	s.do(func(m *Match, _ time.Duration) { m.Disconnect(s.Peer) })
}
