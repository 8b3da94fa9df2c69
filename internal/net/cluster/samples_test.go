package cluster_test

import (
	"testing"

	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/internal/net/cluster"
	"github.com/tickwork/tickwork/internal/net/wire"
	"github.com/tickwork/tickwork/internal/net/wire/wiretest"
)

// wantSampleEnded checks that the match of log.hex, which the store has as "duel-42",
// has ended, and that its name can be used again.
func wantSampleEnded(t *testing.T, store cluster.Store) {
	r, returning := newRig(t, store, 1), plainHello
	returning.Match, returning.Player, returning.HasState = 1, 2, true
	_, answer := r.knock(0, cluster.Guest{Match: "duel-42", Hello: &returning})
	assert.Equal(t, answer.(*wire.Close).Code, wire.Gone)
	awaitEmpty(r.ctx, t, store)
	_, answer = r.knock(0, cluster.Guest{Match: "duel-42", Hello: &plainHello})
	assert.Equal(t, answer.(*wire.Welcome).Loads, false)
}

func TestAMatchThatAnOldRelayStoredEndsWithIt(t *testing.T) {
	inMemory(t, func(t *testing.T, store cluster.Store) {
		storeSample := func(name string) {
			var last uint64
			for _, record := range wiretest.Bytes(t, "testdata/format1/log.hex") {
				var err error
				last, err = store.Append(t.Context(), name, last, record)
				assert.NoError(t, err)
			}
		}
		storeSample("duel-42")
		storeSample("one that no one asks for")
		wantSampleEnded(t, store)
	})
}
