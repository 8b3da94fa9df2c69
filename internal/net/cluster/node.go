package cluster

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tickwork/tickwork/internal/net/match"
	"github.com/tickwork/tickwork/internal/net/wire"
)

const (
	// lease is how long an owner may neither write nor answer before its match is
	// taken. A peer waits twice as long for a welcome.
	lease = 1500 * time.Millisecond
	// storeTime is how long a write may take before the owner lets the match go.
	storeTime = 2 * time.Second
	// readTime is how long a takeover may take to read the match.
	readTime = 20 * time.Second
	// offerTime is how long another relay has to take a new match.
	offerTime = 500 * time.Millisecond
	// probeSize is the room that a store must have to be no longer full.
	probeSize = 256 << 10
	// retryTime is the pause after another relay has been quicker.
	retryTime = 20 * time.Millisecond
)

// Config sets up a [Node].
type Config struct {
	Store      Store
	Match      match.Config
	MaxMatches int
	Logger     *slog.Logger
}

// A Node is one relay's part in a cluster. Any goroutine may use it.
type Node struct {
	config   Config
	name     string // new in each process
	began    time.Time
	ctx      context.Context // ends when the node begins to close
	cancel   func()
	unlisten func()
	deaf     error // why it gets no frames, as when the store was closed
	chores   sync.WaitGroup

	writes, takeovers, losses, serial atomic.Int64
	full                              atomic.Bool // a write has found the store full, and Check has not yet found room

	// mu is taken after the lock of a room or a tunnel.
	mu      sync.Mutex
	rooms   map[string]*room
	tunnels map[string]*tunnel
}

// Start joins the relays that share a store.
func Start(config Config) *Node {
	n := &Node{config: config, name: rand.Text()[:12], began: time.Now(), rooms: map[string]*room{}, tunnels: map[string]*tunnel{}}
	n.ctx, n.cancel = context.WithCancel(context.Background())
	n.unlisten, n.deaf = config.Store.Listen(n.name, n.receive)
	n.chores.Go(func() { n.every(beatEvery/2, n.tendTunnels) })
	n.chores.Go(n.removeOrphans)
	return n
}

func (n *Node) every(period time.Duration, work func()) {
	ticker := time.NewTicker(period)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			work()
		case <-n.ctx.Done():
			return
		}
	}
}

func (n *Node) now() time.Duration { return time.Since(n.began) }

// A Guest is a peer whose ticket has been checked.
type Guest struct {
	Match string
	Hello *wire.Hello
	// Stranger, if set, is the refusal for a peer that is not yet a member.
	Stranger *wire.Close
}

// Enter takes a connection to its match, here or at another relay, and makes the
// match or takes it over if it has no owner. That may take seconds. It returns a
// visit or a refusal, though a refusal may also come later through the link.
func (n *Node) Enter(g Guest, link match.Link) (match.Visit, *wire.Close) {
	for deadline := n.now() + 3*lease; n.now() < deadline && n.ctx.Err() == nil; time.Sleep(retryTime) {
		v, err := n.tryEnter(g, link)
		var refusal refusalError
		switch {
		case err == nil:
			return v, nil
		case errors.As(err, &refusal):
			return nil, refusal.Close
		case errors.Is(err, errFormat):
			return nil, wire.Closing(wire.Unavailable, "this relay cannot serve the match: %v", errFormat)
		case !errors.Is(err, ErrFenced) && n.ctx.Err() == nil:
			n.config.Logger.Warn("store failed", "match", g.Match, "error", err)
			return nil, waits(err)
		}
	}
	if n.ctx.Err() != nil {
		return nil, moves()
	}
	return nil, unanswered()
}

// tryEnter returns [ErrFenced] if the match has changed hands meanwhile.
func (n *Node) tryEnter(g Guest, link match.Link) (match.Visit, error) {
	if v := n.admit(g, link); v != nil {
		return v, nil
	}
	ctx, cancel := context.WithTimeout(n.ctx, storeTime)
	defer cancel()
	last, number, err := head(ctx, n.config.Store, g.Match)
	if err != nil {
		return nil, err
	}
	var v match.Visit
	switch {
	case last.Kind == ends && g.Hello.Match == 0:
		v = n.dial(AnyRelay, g, number, link, offerTime)
	case (last.Kind == claims || last.Kind == holds) && last.Owner != n.name:
		// If this fails, the owner has disowned the match or been silent for a lease.
		// Had it written since, the claim would be fenced.
		v = n.dial(last.Owner, g, number, link, lease)
	}
	if v != nil {
		return v, nil
	}
	return n.claim(g, number, link)
}

// admit returns nil unless this relay has the match.
func (n *Node) admit(g Guest, link match.Link) match.Visit {
	n.mu.Lock()
	r := n.rooms[g.Match]
	n.mu.Unlock()
	if r == nil {
		return nil
	}
	<-r.opened
	v := r.admit(g, link)
	if v == nil {
		<-r.gone
	}
	return v
}

type refusalError struct{ *wire.Close }

func (r refusalError) Error() string { return r.Text }

func waits(cause error) *wire.Close {
	if errors.Is(cause, ErrFull) {
		return wire.Closing(wire.Unavailable, "the match waits, as the relay's store is full")
	}
	return wire.Closing(wire.Unavailable, "the match waits, as the relay cannot reach its store")
}

func moves() *wire.Close { return wire.Closing(wire.Unavailable, "the match moves to another relay") }

func unanswered() *wire.Close {
	return wire.Closing(wire.Unavailable, "the relay that has the match does not answer")
}

// Check returns why the store is out of reach or full, or nil.
func (n *Node) Check(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, storeTime)
	defer cancel()
	if err := errors.Join(n.deaf, n.config.Store.Check(ctx)); err != nil {
		return fmt.Errorf("the store is out of reach: %w", err)
	}
	if !n.full.Load() {
		return nil
	}
	// A relay that reports itself full gets no players, so no match would find room again.
	probe := fmt.Sprint("\tprobe-", n.name, n.serial.Add(1))
	number, err := n.config.Store.Append(ctx, probe, 0, encode(entry{Kind: ends, Page: make([]byte, probeSize)}))
	if err != nil {
		return err
	}
	n.full.Store(false)
	return n.config.Store.Trim(ctx, probe, number+1)
}

// Stats are a node's measurements.
type Stats struct {
	Matches, Tunnels          int
	Writes, Takeovers, Losses int64
}

// Stats returns the measurements as they stand.
func (n *Node) Stats() Stats {
	n.mu.Lock()
	defer n.mu.Unlock()
	return Stats{len(n.rooms), len(n.tunnels), n.writes.Load(), n.takeovers.Load(), n.losses.Load()}
}

// Close hands the matches over, and sends every peer on to another relay.
func (n *Node) Close() {
	n.mu.Lock()
	again := n.ctx.Err() != nil
	n.cancel()
	rooms := slices.Collect(maps.Values(n.rooms))
	n.mu.Unlock()
	if again {
		return
	}
	for _, r := range rooms {
		go r.handOver()
	}
	for _, r := range rooms {
		<-r.gone
	}
	for _, t := range n.allTunnels() {
		t.end(moves())
	}
	n.chores.Wait()
	if n.deaf == nil {
		n.unlisten()
	}
}
