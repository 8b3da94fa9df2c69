package cluster

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/tickwork/tickwork/internal/net/match"
	"github.com/tickwork/tickwork/internal/net/wire"
)

// A room is a match that this relay owns, or is claiming. Whatever goes wrong with
// a write, the room goes, and the next peer to come restores the match from the store.
type room struct {
	node   *Node
	name   string
	logger *slog.Logger
	opened chan struct{} // closed once the claim has succeeded or failed
	gone   chan struct{} // closed once the node no longer has the room

	mu      sync.Mutex
	stage   stage
	match   *match.Match
	timer   *time.Timer
	wakes   time.Duration
	writing bool
	stored  time.Duration // when the last write succeeded

	// Only the one write under way uses these.
	last       uint64 // the number of the last record
	checkpoint uint64 // and of that which began the last checkpoint
}

type stage int

const (
	unowned stage = iota // before the claim, and at the end
	serving
	leaving // the match stands still, for its last write
)

// claim takes a match whose log ends with the given record, and admits the guest.
func (n *Node) claim(g Guest, after uint64, link match.Link) (match.Visit, error) {
	r := &room{
		node: n, name: g.Match, logger: n.config.Logger.With("match", g.Match), last: after,
		opened: make(chan struct{}), gone: make(chan struct{}),
	}
	if err := n.addRoom(r); err != nil {
		return nil, err
	}
	defer close(r.opened) // after the guest is in, who may be the founder
	m, err := r.open(g)
	if err != nil {
		r.vanish()
		return nil, err
	}
	r.mu.Lock()
	r.stage, r.match, r.stored, r.timer = serving, m, n.now(), time.AfterFunc(time.Hour, r.wake)
	r.mu.Unlock()
	if v := r.admit(g, link); v != nil {
		return v, nil
	}
	return nil, ErrFenced
}

func (n *Node) addRoom(r *room) error {
	n.mu.Lock()
	defer n.mu.Unlock()
	switch {
	case n.ctx.Err() != nil:
		return refusalError{moves()}
	case n.rooms[r.name] != nil:
		return ErrFenced
	case len(n.rooms) >= n.config.MaxMatches:
		return refusalError{wire.Closing(wire.Unavailable, "the relay has its %d matches", n.config.MaxMatches)}
	}
	n.rooms[r.name] = r
	return nil
}

func (r *room) vanish() {
	r.node.mu.Lock()
	defer r.node.mu.Unlock()
	delete(r.node.rooms, r.name)
	close(r.gone)
}

// open claims first and reads then, so that it reads all that any owner has written.
func (r *room) open(g Guest) (*match.Match, error) {
	n, isNew := r.node, r.last == 0
	if err := r.append(claims, nil); err != nil {
		return nil, err
	}
	var pages [][]byte
	if !isNew {
		ctx, cancel := context.WithTimeout(n.ctx, readTime)
		defer cancel()
		records, err := n.config.Store.Read(ctx, r.name, r.last)
		if err == nil {
			pages, err = pagesOf(records)
		}
		if err != nil {
			return nil, err
		}
	}
	if len(pages) > 0 {
		m, err := match.Restore(n.config.Match, r.logger, pages, n.now())
		if err == nil {
			n.takeovers.Add(1)
			r.logger.Info("match taken over", "pages", len(pages))
			return m, nil
		}
		r.logger.Error("match lost", "error", err)
		return nil, r.refuse(wire.Closing(wire.Gone, "%v", err))
	}
	if g.Stranger != nil {
		return nil, r.refuse(g.Stranger)
	}
	m, refusal := match.New(n.config.Match, r.logger, match.NewID(), g.Hello, n.now())
	if refusal != nil {
		return nil, r.refuse(refusal)
	}
	m.Journal()
	return m, nil
}

// refuse takes back a claim on a match that is not there. The refusal stands only
// if no other relay has the match by then.
func (r *room) refuse(reason *wire.Close) error {
	if err := r.remove(); err != nil {
		return err
	}
	return refusalError{reason}
}

func (r *room) append(kind entryKind, page []byte) error {
	ctx, cancel := context.WithTimeout(context.Background(), storeTime)
	defer cancel()
	r.node.writes.Add(1)
	number, err := r.node.config.Store.Append(ctx, r.name, r.last, encode(entry{Kind: kind, Owner: r.node.name, After: r.last, Page: page}))
	if err == nil {
		r.last = number
	} else if errors.Is(err, ErrFull) {
		r.node.full.Store(true)
	}
	return err
}

