package cluster_test

import (
	"testing"

	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/internal/net/cluster"
	"github.com/tickwork/tickwork/internal/net/wire"
	"github.com/tickwork/tickwork/internal/net/wire/wiretest"
)

// wantSampleMatch has a relay take over the match of log.hex, which the store has as "duel-42".
func wantSampleMatch(t *testing.T, store cluster.Store) {
	hello := &wire.Hello{Key: "bo", Match: 1, Player: 2, HasState: true, Rate: 10, Players: 1, Seats: 3, Traits: []wire.Trait{{Name: "the level", Value: "forest"}}}
	r := newRig(t, store, 1)
	_, answer := r.knock(0, cluster.Guest{Match: "duel-42", Hello: hello})
	assert.Equal(t, answer, wire.Message(&wire.Welcome{Match: 1, Player: 2, Sequence: 2, Tick: 114}))
	assert.Equal(t, r.total(takeovers), 1)
}

func TestAMatchStoredInFormat1IsTakenOver(t *testing.T) {
	inMemory(t, func(t *testing.T, store cluster.Store) {
		for i, record := range wiretest.Bytes(t, "testdata/format1/log.hex") {
			_, err := store.Append(t.Context(), "duel-42", uint64(i), record)
			assert.NoError(t, err)
		}
		wantSampleMatch(t, store)
	})
}
