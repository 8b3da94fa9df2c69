package cluster_test

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tickwork/tickwork/internal/net/cluster"
)

// A line is one relay's way to the store.
type line struct {
	cluster.Store
	trouble atomic.Int32
	frames  atomic.Int64
	mu      sync.Mutex
	delayed []func() (uint64, error)
}

type trouble int32

const (
	none     trouble = iota
	cut              // everything fails at once
	slow             // a write takes several ticks to land, and several to be answered
	acksLost         // a write lands, and the writer never hears
	late             // a write waits for land, and no frame passes
	lossy            // some frames between relays are lost
)

var errCut = errors.New("the line is cut")

func (l *line) set(t trouble) { l.trouble.Store(int32(t)) }

func (l *line) has(troubles ...trouble) bool {
	return slices.Contains(troubles, trouble(l.trouble.Load()))
}

func (l *line) Append(ctx context.Context, match string, after uint64, data []byte) (uint64, error) {
	write := func() (uint64, error) { return l.Store.Append(context.Background(), match, after, data) }
	switch trouble(l.trouble.Load()) {
	case cut:
		return 0, errCut
	case slow:
		<-time.After(90 * time.Millisecond)
		defer func() { <-time.After(90 * time.Millisecond) }()
	case acksLost:
		_, _ = write()
		<-ctx.Done()
		return 0, ctx.Err()
	case late:
		l.mu.Lock()
		l.delayed = append(l.delayed, write)
		l.mu.Unlock()
		<-ctx.Done()
		return 0, ctx.Err()
	}
	return write()
}

// land lets the late writes reach the store, and counts those that it refuses.
func (l *line) land() (fenced int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, write := range l.delayed {
		if _, err := write(); errors.Is(err, cluster.ErrFenced) {
			fenced++
		}
	}
	l.delayed = nil
	return fenced
}

func (l *line) Last(ctx context.Context, match string) (cluster.Record, error) {
	if l.has(cut, late) {
		return cluster.Record{}, errCut
	}
	return l.Store.Last(ctx, match)
}

func (l *line) Send(relay string, message []byte) error {
	if l.has(cut, late) || l.has(lossy) && l.frames.Add(1)%23 == 0 {
		return errCut
	}
	return l.Store.Send(relay, message)
}

func (l *line) Listen(relay string, receive func([]byte)) (func(), error) {
	return l.Store.Listen(relay, func(message []byte) {
		if !l.has(cut, late) {
			receive(message)
		}
	})
}
