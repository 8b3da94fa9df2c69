package cluster_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/internal/check/bots"
	"github.com/tickwork/tickwork/internal/net/cluster"
	"github.com/tickwork/tickwork/internal/net/match"
	"github.com/tickwork/tickwork/internal/net/wire"
	"github.com/tickwork/tickwork/netplay"
)

// patience bounds each wait of a test. Only a fault takes that long.
const patience = 100 * time.Second

const keepEmpty = 8 * time.Second

// A rig is relays on one store, with no sockets. It is the bots' transport, and
// its URLs are ws://NUMBER/MATCH.
type rig struct {
	*testing.T
	ctx    context.Context
	store  cluster.Store
	relays []*relay
	witness
	serving sync.WaitGroup
}

type relay struct {
	*cluster.Node
	line  *line
	dead  bool
	pipes []*pipe
}

func newRig(t *testing.T, store cluster.Store, relays int) *rig {
	ctx, cancel := context.WithTimeout(context.Background(), 10*patience)
	r := &rig{T: t, ctx: ctx, store: store, relays: make([]*relay, relays)}
	r.t = t
	t.Cleanup(cancel)
	for i := range relays {
		r.start(i)
	}
	t.Cleanup(r.serving.Wait)
	return r
}

func (r *rig) start(i int) {
	l := &line{Store: r.store}
	node := cluster.Start(cluster.Config{
		Store: l, MaxMatches: 100, Logger: slog.New(slog.DiscardHandler),
		Match: match.Config{MaxSeats: 8, MaxSpectators: 8, KeepEmpty: keepEmpty, Counters: new(match.Counters)},
	})
	r.relays[i] = &relay{Node: node, line: l}
	r.Cleanup(node.Close)
}

// kill stops a relay with no word to the store, or to other relays.
func (r *rig) kill(i int) {
	victim := r.relays[i]
	victim.line.set(cut)
	victim.dead = true
	for _, p := range victim.pipes {
		p.sever()
	}
	go victim.Close()
}

func (r *rig) urls(match, player int) (urls []string) {
	for i := range r.relays {
		urls = append(urls, fmt.Sprintf("ws://%d/m%d", (player+i)%len(r.relays), match))
	}
	return urls
}

func (r *rig) play(config bots.Config) *bots.Fleet {
	config.Frame, config.Patience, config.Transport = 40*time.Millisecond, patience, r
	if config.URLs == nil {
		config.URLs = r.urls
	}
	fleet, err := bots.Start(config)
	assert.NoError(r, err)
	r.Cleanup(fleet.Close)
	r.settle(fleet)
	return fleet
}

func (r *rig) settle(fleet *bots.Fleet) {
	r.Helper()
	ctx, cancel := context.WithTimeout(r.ctx, patience)
	defer cancel()
	assert.NoError(r, fleet.Settle(ctx))
}

func (r *rig) until(fleet *bots.Fleet, done func() bool) {
	r.Helper()
	ctx, cancel := context.WithTimeout(r.ctx, patience)
	defer cancel()
	assert.NoError(r, fleet.RunUntil(ctx, done))
}

func (r *rig) total(of func(cluster.Stats) int64) (sum int64) {
	for _, relay := range r.relays {
		sum += of(relay.Stats())
	}
	return sum
}

// Dial implements netplay.Transport.
func (r *rig) Dial(address string) netplay.Conn {
	u, err := url.Parse(address)
	assert.NoError(r, err)
	i, err := strconv.Atoi(u.Host)
	assert.NoError(r, err)
	p, to, name := &pipe{up: make(chan []byte, 1<<10)}, r.relays[i], u.Path[1:]
	if to.dead {
		p.sever()
		return p
	}
	to.pipes = append(to.pipes, p)
	r.serving.Go(func() {
		hello, _ := match.ReadHello(<-p.up)
		if hello == nil {
			return
		}
		visit, refusal := to.Enter(cluster.Guest{Match: match.NameFor(name, hello), Hello: hello}, relayEnd{p})
		if refusal != nil {
			new(match.Counters).Refuse(relayEnd{p}, refusal)
			return
		}
		for message := range p.up {
			visit.Receive(message)
		}
		visit.Disconnect()
	})
	return &watched{Conn: p, witness: &r.witness, match: name}
}

// A pipe is the peer's end of a connection.
type pipe struct {
	up     chan []byte
	mu     sync.Mutex
	down   [][]byte
	closed bool
}

func (p *pipe) Send(message []byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.closed {
		p.up <- message
	}
}

func (p *pipe) Receive() (message []byte, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.down) > 0 {
		message, p.down = p.down[0], p.down[1:]
	} else if p.closed {
		err = errors.New("the connection is closed")
	}
	return message, err
}

func (p *pipe) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.closed {
		p.closed = true
		close(p.up)
	}
}

// sever also loses what is on its way to the peer.
func (p *pipe) sever() {
	p.Close()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.down = nil
}

type relayEnd struct{ *pipe }

func (e relayEnd) Send(message []byte) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if !e.closed {
		e.down = append(e.down, message)
	}
}

func (e relayEnd) Backlog() (size int) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, message := range e.down {
		size += wire.Cost(len(message))
	}
	return size
}

// finish checks the bots' hashes and the log, and that the store is then left empty.
func (r *rig) finish(fleet *bots.Fleet) {
	r.Helper()
	ctx, cancel := context.WithTimeout(r.ctx, patience)
	defer cancel()
	assert.NoError(r, fleet.Finish(ctx))
	live := slices.IndexFunc(r.relays, func(o *relay) bool { return !o.dead })
	r.audit(ctx, fleet, func(match string) netplay.Conn { return r.Dial(fmt.Sprintf("ws://%d/%s", live, match)) })
	fleet.Close()
	awaitEmpty(ctx, r, r.store)
}

func awaitEmpty(ctx context.Context, t testing.TB, store cluster.Store) {
	t.Helper()
	await(ctx, t, func() error {
		lengths, err := store.Lengths(ctx)
		if len(lengths) > 0 {
			return fmt.Errorf("the store still has %v", lengths)
		}
		return err
	})
}

// await asks until there is no error.
func await(ctx context.Context, t testing.TB, ask func() error) {
	t.Helper()
	ticker := time.NewTicker(100 * time.Millisecond)
	defer ticker.Stop()
	for err := ask(); err != nil; err = ask() {
		select {
		case <-ticker.C:
		case <-ctx.Done():
			t.Fatal(err)
		}
	}
}

func says(fleet *bots.Fleet, words string) (bots int) {
	for notice, n := range fleet.Notices() {
		if strings.Contains(notice, words) {
			bots += n
		}
	}
	return bots
}
