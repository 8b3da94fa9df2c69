package rules

import (
	"errors"
	"testing"
	"time"

	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/netplay/nettest"
)

// The bot plays Blue. Red plays on a bad line, tries to command Blue's units, and leaves its side to the computer.
func TestTheBotWinsAMatch(t *testing.T) {
	field := loadField(t)
	var network *nettest.Network
	var dropped []error
	join := func(line nettest.Quality) *netplay.Session {
		s, err := netplay.Join(func() *engine.Game { return NewMatch(field) }, netplay.Config{
			URLs: []string{nettest.URL}, Transport: network.Line(line), Players: 2, Seats: 2, Lockstep: true,
			OnDropped: func(_ events.Command, why error) { dropped = append(dropped, why) },
		})
		if err != nil {
			t.Fatal(err)
		}
		return s
	}
	for _, leaves := range []bool{false, true} {
		network, dropped = nettest.New(nettest.Config{Seed: 1}), nil
		blue, red := join(nettest.Quality{RoundTrip: 40 * time.Millisecond}), join(nettest.Quality{RoundTrip: 150 * time.Millisecond, Jitter: 30 * time.Millisecond})
		network.Run(2*time.Second, blue, red)
		w, theirs := blue.Game().World(), red.Game().World()
		red.Submit(Train.For(Owned(theirs, Red, Hall)[0], Worker), Train.For(Owned(theirs, Blue, Hall)[0], Worker),
			Command.For(events.Broadcast, Order{Units: Owned(theirs, Blue, Worker), At: geom.V(30, 22)}))
		network.Run(6*time.Second, blue, red)
		if len(dropped) != 2 || !errors.Is(dropped[0], netplay.ErrRefused) || len(Owned(w, Red, Worker)) != 5 {
			t.Fatalf("Red has %d workers, and has lost the commands %v", len(Owned(w, Red, Worker)), dropped)
		}
		if leaves {
			_ = red.Close()
		}
		hashes, compared, soldiers := map[int64]uint64{}, 0, 0
		for played := int64(0); !over(w) && Duration(w) < 6*time.Minute; network.Run(nettest.DefaultFrame, blue, red) {
			if played != w.Tick() {
				played, soldiers = w.Tick(), max(soldiers, len(Owned(w, Red, Archer)))
				blue.Submit(bot(w)...)
			}
			if w.Tick()%60 == 0 {
				hashes[w.Tick()] = blue.Game().Checksum()
			}
			if hash, known := hashes[theirs.Tick()]; known && !leaves {
				if compared++; hash != red.Game().Checksum() {
					t.Fatalf("the two games differ at tick %d", theirs.Tick())
				}
			}
		}
		if *Winner.Get(w) != Blue || leaves != (soldiers > 0) || !leaves && compared < 50 {
			t.Errorf("Red leaves: %t. Player %d has won. Red had %d archers, and %d hashes were compared", leaves, *Winner.Get(w), soldiers, compared)
		}
	}
}
