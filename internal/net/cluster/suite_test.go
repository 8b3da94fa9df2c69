package cluster_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/internal/check/bots"
	"github.com/tickwork/tickwork/internal/net/cluster"
	"github.com/tickwork/tickwork/internal/net/wire"
	"github.com/tickwork/tickwork/netplay"
)

// suite holds for every store. It runs here on the memory one, in virtual time,
// and with the build tag nats on real servers.
var suite = map[string]func(*testing.T, cluster.Store){
	"the fence refuses a stale writer":              fenceRefusesAStaleWriter,
	"any name is only a name":                       anyNameIsOnlyAName,
	"a long log is read whole, and trimmed":         longLogIsReadWhole,
	"new matches spread over the relays":            newMatchesSpread,
	"matches outlive a killed relay":                matchesOutliveAKilledRelay,
	"a stale owner's ticks are refused":             staleOwnerIsFenced,
	"matches are handed over":                       matchesAreHandedOver,
	"matches wait for the store, and say so":        matchesWaitForTheStore,
	"a write with no answer counts once":            unansweredWriteCountsOnce,
	"a refereed match resumes from the store alone": refereedMatchResumes,
	"a quick match gathers players of all relays":   quickMatchAcrossRelays,
	"another format is left alone":                  anotherFormatIsLeftAlone,
}

func TestMemory(t *testing.T) {
	for name, test := range suite {
		t.Run(name, func(t *testing.T) { inMemory(t, test) })
	}
}

func inMemory(t *testing.T, test func(*testing.T, cluster.Store)) {
	synctest.Test(t, func(t *testing.T) {
		t.Cleanup(func() { <-time.After(time.Minute) }) // for the calls that are yet to time out
		test(t, cluster.NewMemory())
	})
}

var busy = bots.Config{Matches: 2, Players: 2, Every: 130 * time.Millisecond}

func takeovers(s cluster.Stats) int64 { return s.Takeovers }

func fenceRefusesAStaleWriter(t *testing.T, store cluster.Store) {
	ctx := t.Context()
	refused := func(after uint64) {
		t.Helper()
		_, err := store.Append(ctx, "a", after, []byte("stale"))
		assert.Equal(t, errors.Is(err, cluster.ErrFenced), true)
	}
	first, err := store.Append(ctx, "a", 0, []byte("old owner"))
	assert.NoError(t, err)
	refused(0)
	second, err := store.Append(ctx, "a", first, []byte("new owner"))
	assert.NoError(t, err)
	refused(first)
	records, err := store.Read(ctx, "a", second)
	assert.NoError(t, err)
	assert.Equal(t, records, []cluster.Record{{first, []byte("old owner")}, {second, []byte("new owner")}})
	assert.NoError(t, store.Trim(ctx, "a", second+1))
	refused(second) // nor can it bring a removed match back
	_, err = store.Append(ctx, "a", 0, []byte("a new match"))
	assert.NoError(t, err)
}

