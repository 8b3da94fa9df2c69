package wire_test

import (
	"crypto/sha256"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/internal/net/wire"
	"github.com/tickwork/tickwork/internal/net/wire/wiretest"
)

func samples(t testing.TB) []wiretest.Sample {
	return slices.Concat(wiretest.Read(t, "testdata/protocol2/from-peer.hex"), wiretest.Read(t, "testdata/protocol2/from-relay.hex"))
}

// meanings has the message that each sample is.
func meanings() map[string]wire.Message {
	digest, command := sha256.Sum256([]byte("save")), []byte{9, 0, 0xff}
	setup := wire.Setup{Rate: 60, Players: 4, Seats: 8, Spectators: 3, ReadyCheck: true}
	all := map[string]wire.Message{
		"hello-player": &wire.Hello{Key: "key", Device: "dev", Name: "Zoë", Setup: wire.Setup{Rate: 60, Players: 2}},
		"hello-spectator": &wire.Hello{
			Role: wire.Spectator, Intent: wire.JoinOnly, Key: "k", Name: "n", Prompt: true, Match: 300, Player: 2, Tick: 3, HasState: true,
			Setup: setup, Traits: []wire.Trait{{"a", "b"}, {"the rate", "60"}}, Session: 5, Attempt: 6,
		},
		"hello-referee": &wire.Hello{
			Role: wire.Referee, Intent: wire.Queue, Key: "r", Prompt: true, Match: 1 << 60, Tick: 7,
			Setup: wire.Setup{Rate: 1000, Players: 63, Seats: 64, Spectators: 64}, Session: 1 << 55, Attempt: 1,
		},
		"loaded":  &wire.Loaded{},
		"wish":    &wire.Wish{Rematch: true},
		"crash":   &wire.Crash{Tick: 62},
		"receipt": &wire.Receipt{Tick: 61, Bytes: 1024},
		"command": &wire.Command{Sequence: 1, Tick: 200, Data: command},
		"ping":    &wire.Ping{Sent: 5 * time.Second},
		"check":   &wire.Check{Tick: 60, Sum: "12345678"},
		"offer":   &wire.Offer{Tick: 61, Size: 4, Digest: string(digest[:])},
		"chunk":   &wire.Chunk{Tick: 61, Size: 2052, Offset: 2048, Data: []byte("save")},
		"end":     &wire.End{Result: "Zoë won"},
		"bye":     &wire.Bye{},

		"welcome":    &wire.Welcome{Match: 300, Player: 2, Sequence: 3, Tick: 4, Loads: true, Present: true},
		"room":       &wire.Room{Setup: setup, Fetched: 100, Members: []wire.Member{{1, "Zoë", wire.Wish{Ready: true}}, {3, "", wire.Wish{Rematch: true}}}},
		"start":      &wire.Start{Tick: 1, At: 6 * time.Second},
		"tick-empty": &wire.Tick{Number: 199},
		"tick": &wire.Tick{Number: 200, Entries: []wire.Entry{
			{Kind: wire.Commands, Player: 1, Sequence: 4, Data: command}, {Kind: wire.Joins, Player: 2, Data: []byte("Zoë")},
			{Kind: wire.Returns, Player: 3, Data: []byte("Bo")}, {Kind: wire.Leaves, Player: 64},
		}},
		"pong":  &wire.Pong{Sent: 5 * time.Second, Now: 7 * time.Second},
		"ask":   &wire.Ask{Tick: 61},
		"fetch": &wire.Fetch{Tick: 62},
		"state": &wire.State{Tick: 61, Latest: 70, Sequence: 2, Desync: 60, LastGood: 30},
	}
	for code := range wire.Codes {
		all["close-"+code.String()] = &wire.Close{Code: code, Text: "why"}
	}
	return all
}

func TestMessagesHaveTheSameBitsOnEveryPlatform(t *testing.T) {
	for _, s := range samples(t) {
		t.Run(s.Name, func(t *testing.T) {
			want := meanings()[s.Name]
			decoded, err := wire.Decode(s.Data)
			assert.NoError(t, err)
			assert.Equal(t, decoded, want)
			assert.Equal(t, wire.Encode(want), s.Data)
			for _, bad := range [][]byte{s.Data[:len(s.Data)-1], append(s.Data, 0)} {
				if m, err := wire.Decode(bad); err == nil {
					t.Errorf("%x was read as %+v", bad, m)
				}
			}
		})
	}
}

// A released peer or relay could not follow a new one of these. It takes a new
// version of the protocol, with samples of its own.
func TestEachKindOfMessageEntryRoleAndCodeHasASample(t *testing.T) {
	var kinds, entries, roles, intents, codes [256]bool
	for _, s := range samples(t) {
		kinds[s.Data[0]] = true
		switch m := meanings()[s.Name].(type) {
		case *wire.Hello:
			roles[m.Role], intents[m.Intent] = true, true
		case *wire.Close:
			codes[m.Code] = true
		case *wire.Tick:
			for _, e := range m.Entries {
				entries[e.Kind] = true
			}
		}
	}
	decodes := func(m wire.Message) bool {
		_, err := wire.Decode(wire.Encode(m))
		return err == nil
	}
	for i := range 256 {
		check := func(what string, exists, sampled bool) {
			if exists != sampled {
				t.Errorf("%s %d: it exists is %v, and it has a sample is %v", what, i, exists, sampled)
			}
		}
		_, err := wire.Decode([]byte{byte(i)})
		check("message kind", err == nil || !strings.Contains(err.Error(), "unknown kind"), kinds[i])
		check("entry kind", decodes(&wire.Tick{Entries: []wire.Entry{{Kind: wire.EntryKind(i), Player: 1}}}), entries[i])
		check("role", decodes(&wire.Hello{Role: wire.Role(i), Key: "k", Setup: wire.Setup{Rate: 1, Players: 1}}), roles[i])
		check("intent", decodes(&wire.Hello{Intent: wire.Intent(i), Key: "k", Setup: wire.Setup{Rate: 1, Players: 1}}), intents[i])
		check("code", wire.Code(i) < wire.Codes, codes[i])
	}
}

// Each side drops the other for passing one of these, so neither may change its own.
func TestTheLimitsAreThoseOfProtocol2(t *testing.T) {
	assert.Equal(t,
		[]int{wire.MaxFromPeer, wire.MaxFromRelay, wire.MaxCommand, wire.MaxState, wire.MinChunk, wire.MaxChunk, wire.FloodRate, wire.FloodBurst},
		[]int{120 << 10, 1 << 20, 32 << 10, 32 << 20, 1 << 10, 16 << 10, 32 << 10, 448 << 10})
	assert.Equal(t, []int{wire.MaxName, wire.MaxKey, wire.MaxText, wire.MaxSeats, wire.MaxRate, wire.Cost(0)}, []int{64, 128, 4096, 64, 1000, 64})
	for code := range wire.Codes {
		assert.Equal(t, code.Final(), code >= 3)
	}
}
