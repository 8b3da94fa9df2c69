package wire_test

import (
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/internal/net/wire"
	"github.com/tickwork/tickwork/internal/net/wire/wiretest"
)

// A peer of any version can read why it is refused.
func TestTheOlderSideIsToldToUpdate(t *testing.T) {
	_, err := wire.Decode([]byte("\x01\x03 whatever a hello then holds"))
	assert.Mentions(t, err, "the game version 3; update the relay")
	_, err = wire.Decode(wiretest.Bytes(t, "testdata/protocol1/from-peer.hex")[0])
	assert.Mentions(t, err, "the game version 1; update the game")
	old := wiretest.Read(t, "testdata/protocol1/from-relay.hex")
	i := slices.IndexFunc(old, func(s wiretest.Sample) bool { return s.Name == "close-mismatch" })
	assert.Equal(t, wire.Encode(wire.Closing(wire.Mismatch, "why")), old[i].Data)
}

func TestEveryNumberMakesACode(t *testing.T) {
	assert.Equal(t, []string{wire.MakeCode(0), wire.MakeCode(25)}, []string{"BBBBBBBB", "CCBBBBBB"})
	for text, want := range map[string]bool{"BCDF2346": true, "BCDF234": false, "BCDA2346": false, "bcdf2346": false} {
		assert.Equal(t, wire.IsCode(text), want)
	}
}

func TestAReasonIsCutToWhatCanBeRead(t *testing.T) {
	_, err := wire.Decode(wire.Encode(wire.Closing(wire.Denied, "a%s", strings.Repeat("é", wire.MaxText))))
	assert.NoError(t, err)
}

func TestABucketAllowsItsBurstAndThenItsRate(t *testing.T) {
	var b wire.Bucket
	take := func(now time.Duration) (n int) {
		for b.Take(10, 20, 100, now) {
			n++
		}
		return n
	}
	assert.Equal(t, []int{take(0), take(time.Second), take(time.Hour)}, []int{10, 2, 10})
}

func FuzzDecode(f *testing.F) {
	for _, s := range samples(f) {
		f.Add(s.Data)
	}
	f.Add([]byte("\x0d\x01\xff\xff\xff\xff\x0f"))
	f.Fuzz(func(t *testing.T, data []byte) {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		m, err := wire.Decode(data)
		runtime.ReadMemStats(&after)
		if took := after.TotalAlloc - before.TotalAlloc; took > 64<<10+40*uint64(len(data)) {
			t.Fatalf("%d bytes took %d", len(data), took)
		}
		if err != nil {
			return
		}
		if again, err := wire.Decode(wire.Encode(m)); err != nil || !reflect.DeepEqual(again, m) {
			t.Fatalf("%+v came back as %+v: %v", m, again, err)
		}
	})
}
