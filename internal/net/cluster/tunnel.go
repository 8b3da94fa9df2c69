package cluster

import (
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/tickwork/tickwork/internal/net/match"
	"github.com/tickwork/tickwork/internal/net/wire"
)

const (
	// beatEvery is the longest that an end of a tunnel says nothing.
	beatEvery = 400 * time.Millisecond
	// reportEvery is the bytes that a peer may take before the owner is told.
	reportEvery = 64 << 10
)

// A frame is a message between relays.
type frame struct {
	_            struct{} `cbor:",toarray"`
	Kind         frameKind
	From, Tunnel string
	Serial       int64 // counts the sender's frames in this tunnel
	Taken        int   // the cost of all that the peer has been sent and has read
	Data         []byte
	Opening      *opening
}

type opening struct {
	_        struct{} `cbor:",toarray"`
	Match    string
	Stranger *wire.Close
	// New asks the relay to make the match, whose log ends with the record Last.
	New  bool
	Last uint64
}

type frameKind uint8

const (
	opens    frameKind = iota // with a hello
	declines                  // the relay does not have the match
	beats
	carries
	expels // with the reason
	closes

	frameKinds // how many there are
)

// A tunnel carries a connection from the relay that a peer came to, its gateway,
// to the one that owns the match. Each has one of these: a [match.Visit] at the gateway,
// and a [match.Link] at the owner. A lost frame or a silence ends the connection,
// and the peer's next one goes on from the log.
type tunnel struct {
	node *Node
	name string

	peer     match.Link    // at the gateway
	visit    match.Visit   // at the owner, once it has answered
	answered chan struct{} // closed once the owner has accepted or declined

	mu           sync.Mutex
	relay        string // at the other end
	open, ended  bool   // it has been accepted; it is over
	out, in      int64  // serials
	spoke, heard time.Duration
	// The cost of the messages for the peer, and how much of it has been reported taken.
	carried, taken int
}

// dial returns nil if the relay declines, or does not answer in time.
func (n *Node) dial(relay string, g Guest, last uint64, link match.Link, patience time.Duration) match.Visit {
	t := &tunnel{node: n, name: fmt.Sprint(n.name, n.serial.Add(1)), peer: link, relay: relay, answered: make(chan struct{})}
	n.addTunnel(t)
	t.send(frame{Kind: opens, Data: wire.Encode(g.Hello), Opening: &opening{Match: g.Match, Stranger: g.Stranger, New: relay == AnyRelay, Last: last}})
	select {
	case <-t.answered:
	case <-time.After(patience):
	case <-n.ctx.Done():
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.open {
		return t
	}
	t.finish()
	return nil
}

// answer is the owner's side of dial.
func (n *Node) answer(f frame) {
	t := &tunnel{node: n, name: f.Tunnel, relay: f.From, in: 1, answered: make(chan struct{})}
	hello, _ := match.ReadHello(f.Data) // nil if it is of another version
	if f.From == n.name || hello == nil || f.Opening == nil {
		t.send(frame{Kind: declines})
		return
	}
	n.addTunnel(t)
	defer close(t.answered)
	g := Guest{f.Opening.Match, hello, f.Opening.Stranger}
	t.visit = n.admit(g, t)
	if t.visit == nil && f.Opening.New {
		t.visit, _ = n.claim(g, f.Opening.Last, t) // the gateway tries next, and meets the cause
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.visit == nil {
		t.sendLocked(frame{Kind: declines})
		t.finish()
		return
	}
	t.open, t.heard = true, n.now()
	t.sendLocked(frame{Kind: beats})
}

func (n *Node) addTunnel(t *tunnel) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.tunnels[t.name] = t
}

func (n *Node) allTunnels() []*tunnel {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.Collect(maps.Values(n.tunnels))
}

// receive takes every frame for this relay, so it never waits for the store.
func (n *Node) receive(message []byte) {
	var f frame
	if decode(message, &f) != nil {
		return
	}
	if f.Kind == opens {
		go n.answer(f)
		return
	}
	n.mu.Lock()
	t := n.tunnels[f.Tunnel]
	n.mu.Unlock()
	switch {
	case t == nil:
	case t.peer != nil:
		t.fromOwner(f)
	default:
		t.fromGateway(f)
	}
}

// follows reports whether a frame is the next of a live tunnel.
func (t *tunnel) follows(f frame) bool {
	t.in++
	t.heard = t.node.now()
	return !t.ended && f.Serial == t.in
}

func (t *tunnel) fromOwner(f frame) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.ended {
		return
	}
	if !t.open {
		t.relay, t.open = f.From, f.Kind != declines
		close(t.answered)
	}
	switch {
	case !t.open:
		t.finish()
	case !t.follows(f):
		t.endLocked(unanswered())
	case f.Kind == closes:
		t.finish()
		t.peer.Close()
	case f.Kind == carries:
		t.peer.Send(f.Data)
		t.carried += wire.Cost(len(f.Data))
		t.report()
	}
}

