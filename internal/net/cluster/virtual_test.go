package cluster_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"testing"
	"time"

	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/internal/check/bots"
	"github.com/tickwork/tickwork/internal/net/cluster"
	"github.com/tickwork/tickwork/internal/net/wire"
)

// These tests need much time, or exact time, so they run on the memory store only.

func TestNoConfirmedTickChangesUnderRandomFaults(t *testing.T) {
	seeds := 4
	if os.Getenv("TICKWORK_FULL") != "" {
		seeds = 300
	}
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			inMemory(t, func(t *testing.T, store cluster.Store) {
				r, random := newRig(t, store, 3), rand.New(rand.NewPCG(uint64(seed), 0))
				// Sparse commands leave many ticks to be confirmed as empty.
				fleet := r.play(bots.Config{Matches: 1, Players: 3, Every: time.Duration(50+random.IntN(900)) * time.Millisecond})
				for step := range 24 {
					switch i := random.IntN(3); random.IntN(7) {
					case 0:
						r.kill(i)
						r.start(i)
					case 1:
						go r.relays[i].Close()
						r.start(i)
					case 2:
						r.relays[i].line.land()
					default:
						r.relays[i].line.set(trouble(random.IntN(int(lossy) + 1)))
					}
					assert.NoError(t, fleet.Run(r.ctx, time.Duration(random.IntN(1500))*time.Millisecond))
					if step%6 == 5 {
						for _, relay := range r.relays {
							relay.line.set(none)
						}
						r.settle(fleet)
					}
				}
				r.finish(fleet)
			})
		})
	}
}

func TestAnIdleMatchWritesAtMostTwiceASecondAndItsLogIsTrimmed(t *testing.T) {
	inMemory(t, func(t *testing.T, store cluster.Store) {
		r := newRig(t, store, 1)
		fleet := r.play(bots.Config{Matches: 1, Players: 1})
		assert.NoError(t, fleet.Run(r.ctx, time.Second))
		before := r.relays[0].Stats().Writes
		assert.NoError(t, fleet.Run(r.ctx, 310*time.Second)) // past the second state
		assert.Equal(t, r.relays[0].Stats().Writes-before <= 2*310, true)
		assert.Equal(t, fleet.Measure().Stall <= 200*time.Millisecond, true)
		lengths, err := store.Lengths(r.ctx)
		assert.NoError(t, err)
		assert.Equal(t, lengths["m0"] < 30, true)
		r.kill(0)
		r.start(0)
		assert.NoError(t, fleet.Finish(r.ctx))
	})
}

func TestAMatchThatNoOneComesBackForIsRemoved(t *testing.T) {
	inMemory(t, func(t *testing.T, store cluster.Store) {
		r := newRig(t, store, 1)
		fleet := r.play(busy)
		r.kill(0)
		fleet.Close()
		r.start(0)
		<-time.After(keepEmpty + 59*time.Second)
		lengths, err := store.Lengths(r.ctx)
		assert.NoError(t, err)
		assert.Equal(t, len(lengths), 2)
		ctx, cancel := context.WithTimeout(r.ctx, patience)
		defer cancel()
		awaitEmpty(ctx, t, store)
	})
}

// knock says hello at a relay, and returns the connection and the first answer.
func (r *rig) knock(relay int, g cluster.Guest) (*pipe, wire.Message) {
	p := &pipe{up: make(chan []byte)}
	if _, refusal := r.relays[relay].Enter(g, relayEnd{p}); refusal != nil {
		return p, refusal
	}
	var message []byte
	await(r.ctx, r, func() error {
		message, _ = p.Receive()
		if message == nil {
			return errCut
		}
		return nil
	})
	answer, err := wire.Decode(message)
	assert.NoError(r, err)
	return p, answer
}

func TestALateHelloDoesNotReplaceTheLiveConnection(t *testing.T) {
	inMemory(t, func(t *testing.T, store cluster.Store) {
		r, first, second := newRig(t, store, 2), plainHello, plainHello
		first.Session, first.Attempt, second.Session, second.Attempt = 7, 1, 7, 2
		live, _ := r.knock(0, cluster.Guest{Match: "a", Hello: &second})
		_, answer := r.knock(1, cluster.Guest{Match: "a", Hello: &first})
		assert.Equal(t, answer.(*wire.Close).Code, wire.Unavailable)
		assert.Equal(t, live.closed, false)
	})
}

func TestRefusalsAreTheSameAtEveryRelayAndLeaveNothing(t *testing.T) {
	inMemory(t, func(t *testing.T, store cluster.Store) {
		r, returning, other := newRig(t, store, 2), plainHello, plainHello
		returning.Match, other.Key = 5, "other"
		expired := wire.Closing(wire.Denied, "expired")
		code := func(relay int, g cluster.Guest) wire.Code {
			_, answer := r.knock(relay, g)
			return answer.(*wire.Close).Code
		}
		for relay := range 2 {
			assert.Equal(t, code(relay, cluster.Guest{Match: "a", Hello: &returning}), wire.Gone)
			assert.Equal(t, code(relay, cluster.Guest{Match: "a", Hello: &plainHello, Stranger: expired}), wire.Denied)
		}
		lengths, err := store.Lengths(r.ctx)
		assert.NoError(t, err)
		assert.Equal(t, len(lengths), 0)
		r.knock(0, cluster.Guest{Match: "a", Hello: &plainHello})
		for relay := range 2 {
			assert.Equal(t, code(relay, cluster.Guest{Match: "a", Hello: &other}), wire.Full)
			assert.Equal(t, code(relay, cluster.Guest{Match: "a", Hello: &other, Stranger: expired}), wire.Denied)
			_, answer := r.knock(relay, cluster.Guest{Match: "a", Hello: &plainHello, Stranger: expired})
			assert.Equal(t, answer.(*wire.Welcome).Player, 1)
		}
	})
}

// A relay that has lost a match, and does not know it yet, would call a later tick unknown.
func TestAStaleOwnerGivesNoFinalRefusal(t *testing.T) {
	inMemory(t, func(t *testing.T, store cluster.Store) {
		r, ahead := newRig(t, store, 1), plainHello
		r.knock(0, cluster.Guest{Match: "a", Hello: &plainHello})
		last, err := store.Last(r.ctx, "a")
		assert.NoError(t, err)
		_, err = store.Append(r.ctx, "a", last.Number, last.Data) // as another relay's claim does
		assert.NoError(t, err)
		ahead.HasState, ahead.Tick = true, 1000
		_, answer := r.knock(0, cluster.Guest{Match: "a", Hello: &ahead})
		assert.Equal(t, answer.(*wire.Close).Code, wire.Unavailable)
		assert.Equal(t, r.relays[0].Stats().Losses, 1)
	})
}
