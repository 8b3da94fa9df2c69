package match_test

import (
	"crypto/sha256"
	"testing"
	"time"

	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/internal/net/wire"
	"github.com/tickwork/tickwork/internal/net/wire/wiretest"
)

const samplePages = "testdata/format2/pages.hex"

func sampleHello(key string, role wire.Role) *wire.Hello {
	return &wire.Hello{
		Role: role, Key: key, Device: key + "'s", Name: key,
		Setup: wire.Setup{Rate: 10, Players: 1, Seats: 3, Spectators: 1}, Traits: []wire.Trait{{Name: "the level", Value: "forest"}},
	}
}

// playSample returns the pages of a short match with two checkpoints. The last
// page has the result, and the one before it hands the match over.
func playSample(t testing.TB) [][]byte {
	o, referee := found(t, sampleHello("referee", wire.Referee))
	ann := o.admit(sampleHello("ann", wire.Player))
	ann.say(&wire.Loaded{})
	for range 11 { // so that a joiner needs a new state, and its checkpoint has a tick
		ann.say(&wire.Ping{})
		referee.say(&wire.Ping{})
		o.pass(time.Second)
	}
	bo, digest := o.admit(sampleHello("bo", wire.Player)), sha256.Sum256([]byte("later"))
	o.pass(100 * time.Millisecond)
	referee.say(&wire.Offer{Tick: 111, Size: 5, Digest: string(digest[:])}, &wire.Chunk{Tick: 111, Size: 5, Data: []byte("later")})
	bo.say(&wire.Loaded{}, &wire.Command{Sequence: 1, Data: []byte("left")})
	o.pass(100 * time.Millisecond)
	o.store()
	bo = o.admit(sampleHello("bo", wire.Player)) // a reloaded page
	bo.say(&wire.Command{Sequence: 2, Data: []byte("right")})
	ann.say(&wire.Bye{})
	o.pass(100 * time.Millisecond)
	o.store()
	o.pages = append(o.pages, o.LastPage().Data)

	o = o.heir()
	handedOver := len(o.pages)
	o.admit(sampleHello("referee", wire.Referee)).say(&wire.End{Result: "Bo won"})
	o.store()
	return append(o.pages[:handedOver], o.pages[len(o.pages)-1])
}

// If this changes, raise cluster.Format.
func TestPagesOfFormat2HaveTheSameBitsOnEveryPlatform(t *testing.T) {
	assert.Equal(t, playSample(t), wiretest.Bytes(t, samplePages))
}

func TestAMatchIsRestoredFromPagesOfFormat2(t *testing.T) {
	pages := wiretest.Bytes(t, samplePages)
	o := (&owner{TB: t, pages: pages[:len(pages)-1]}).heir()
	bo := o.admit(sampleHello("bo", wire.Player))
	assert.Equal(t, all[*wire.Welcome](bo), []*wire.Welcome{{Match: 1, Player: 2, Sequence: 2, Tick: 113, Loads: true, Present: true}})
	assert.Equal(t, all[*wire.Chunk](bo), []*wire.Chunk{{Tick: 111, Size: 5, Data: []byte("later")}})
	assert.Equal(t, all[*wire.Tick](bo), []*wire.Tick{
		{Number: 112, Entries: []wire.Entry{{Kind: wire.Joins, Player: 2, Data: []byte("bo")}, {Player: 2, Sequence: 1, Data: []byte("left")}}},
		{Number: 113, Entries: []wire.Entry{{Player: 2, Sequence: 2, Data: []byte("right")}, {Kind: wire.Leaves, Player: 1}}},
	})

	hello := sampleHello("ann", wire.Player)
	hello.Match, hello.Player, hello.HasState = 1, 1, true
	ann := o.admit(hello)
	ann.say(&wire.Loaded{})
	o.pass(100 * time.Millisecond)
	o.store()
	assert.Equal(t, all[*wire.Tick](ann)[0], &wire.Tick{Number: 1, Entries: []wire.Entry{{Kind: wire.Joins, Player: 1, Data: []byte("ann")}}})
	assert.Equal(t, all[*wire.Tick](ann)[3].Entries, []wire.Entry{{Kind: wire.Returns, Player: 1, Data: []byte("ann")}})
	_, refusal := o.Admit(&guest{owner: o}, sampleHello("another", wire.Referee), o.now)
	assert.Equal(t, refusal, wire.Closing(wire.Full, "the match has a referee"))

	ended := (&owner{TB: t, pages: pages}).heir()
	assert.Equal(t, all[*wire.Close](ended.admit(sampleHello("bo", wire.Player))), []*wire.Close{{Code: wire.Over, Text: "Bo won"}})
}