func (t *tunnel) fromGateway(f frame) {
	t.mu.Lock()
	follows := t.follows(f)
	t.taken = f.Taken
	t.mu.Unlock()
	if !follows || f.Kind == closes {
		t.end(nil)
		return
	}
	<-t.answered // the gateway has had a frame, so this is a matter of moments
	switch f.Kind {
	case carries:
		t.visit.Receive(f.Data)
	case expels:
		decoded, _ := wire.Decode(f.Data) // nil on an error
		if reason, ok := decoded.(*wire.Close); ok && reason.Code < wire.Codes {
			t.visit.Expel(reason)
		}
	}
}

// report tells the owner when the peer has read much, so that it sends more.
func (t *tunnel) report() {
	if t.peer != nil && t.carried-t.peer.Backlog()-t.taken >= reportEvery {
		t.sendLocked(frame{Kind: beats})
	}
}

func (n *Node) tendTunnels() {
	for _, t := range n.allTunnels() {
		t.mu.Lock()
		switch now := n.now(); {
		case !t.open:
		case now-t.heard > lease:
			t.endLocked(unanswered())
		case now-t.spoke >= beatEvery:
			t.sendLocked(frame{Kind: beats})
		default:
			t.report()
		}
		t.mu.Unlock()
	}
}

func (t *tunnel) send(f frame) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.sendLocked(f)
}

func (t *tunnel) sendLocked(f frame) {
	if t.ended {
		return
	}
	if t.peer != nil {
		t.taken = t.carried - t.peer.Backlog()
	} else if f.Kind == carries {
		t.carried += wire.Cost(len(f.Data))
	}
	t.out++
	t.spoke = t.node.now()
	f.From, f.Tunnel, f.Serial, f.Taken = t.node.name, t.name, t.out, t.taken
	_ = t.node.config.Store.Send(t.relay, encode(f)) // the other end sees the gap, or the silence
}

// end breaks the tunnel off. A gateway gives its peer the reason, if there is one.
func (t *tunnel) end(reason *wire.Close) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.endLocked(reason)
}

func (t *tunnel) endLocked(reason *wire.Close) {
	if t.ended {
		return
	}
	if t.open || t.peer == nil {
		t.sendLocked(frame{Kind: closes})
	}
	t.finish()
	if t.peer == nil {
		go t.disconnect() // the room's lock comes first, and the caller may hold it
	} else if t.open && reason != nil {
		t.node.config.Match.Counters.Refuse(t.peer, reason)
	}
}

func (t *tunnel) disconnect() {
	<-t.answered
	if t.visit != nil {
		t.visit.Disconnect()
	}
}

func (t *tunnel) finish() {
	t.ended = true
	t.node.mu.Lock()
	defer t.node.mu.Unlock()
	delete(t.node.tunnels, t.name)
}

// Receive implements [match.Visit].
func (t *tunnel) Receive(message []byte) { t.send(frame{Kind: carries, Data: message}) }

// Expel implements [match.Visit].
func (t *tunnel) Expel(reason *wire.Close) {
	t.send(frame{Kind: expels, Data: wire.Encode(reason)})
	t.end(reason)
}

// Disconnect implements [match.Visit].
func (t *tunnel) Disconnect() { t.end(nil) }

// Send implements [match.Link].
func (t *tunnel) Send(message []byte) { t.send(frame{Kind: carries, Data: message}) }

// Backlog implements [match.Link].
func (t *tunnel) Backlog() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.carried - t.taken
}

// Close implements [match.Link].
func (t *tunnel) Close() { t.end(nil) }
