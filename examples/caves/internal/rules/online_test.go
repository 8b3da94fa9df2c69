package rules

import (
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/netplay/nettest"
	"github.com/tickwork/tickwork/scene"
)

// The bot plays on a good line. A friend on a bad one joins late, hops about, and is cut off for a while.
func TestTwoPlayOneGameOverABadNetwork(t *testing.T) {
	newGame, network := gameMaker(t), nettest.New(nettest.Config{Seed: 1})
	var dropped []error
	join := func(line *nettest.Line) *netplay.Session {
		s, err := netplay.Join(newGame, netplay.Config{URLs: []string{nettest.URL}, Transport: line, Seats: 2,
			OnDropped: func(_ events.Command, why error) { dropped = append(dropped, why) }})
		assert.NoError(t, err)
		return s
	}
	ann := join(network.Line(nettest.Quality{RoundTrip: 20 * time.Millisecond}))
	network.Run(time.Second, ann)
	badLine := network.Line(nettest.Quality{RoundTrip: 150 * time.Millisecond, Jitter: 30 * time.Millisecond})
	bob := join(badLine)
	network.Run(2*time.Second, ann, bob)

	hashes := map[int64]uint64{}
	compared, random := 0, ecs.Rand(1)
	b := &bot{t: t, w: ann.Game().World(), player: ann.Player()}
	b.step = func(commands ...events.Command) {
		ann.Submit(commands...)
		if random.IntN(20) == 0 {
			in := Input{Run: float64(random.IntN(3) - 1), Jump: random.IntN(2) == 0, Fire: true}
			bob.Submit(Steer.For(netplay.OwnedBy(bob.Game().World(), bob.Player()), in))
		}
		network.Run(nettest.DefaultFrame, ann, bob)
		if tick := ann.Confirmed().World().Tick(); tick%20 == 0 {
			hashes[tick] = ann.Confirmed().Checksum()
		}
		if hash, known := hashes[bob.Confirmed().World().Tick()]; known {
			assert.Equal(t, bob.Confirmed().Checksum(), hash)
			compared++
		}
	}
	b.start()
	badLine.Cut(2 * time.Second)
	b.crossGrotto()
	if full {
		b.crossDepths()
		b.fight()
	}
	assert.Equal(t, len(dropped), 0)

	bob.Submit(Steer.For(b.hero(), Input{Run: -1}))
	network.Run(time.Second, ann, bob)
	assert.Equal(t, dropped, []error{netplay.ErrRefused})
	w := bob.Confirmed().World()
	assert.Equal(t, scene.CurrentLevel(w), "depths")
	assert.Equal(t, Heroes.Count(w), 2)
	assert.Equal(t, ann.Stats().Desyncs+bob.Stats().Desyncs, 0)
	if compared < 20 || ann.Stats().Corrections == 0 || bob.Stats().Reconnections == 0 {
		t.Errorf("the test proved little: %d hashes compared, %+v, %+v", compared, ann.Stats(), bob.Stats())
	}
}
