package match

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"time"

	"github.com/tickwork/tickwork/internal/net/wire"
)

// A queue is a [Match] that never starts. It has a name like any other, so relays
// that share a store share their queues too.

// NameFor returns the name of the match that a hello is for, given the one in its
// URL. That of a queue stands for the game, and no URL can name it.
func NameFor(name string, hello *wire.Hello) string {
	if hello.Intent != wire.Queue {
		return name
	}
	game := sha256.Sum256(wire.Encode(&wire.Hello{Traits: hello.Traits}))
	return fmt.Sprintf("\tqueue-%x-%d", game[:16], hello.Players)
}

func (m *Match) admitToQueue(link Link, hello *wire.Hello, now time.Duration) *Peer {
	member := m.find(hello.Key)
	if member == nil {
		member = newMember(hello)
		m.members = append(m.members, member)
	}
	p := m.connect(member, link, hello, now)
	p.loads = true
	p.send(&wire.Welcome{})
	p.send(m.room(now))
	m.sweepQueue(now)
	return p
}

// sweepQueue sends the players on to new matches, in order of arrival.
func (m *Match) sweepQueue(now time.Duration) {
	var group []*member
	for _, o := range m.members {
		if o.peer != nil && now-o.heard < pulse {
			group = append(group, o)
		}
		if len(group) < m.setup.Players {
			continue
		}
		secrets := fmt.Append(nil, m.id, now)
		for _, o := range group {
			secrets = append(secrets, o.key[:]...)
		}
		random := sha256.Sum256(secrets)
		for _, o := range group {
			m.drop(o.peer, &wire.Close{Code: wire.Matched, Text: wire.MakeCode(binary.BigEndian.Uint64(random[:]))})
		}
		group = nil
	}
	m.members = slices.DeleteFunc(m.members, func(o *member) bool { return o.peer == nil })
}
