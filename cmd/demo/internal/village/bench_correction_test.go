package village_test

import (
	"testing"
	"time"

	"github.com/tickwork/tickwork/cmd/demo/internal/village"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/assert"
	"github.com/tickwork/tickwork/internal/wire"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/systems"
)

// A scriptedRelay says what the benchmark has it say, and hears nothing.
type scriptedRelay struct{ messages [][]byte }

func (r *scriptedRelay) Dial(string) netplay.Conn { return r }
func (r *scriptedRelay) Send([]byte)              {}
func (r *scriptedRelay) Close()                   {}

func (r *scriptedRelay) Receive() (message []byte, err error) {
	if len(r.messages) > 0 {
		message, r.messages = r.messages[0], r.messages[1:]
	}
	return message, nil
}

func (r *scriptedRelay) say(messages ...wire.Message) {
	for _, m := range messages {
		r.messages = append(r.messages, wire.Encode(m))
	}
}

// BenchmarkCorrection rolls a settled village of 1,000 back by 8 ticks, and runs
// them again. The session's whole frame is timed, so it also pays for smoothing
// and for the confirmed game's own tick.
func BenchmarkCorrection(b *testing.B) {
	const depth = 8
	wave := events.New[ecs.Tag]("a") // first among the listed commands
	newGame := func() *engine.Game {
		g, err := village.New(village.Config{Level: plains(b), Seed: 1, Villagers: 1000})
		assert.NoError(b, err)
		netplay.AllowBroadcasts(g.World(), wave)
		enginetest.Run(g.Game, time.Minute)
		return g.Game
	}
	// Both go through the same ticks, whatever the number of rounds.
	const rounds = 300
	report := func(b *testing.B, spent time.Duration) {
		b.ReportMetric(float64(spent)/rounds/float64(b.N), "ns/item")
	}

	b.Run("impl=tickwork", func(b *testing.B) {
		var spent time.Duration
		for b.Loop() {
			relay := new(scriptedRelay)
			s, err := netplay.Join(newGame, netplay.Config{URLs: []string{"scripted"}, Transport: relay, Prediction: time.Second})
			assert.NoError(b, err)
			w := s.Game().World()
			relay.say(&wire.Welcome{Match: 1, Player: 1, Tick: w.Tick()}, &wire.Start{Tick: w.Tick()}, &wire.Pong{})
			s.Advance(0)
			for range rounds {
				s.Advance(systems.Duration(w, depth))
				relay.say(&wire.Tick{Number: w.Tick() - depth})
				s.Advance(0)
				relay.say(&wire.Tick{Number: w.Tick() - depth + 1, Entries: []wire.Entry{{Player: 2, Sequence: 1, Data: []byte{0, 0, 0, 0xa0}}}})
				began := time.Now()
				s.Advance(0)
				spent += time.Since(began)
			}
			assert.NoError(b, s.Err())
			assert.Equal(b, [...]int64{s.Stats().Rollbacks, s.Stats().Rerun}, [...]int64{rounds, rounds * depth})
		}
		report(b, spent)
	})

	b.Run("impl=by-hand", func(b *testing.B) {
		var spent time.Duration
		for b.Loop() {
			g := newGame()
			var snapshot engine.Snapshot
			for range rounds {
				began := time.Now()
				assert.NoError(b, g.Snapshot(&snapshot))
				spent += time.Since(began)
				for range depth {
					g.Step()
				}
				began = time.Now()
				assert.NoError(b, g.Restore(&snapshot))
				g.Step(wave.For(events.Broadcast, ecs.Tag{}))
				for range depth - 1 {
					g.Step()
				}
				spent += time.Since(began)
			}
		}
		report(b, spent)
	})
}