func anyNameIsOnlyAName(t *testing.T, store cluster.Store) {
	ctx, wanted := t.Context(), map[string]uint64{}
	numbers := map[string]uint64{}
	for _, name := range []string{"a", "A", "a.b", "a.*", "*", ">", "a b", " ", ".", "$JS.API", `"\`, "a/../b", "日本語"} {
		number, err := store.Append(ctx, name, 0, []byte(name))
		assert.NoError(t, err)
		wanted[name], numbers[name] = 1, number
	}
	for _, name := range []string{"*", ">", "a.*"} {
		assert.NoError(t, store.Trim(ctx, name, 1<<40))
		delete(wanted, name)
	}
	for name := range wanted {
		records, err := store.Read(ctx, name, numbers[name])
		assert.NoError(t, err)
		assert.Equal(t, records, []cluster.Record{{numbers[name], []byte(name)}})
	}
	lengths, err := store.Lengths(ctx)
	assert.NoError(t, err)
	assert.Equal(t, lengths, wanted)
}

func longLogIsReadWhole(t *testing.T, store cluster.Store) {
	ctx := t.Context()
	var written []cluster.Record
	var last uint64
	for i := range 12 {
		data := bytes.Repeat([]byte{byte(i)}, max(1, i%3*500_000))
		var err error
		last, err = store.Append(ctx, "a", last, data)
		assert.NoError(t, err)
		written = append(written, cluster.Record{Number: last, Data: data})
	}
	assert.NoError(t, store.Trim(ctx, "a", 1))
	records, err := store.Read(ctx, "a", written[10].Number)
	assert.NoError(t, err)
	assert.Equal(t, records, written[:11])
	assert.NoError(t, store.Trim(ctx, "a", written[9].Number))
	lengths, err := store.Lengths(ctx)
	assert.NoError(t, err)
	assert.Equal(t, lengths["a"], 3)
}

func newMatchesSpread(t *testing.T, store cluster.Store) {
	r := newRig(t, store, 2)
	fleet := r.play(bots.Config{Matches: 24, Players: 1, Every: time.Second}) // all come to the first relay
	for i, relay := range r.relays {
		if relay.Stats().Matches == 0 {
			t.Errorf("relay %d has no match", i)
		}
	}
	assert.NoError(t, fleet.Finish(r.ctx))
}

// owner returns a relay that has a match.
func (r *rig) owner(fleet *bots.Fleet) (i int) {
	r.until(fleet, func() bool {
		i = (i + 1) % len(r.relays)
		return !r.relays[i].dead && r.relays[i].Stats().Matches > 0
	})
	return i
}

func matchesOutliveAKilledRelay(t *testing.T, store cluster.Store) {
	r := newRig(t, store, 3)
	fleet := r.play(busy)
	for range 2 {
		victim := r.owner(fleet)
		r.relays[victim].line.set(slow) // so that it dies with ticks that are not stored
		r.settle(fleet)
		r.kill(victim)
		r.settle(fleet)
	}
	assert.Equal(t, r.total(takeovers) >= 2, true)
	r.finish(fleet)
}

func staleOwnerIsFenced(t *testing.T, store cluster.Store) {
	r := newRig(t, store, 2)
	fleet := r.play(busy)
	stale := r.relays[r.owner(fleet)]
	stale.line.set(late)
	r.until(fleet, func() bool { return stale.Stats().Matches == 0 })
	r.settle(fleet)
	assert.Equal(t, stale.line.land() > 0, true)
	stale.line.set(none)
	r.finish(fleet)
}

func matchesAreHandedOver(t *testing.T, store cluster.Store) {
	r := newRig(t, store, 2)
	fleet := r.play(busy)
	for i := range r.relays {
		r.relays[i].Close()
		r.start(i)
		r.settle(fleet)
	}
	assert.Equal(t, r.total(takeovers) >= 2, true)
	r.finish(fleet)
}

func matchesWaitForTheStore(t *testing.T, store cluster.Store) {
	r := newRig(t, store, 2)
	fleet := r.play(busy)
	for _, relay := range r.relays {
		relay.line.set(cut)
	}
	r.until(fleet, func() bool { return says(fleet, "Waiting for the server") == 4 })
	confirmed := len(fleet.Marks(0))
	assert.NoError(t, fleet.Run(r.ctx, time.Second))
	assert.Equal(t, len(fleet.Marks(0)), confirmed)
	for _, relay := range r.relays {
		relay.line.set(none)
	}
	r.finish(fleet)
}

func unansweredWriteCountsOnce(t *testing.T, store cluster.Store) {
	r := newRig(t, store, 2)
	fleet := r.play(busy)
	deaf := r.relays[r.owner(fleet)]
	deaf.line.set(acksLost)
	r.until(fleet, func() bool { return deaf.Stats().Losses > 0 })
	deaf.line.set(none)
	r.finish(fleet)
}

// With every relay and peer gone, a new process of the referee gets the match
// from a state of several pages, and the log.
func refereedMatchResumes(t *testing.T, store cluster.Store) {
	r := newRig(t, store, 2)
	config := bots.Config{Matches: 1, Players: 2, Every: 130 * time.Millisecond, Ballast: 400_000}
	fleet := r.play(bots.Config{Ballast: config.Ballast})
	join := func(config netplay.Config) *netplay.Session {
		config.URLs, config.Transport, config.Patience = r.urls(0, 0), r, patience
		s, err := netplay.Join(fleet.NewGame, config)
		assert.NoError(t, err)
		t.Cleanup(func() { assert.NoError(t, s.Close()) })
		return s
	}
	reach := func(s *netplay.Session, status netplay.Status) {
		t.Helper()
		r.until(fleet, func() bool {
			s.Advance(40 * time.Millisecond)
			assert.NoError(t, s.Err())
			return s.Status() == status
		})
	}
	restart := func() {
		r.kill(0)
		r.kill(1)
		r.start(0)
		r.start(1)
	}
	first := join(netplay.Config{Role: netplay.Referee, Key: "referee", Players: 2, Spectators: 1})
	reach(first, netplay.Waiting)
	fleet = r.play(config)
	assert.NoError(t, fleet.Finish(r.ctx))
	r.until(fleet, func() bool {
		first.Advance(40 * time.Millisecond)
		return first.Confirmed().World().Tick() > fleet.Marks(0)[len(fleet.Marks(0))-1].Tick
	})
	restart()
	fleet.Close()

	second := join(netplay.Config{Role: netplay.Referee, Key: "referee"})
	reach(second, netplay.Playing)
	assert.Equal(t, bots.Chain(second.Confirmed()), bots.Chain(first.Confirmed()))
	assert.Equal(t, bots.Chain(second.Confirmed()) != 0, true)
	second.End("a draw")
	reach(second, netplay.Over)

	restart()
	latecomer := join(netplay.Config{Role: netplay.Spectator})
	reach(latecomer, netplay.Over)
	assert.Equal(t, latecomer.Result(), "a draw")
	assert.Equal(t, latecomer.Confirmed().Hash(), second.Confirmed().Hash())
}

// They meet although the relay with their queue dies, play, and have a rematch.
func quickMatchAcrossRelays(t *testing.T, store cluster.Store) {
	r := newRig(t, store, 3)
	fleet := r.play(bots.Config{})
	var players []*netplay.Session
	reach := func(done func(s *netplay.Session) bool) {
		t.Helper()
		r.until(fleet, func() bool {
			for _, s := range players {
				s.Advance(40 * time.Millisecond)
				assert.NoError(t, s.Err())
			}
			return !slices.ContainsFunc(players, func(s *netplay.Session) bool { return !done(s) })
		})
	}
	for i := range 3 {
		urls := []string{fmt.Sprint("ws://", i), fmt.Sprint("ws://", (i+1)%3)}
		s, err := netplay.QuickMatch(fleet.NewGame, netplay.Config{URLs: urls, Players: 3, Transport: r, Patience: patience})
		assert.NoError(t, err)
		t.Cleanup(func() { assert.NoError(t, s.Close()) })
		players = append(players, s)
		reach(func(s *netplay.Session) bool { return len(s.Room().Members) == i+1 })
		if i == 1 {
			r.kill(r.owner(fleet))
		}
	}
	plays := func(s *netplay.Session) bool { return s.Status() == netplay.Playing && s.Code() == players[0].Code() }
	reach(plays)
	for _, s := range players {
		s.SetRematch(true)
	}
	reach(func(s *netplay.Session) bool { return !plays(s) })
	reach(plays)
	assert.Equal(t, players[0].Player()+players[1].Player()+players[2].Player(), 1+2+3)
}

var plainHello = wire.Hello{Key: "key", Setup: wire.Setup{Rate: 60, Players: 1, Seats: 1}}

func anotherFormatIsLeftAlone(t *testing.T, store cluster.Store) {
	r := newRig(t, store, 1)
	number, err := store.Append(r.ctx, "a", 0, []byte{cluster.Format + 1})
	assert.NoError(t, err)
	_, refusal := r.relays[0].Enter(cluster.Guest{Match: "a", Hello: &plainHello}, relayEnd{&pipe{up: make(chan []byte)}})
	assert.Mentions(t, fmt.Sprint(refusal), "unavailable", "later version")
	_, err = store.Append(r.ctx, "a", number, nil)
	assert.NoError(t, err)
}