func (r *room) remove() error {
	ctx, cancel := context.WithTimeout(context.Background(), storeTime)
	defer cancel()
	return remove(ctx, r.node.config.Store, r.name, r.last)
}

// do works on the match if it is served here, and starts what that has made due.
func (r *room) do(work func(m *match.Match, now time.Duration)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	now := r.node.now()
	if r.stage == serving && now-r.stored > 2*lease {
		r.lose(errors.New("the lease has run out")) // the process was frozen
	}
	if r.stage == serving {
		work(r.match, now)
		r.proceed(now)
	}
}

func (r *room) proceed(now time.Duration) {
	if r.match.Forgotten() {
		r.stage = leaving
	}
	if r.stage == leaving {
		if !r.writing {
			r.writing = true
			go r.leave()
		}
		return
	}
	if page, due := r.match.NextPage(now); due {
		r.writing = true
		go r.write(page)
	}
	if next := r.match.Next(); next != r.wakes {
		r.wakes = next
		r.timer.Reset(next - now)
	}
}

func (r *room) wake() {
	r.do(func(m *match.Match, now time.Duration) {
		r.wakes = 0
		m.Advance(now)
	})
}

func (r *room) write(page match.Page) {
	err := r.append(holds, page.Data)
	if page.Begins {
		r.checkpoint = r.last
	}
	if err == nil && page.Completes {
		go r.trim(r.checkpoint)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.writing = false
	switch {
	case r.stage == unowned:
	case err != nil:
		if errors.Is(err, ErrFull) {
			r.makeSpace()
		}
		r.lose(err)
	default:
		r.stored = r.node.now()
		r.match.Stored(r.stored)
		r.proceed(r.stored)
	}
}

// makeSpace follows a write that found the store full. A match that has not started
// goes at once, so that it costs no running one its place. Any other goes when an
// empty one would, unless a relay has taken it up again by then.
func (r *room) makeSpace() {
	n, keep := r.node, r.node.config.Match.KeepEmpty
	if !r.match.Started() {
		keep = 0
	}
	n.chores.Go(func() {
		select {
		case <-time.After(keep):
			r.logger.Warn("match given up, as the store is full", "removed", r.remove() == nil)
		case <-n.ctx.Done():
		}
	})
}

func (r *room) trim(before uint64) {
	ctx, cancel := context.WithTimeout(r.node.ctx, readTime)
	defer cancel()
	_ = r.node.config.Store.Trim(ctx, r.name, before) // the next checkpoint trims these too
}

func (r *room) lose(why error) {
	r.node.losses.Add(1)
	r.logger.Warn("match let go", "error", why)
	if errors.Is(why, ErrFenced) {
		r.close(moves())
	} else {
		r.close(waits(why))
	}
}

func (r *room) close(reason *wire.Close) {
	r.stage = unowned
	r.timer.Stop()
	r.vanish()
	r.match.Abandon(reason)
}

func (r *room) handOver() {
	<-r.opened
	r.do(func(*match.Match, time.Duration) { r.stage = leaving })
}

// leave removes a match that has ended, and releases any other. Nothing else
// touches the match by then. Peers hear of it last, so they find it free.
func (r *room) leave() {
	var err error
	if r.match.Forgotten() {
		err = r.remove()
	} else {
		err = r.append(releases, r.match.LastPage().Data)
	}
	if err != nil {
		r.logger.Warn("match left as it is stored", "error", err)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.close(moves())
}

// admit returns nil if the match is not served here.
func (r *room) admit(g Guest, link match.Link) (v match.Visit) {
	r.do(func(m *match.Match, now time.Duration) {
		held, refusal := m.Hold(link), g.Stranger
		var peer *match.Peer
		if refusal == nil || m.Knows(g.Hello.Key) {
			peer, refusal = m.Admit(held, g.Hello, now)
		}
		if refusal != nil {
			r.logger.Info("peer refused", "code", refusal.Code.String(), "reason", refusal.Text)
			r.node.config.Match.Counters.Refuse(held, refusal)
		}
		v = match.Stay{Peer: peer, Do: r.do}
	})
	return v
}
