package wire_test

import (
	"encoding/hex"
	"errors"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/tickwork/tickwork/internal/assert"
	"github.com/tickwork/tickwork/internal/wire"
)

// version1 has each message with its bytes. If one changes, raise wire.Version.
var version1 = []struct {
	message wire.Message
	bytes   string
}{
	{&wire.Close{Code: wire.Full, Text: "no"}, "00 06 026e6f"},
	{&wire.Hello{Role: wire.Spectator, Key: "k", Name: "n", Prompt: true, Match: 300, Player: 2, Tick: 3, HasState: true,
		Rate: 60, Players: 4, Seats: 8, Traits: []wire.Trait{{"a", "b"}}, Session: 5, Attempt: 6}, "01 01 01 016b 016e 01 ac02 02 03 01 3c 04 08 01 0161 0162 05 06"},
	{&wire.Ready{}, "02"},
	{&wire.Command{Sequence: 1, Tick: 2, Data: []byte{9}}, "03 01 02 0109"},
	{&wire.Ping{Sent: 5}, "04 05"},
	{&wire.Check{Tick: 60, Sum: "s"}, "05 3c 0173"},
	{&wire.Offer{Tick: 1, Size: 2, Digest: "d"}, "06 01 02 0164"},
	{&wire.Chunk{Tick: 1, Data: []byte{9}}, "07 01 0109"},
	{&wire.End{Result: "r"}, "08 0172"},
	{&wire.Bye{}, "09"},
	{&wire.Welcome{Match: 1, Player: 2, Sequence: 3, Tick: 4, Loads: true}, "0a 01 02 03 04 01"},
	{&wire.Lobby{Present: 1, Wanted: 2}, "0b 01 02"},
	{&wire.Start{Tick: 1, At: 2}, "0c 01 02"},
	{&wire.Tick{Number: 1, Entries: []wire.Entry{{Kind: wire.Returns, Player: 3, Sequence: 4, Data: []byte{9}}}}, "0d 01 01 02 03 04 0109"},
	{&wire.Pong{Sent: 1, Now: 2}, "0e 01 02"},
	{&wire.Ask{Tick: 1}, "0f 01"},
	{&wire.Fetch{Tick: 1}, "10 01"},
	{&wire.State{Tick: 1, Size: 2, Latest: 3, Sequence: 4, Desync: 5, LastGood: 6}, "11 01 02 03 04 05 06"},
}

func TestMessagesHaveTheSameBitsOnEveryPlatform(t *testing.T) {
	for _, c := range version1 {
		data := wire.Encode(c.message)
		assert.Equal(t, hex.EncodeToString(data), strings.ReplaceAll(c.bytes, " ", ""))
		decoded, err := wire.Decode(data)
		assert.NoError(t, err)
		assert.Equal(t, decoded, c.message)
		for _, bad := range [][]byte{data[:len(data)-1], append(data, 0)} {
			if m, err := wire.Decode(bad); err == nil {
				t.Errorf("%x was read as %+v", bad, m)
			}
		}
	}
}

func TestAnotherVersionIsToldApartFromGarbage(t *testing.T) {
	_, err := wire.Decode([]byte("\x01\x02 whatever a hello then holds"))
	assert.Equal(t, errors.Is(err, wire.ErrVersion), true)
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
	for _, c := range version1 {
		f.Add(wire.Encode(c.message))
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
