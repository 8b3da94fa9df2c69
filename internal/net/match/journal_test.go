package match_test

import (
	"crypto/sha256"
	"fmt"
	"log/slog"
	"slices"
	"testing"
	"time"

	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/internal/net/match"
	"github.com/tickwork/tickwork/internal/net/wire"
)

// An owner runs a match with a journal, and stores its pages when it is told to.
type owner struct {
	testing.TB
	*match.Match
	now   time.Duration
	pages [][]byte
}

type guest struct {
	owner *owner
	peer  *match.Peer
	heard []wire.Message
}

func (g *guest) Send(message []byte) {
	m, err := wire.Decode(message)
	assert.NoError(g.owner, err)
	g.heard = append(g.heard, m)
}

func (*guest) Backlog() int { return 0 }
func (*guest) Close()       {}

func (g *guest) say(messages ...wire.Message) {
	for _, m := range messages {
		g.owner.Receive(g.peer, wire.Encode(m), g.owner.now)
	}
}

func all[T wire.Message](g *guest) (messages []T) {
	for _, m := range g.heard {
		if m, ok := m.(T); ok {
			messages = append(messages, m)
		}
	}
	return messages
}

var (
	settings = match.Config{MaxSeats: wire.MaxSeats, MaxSpectators: 1, KeepEmpty: time.Minute, Counters: new(match.Counters)}
	silent   = slog.New(slog.DiscardHandler)
)

func greeting(key string) *wire.Hello {
	return &wire.Hello{Key: key, Setup: wire.Setup{Rate: 10, Players: 1, Seats: 1}}
}

// found starts a match with one player, who has joined.
func found(t testing.TB, hello *wire.Hello) (*owner, *guest) {
	m, _ := match.New(settings, silent, 1, hello, 0)
	m.Journal()
	o := &owner{TB: t, Match: m}
	g, digest := o.admit(hello), sha256.Sum256([]byte("save"))
	g.say(&wire.Offer{Size: 4, Digest: string(digest[:])}, &wire.Chunk{Size: 4, Data: []byte("save")}, &wire.Loaded{})
	assert.Equal(t, len(all[*wire.Start](g)), 0) // until the state is stored
	o.store()
	o.pass(100 * time.Millisecond)
	o.store()
	return o, g
}

// foundRefereed makes a match that waits for its first player.
func foundRefereed(t testing.TB, hello *wire.Hello) (*owner, *guest) {
	hello.Role = wire.Referee
	return found(t, hello)
}

func (o *owner) admit(hello *wire.Hello) *guest {
	g := &guest{owner: o}
	var refusal *wire.Close
	g.peer, refusal = o.Admit(o.Hold(g), hello, o.now)
	assert.Equal(o, refusal, nil)
	assert.Equal(o, len(g.heard), 0)
	o.store()
	return g
}

func (o *owner) pass(d time.Duration) {
	o.now += d
	o.Advance(o.now)
}

func (o *owner) store() {
	for page, due := o.NextPage(o.now); due; page, due = o.NextPage(o.now) {
		o.pages = append(o.pages, page.Data)
		o.Stored(o.now)
	}
}

func (o *owner) heir() *owner {
	m, err := match.Restore(settings, silent, o.pages, 0)
	assert.NoError(o, err)
	return &owner{TB: o.TB, Match: m, pages: slices.Clone(o.pages)}
}

func back(key string) *wire.Hello {
	hello := greeting(key)
	hello.Match, hello.Player, hello.HasState = 1, 1, true
	return hello
}

func TestEmptyTicksWaitAtTheHorizonWhereAnHeirGoesOn(t *testing.T) {
	hello := greeting("a")
	hello.Prompt = true
	o, g := found(t, hello)
	for range 40 {
		o.pass(100 * time.Millisecond)
	}
	ticks := all[*wire.Tick](g)
	assert.Equal(t, ticks[len(ticks)-1].Number, 14)
	assert.Equal(t, all[*wire.Welcome](o.heir().admit(back("a")))[0].Tick, 14)
	o.pages = append(o.pages, o.LastPage().Data)
	assert.Equal(t, all[*wire.Welcome](o.heir().admit(back("a")))[0].Tick, 41)
}

func TestAPeerThatSawTicksWhichTheStoreHasLostIsRefused(t *testing.T) {
	o, _ := found(t, greeting("a"))
	o = o.heir()
	for range 10 {
		o.pass(500 * time.Millisecond)
		o.store()
	}
	hello := back("a")
	hello.Tick = 15
	_, refusal := o.Admit(&guest{owner: o}, hello, o.now)
	assert.Mentions(t, fmt.Sprint(refusal), "gone", "has lost")
	o.admit(back("a"))
	o.admit(hello) // now it can have had that tick from here
}

func TestAReloadedPageKeepsItsCountWhenTheCommandsBeforeItAreLost(t *testing.T) {
	o, first := found(t, greeting("a"))
	first.say(&wire.Command{Sequence: 1, Tick: 15})
	assert.Equal(t, all[*wire.Welcome](o.heir().admit(back("a")))[0].Sequence, 0) // so it sends that again
	assert.Equal(t, all[*wire.Welcome](o.admit(greeting("a")))[0].Sequence, 1)
	assert.Equal(t, all[*wire.Welcome](o.heir().admit(back("a")))[0].Sequence, 1)
}

