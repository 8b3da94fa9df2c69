package cluster_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/internal/check/bots"
	"github.com/tickwork/tickwork/internal/net/match"
	"github.com/tickwork/tickwork/internal/net/wire"
	"github.com/tickwork/tickwork/netplay"
)

// A witness holds every relay to what any of them has told any peer: each tick,
// the empty ones too, has the same entries on every connection.
type witness struct {
	t      testing.TB
	ticks  map[string]map[int64]string
	hellos map[string]wire.Hello
}

type watched struct {
	netplay.Conn
	witness *witness
	match   string
	last    int64
}

func (c *watched) Send(message []byte) {
	if hello, _ := match.ReadHello(message); hello != nil {
		w := c.witness
		if w.ticks == nil {
			w.ticks, w.hellos = map[string]map[int64]string{}, map[string]wire.Hello{}
		}
		if w.ticks[c.match] == nil {
			w.ticks[c.match] = map[int64]string{}
		}
		c.last, w.hellos[c.match] = hello.Tick, *hello
	}
	c.Conn.Send(message)
}

func (c *watched) Receive() ([]byte, error) {
	message, err := c.Conn.Receive()
	decoded, _ := wire.Decode(message)
	switch m := decoded.(type) {
	case *wire.Close:
		if m.Code == wire.Restarted {
			clear(c.witness.ticks[c.match])
		}
	case *wire.State:
		c.last = m.Tick
	case *wire.Tick:
		for c.last++; c.last < m.Number; c.last++ {
			c.note("[]")
		}
		c.note(fmt.Sprint(m.Entries))
	}
	return message, err
}

func (c *watched) note(entries string) {
	ticks := c.witness.ticks[c.match]
	if before, seen := ticks[c.last]; seen && before != entries {
		c.witness.t.Errorf("tick %d of %s was confirmed as %s, and then as %s", c.last, c.match, before, entries)
	}
	ticks[c.last] = entries
}

// audit has a new spectator ask for each match's log from its start, so that the
// present owner must repeat all that earlier ones confirmed.
func (w *witness) audit(ctx context.Context, fleet *bots.Fleet, dial func(match string) netplay.Conn) {
	w.t.Helper()
	for name, hello := range w.hellos {
		hello.Role, hello.Key, hello.Player, hello.Tick, hello.HasState, hello.Session = wire.Spectator, "auditor", 0, 0, true, 0
		var conn *watched
		wanted := int64(len(w.ticks[name]))
		assert.NoError(w.t, fleet.RunUntil(ctx, func() bool {
			if conn == nil {
				conn = dial(name).(*watched)
				conn.Send(wire.Encode(&hello))
			}
			for conn.last < wanted {
				message, err := conn.Receive()
				if err != nil {
					conn.Close()
					conn = nil
				}
				if message == nil {
					return false
				}
			}
			return true
		}))
		conn.Close()
	}
}
