package cluster

import (
	"context"
	"maps"
	"slices"
	"sync"
)

// Memory is a [Store] for relays in one process.
type Memory struct {
	mu     sync.Mutex
	logs   map[string][]Record
	last   uint64
	relays map[string]chan []byte
	turn   int
}

// NewMemory returns an empty store.
func NewMemory() *Memory {
	return &Memory{logs: map[string][]Record{}, relays: map[string]chan []byte{}}
}

func (m *Memory) lastOf(match string) Record {
	if log := m.logs[match]; len(log) > 0 {
		return log[len(log)-1]
	}
	return Record{}
}

// Append implements [Store].
func (m *Memory) Append(_ context.Context, match string, after uint64, data []byte) (uint64, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.lastOf(match).Number != after {
		return 0, ErrFenced
	}
	m.last++
	m.logs[match] = append(m.logs[match], Record{m.last, data})
	return m.last, nil
}

// Last implements [Store].
func (m *Memory) Last(_ context.Context, match string) (Record, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.lastOf(match), nil
}

// Read implements [Store].
func (m *Memory) Read(_ context.Context, match string, last uint64) ([]Record, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(m.logs[match]), func(r Record) bool { return r.Number > last }), nil
}

// Trim implements [Store].
func (m *Memory) Trim(_ context.Context, match string, before uint64) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.logs[match] = slices.DeleteFunc(m.logs[match], func(r Record) bool { return r.Number < before })
	if len(m.logs[match]) == 0 {
		delete(m.logs, match)
	}
	return nil
}

// Lengths implements [Store].
func (m *Memory) Lengths(context.Context) (map[string]uint64, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	lengths := map[string]uint64{}
	for match, log := range m.logs {
		lengths[match] = uint64(len(log))
	}
	return lengths, nil
}

// Send implements [Store]. Relays take turns to be [AnyRelay].
func (m *Memory) Send(relay string, message []byte) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if relay == AnyRelay && len(m.relays) > 0 {
		m.turn++
		relay = slices.Sorted(maps.Keys(m.relays))[m.turn%len(m.relays)]
	}
	select {
	case m.relays[relay] <- message:
	default: // there is no such relay, or it is too far behind
	}
	return nil
}

// Listen implements [Store].
func (m *Memory) Listen(relay string, receive func([]byte)) (func(), error) {
	inbox := make(chan []byte, 1<<12)
	go func() {
		for message := range inbox {
			receive(message)
		}
	}()
	m.mu.Lock()
	defer m.mu.Unlock()
	m.relays[relay] = inbox
	return func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		delete(m.relays, relay)
		close(inbox)
	}, nil
}

// Check implements [Store].
func (m *Memory) Check(context.Context) error { return nil }