func TestASeatsLastHolderLeavesEvenIfItsRelayDiesFirst(t *testing.T) {
	o, first := found(t, greeting("a"))
	first.say(&wire.Command{Sequence: 1, Tick: 15}, &wire.Bye{})
	o.admit(greeting("b"))
	o = o.heir()
	second := o.admit(back("b"))
	second.say(&wire.Loaded{})
	o.pass(100 * time.Millisecond)
	o.store()
	var kinds []wire.EntryKind
	for _, tick := range all[*wire.Tick](second) {
		for _, e := range tick.Entries {
			kinds = append(kinds, e.Kind)
		}
	}
	assert.Equal(t, kinds, []wire.EntryKind{wire.Joins, wire.Leaves, wire.Joins})
}

func TestAStateCountsOnlyTheCommandsThatAreStored(t *testing.T) {
	o, g := found(t, greeting("a"))
	g.say(&wire.Command{Sequence: 1})
	o.pass(100 * time.Millisecond)
	state := all[*wire.State](o.admit(greeting("a")))[0]
	assert.Equal(t, []int64{state.Latest, state.Sequence}, []int64{1, 0})
}

func TestTheResultIsToldOnceItIsStored(t *testing.T) {
	o, referee := foundRefereed(t, greeting("r"))
	player := o.admit(greeting("a"))
	player.say(&wire.Loaded{})
	o.store()
	referee.say(&wire.End{Result: "won\xff"})
	assert.Equal(t, len(all[*wire.Close](player)), 0)
	o.store()
	wanted := []*wire.Close{{Code: wire.Over, Text: "won\xff"}}
	assert.Equal(t, all[*wire.Close](player), wanted)
	assert.Equal(t, all[*wire.Close](o.heir().admit(back("a"))), wanted)
}

func TestAPageStaysUnderAMillionBytesWhenEverySeatFloods(t *testing.T) {
	hello := greeting("first")
	hello.Seats = wire.MaxSeats
	o, first := found(t, hello)
	players := []*guest{first}
	for i := range wire.MaxSeats - 1 {
		players = append(players, o.admit(greeting(fmt.Sprint(i))))
	}
	for _, g := range players {
		g.say(&wire.Loaded{})
		g.say(&wire.Command{Sequence: 1, Data: make([]byte, wire.MaxCommand-100)}, &wire.Command{Sequence: 2, Data: make([]byte, wire.MaxCommand)})
	}
	for range 20 {
		o.pass(300 * time.Millisecond)
		o.store()
	}
	largest := len(slices.MaxFunc(o.pages, func(a, b []byte) int { return len(a) - len(b) }))
	if largest < 250_000 || largest+128<<10 > 1_000_000 {
		t.Errorf("the largest page has %d bytes, with no part of a checkpoint", largest)
	}
	assert.Equal(t, all[*wire.Welcome](o.heir().admit(back("first")))[0].Sequence, 2)
}

func TestARefereeWhoSetsAMatchUpAfreshDoesSoInTheStoreToo(t *testing.T) {
	hello := greeting("a")
	hello.Players, hello.Seats = 2, 2
	o, player := found(t, hello)
	o.pass(time.Second)
	stale, _ := o.NextPage(o.now)
	referee := greeting("r")
	referee.Role, referee.Tick = wire.Referee, 5
	g := &guest{owner: o}
	g.peer, _ = o.Admit(o.Hold(g), referee, o.now)
	o.pages = append(o.pages, stale.Data)
	o.Stored(o.now)
	assert.Equal(t, len(g.heard), 0)
	o.store()
	assert.Equal(t, all[*wire.Close](player)[0].Code, wire.Restarted)
	assert.Equal(t, all[*wire.Ask](g), []*wire.Ask{{Tick: 5}})
	joiner := o.heir().admit(greeting("a"))
	assert.Equal(t, all[*wire.Welcome](joiner), []*wire.Welcome{{Match: 2, Player: 1, Tick: 5, Loads: true}})
	assert.Equal(t, all[*wire.Chunk](joiner), nil)
}

func TestADevicesSeatOutlivesItsRelayButIsNotTakenFromAWindowThatComesBack(t *testing.T) {
	hello := greeting("first run")
	hello.Device = "laptop"
	o, _ := found(t, hello)
	o = o.heir()
	hello.Key = "second run"
	_, refusal := o.Admit(&guest{owner: o}, hello, o.now)
	assert.Equal(t, refusal.Code, wire.Unavailable)
	for range 6 {
		o.pass(time.Second)
		o.store()
	}
	assert.Equal(t, all[*wire.Welcome](o.admit(hello))[0].Player, 1)
}

func FuzzRestore(f *testing.F) {
	o, _ := found(f, greeting("a"))
	f.Add(o.pages[0], o.pages[1], o.pages[2])
	f.Add(o.pages[1], o.pages[2], o.pages[3])
	f.Fuzz(func(t *testing.T, a, b, c []byte) {
		if m, err := match.Restore(settings, silent, [][]byte{a, b, c}, 0); err == nil {
			heir := &owner{TB: t, Match: m}
			heir.pass(time.Second)
			heir.store()
		}
	})
}
