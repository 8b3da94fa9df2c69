package village_test

import (
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/tickwork/tickwork/cmd/demo/internal/village"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/internal/net/wire"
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

// BenchmarkRollback sets a session's correction of 8 ticks, in a settled village of 1,000,
// against those ticks in a game that only runs on. The session's whole frame is timed, so it
// also pays for smoothing and for a tick of the confirmed game. An item is the median of 100.
func BenchmarkRollback(b *testing.B) {
	const depth, corrections = rollbackTicks, 100
	wave := events.New[ecs.Tag]("a") // first among the listed commands
	newVillage := func() *engine.Game {
		g, err := village.New(village.Config{Level: plains(b), Seed: 1, Villagers: 1000})
		assert.NoError(b, err)
		netplay.AllowBroadcasts(g.World(), wave)
		return g.Game
	}
	settled := newVillage()
	enginetest.Run(settled, time.Minute)
	newGame := func() *engine.Game {
		g := newVillage()
		assert.NoError(b, g.CopyFrom(settled))
		return g
	}
	// measure takes a function that begins a run, and returns what does and times one item.
	measure := func(b *testing.B, begin func() func() time.Duration) {
		var times []time.Duration
		for b.Loop() {
			next := begin()
			runtime.GC()
			for range corrections {
				times = append(times, next())
			}
		}
		slices.Sort(times)
		b.ReportMetric(float64(times[len(times)/2]), "ns/item")
	}
	b.Run("impl=tickwork", func(b *testing.B) {
		measure(b, func() func() time.Duration {
			relay := new(scriptedRelay)
			s, err := netplay.Join(newGame, netplay.Config{URLs: []string{"scripted"}, Transport: relay, Prediction: time.Second})
			assert.NoError(b, err)
			w := s.Game().World()
			relay.say(&wire.Welcome{Match: 1, Player: 1, Tick: w.Tick()}, &wire.Start{Tick: w.Tick()}, &wire.Pong{})
			s.Advance(0)
			return func() time.Duration {
				s.Advance(systems.Duration(w, depth))
				relay.say(&wire.Tick{Number: w.Tick() - depth})
				s.Advance(0)
				relay.say(&wire.Tick{Number: w.Tick() - depth + 1, Entries: []wire.Entry{{Player: 2, Sequence: 1, Data: []byte{0, 0, 0, 0xa0}}}})
				before := s.Stats()
				spent := timed(func() { s.Advance(0) })
				assert.NoError(b, s.Err())
				assert.Equal(b, [...]int64{s.Stats().Corrections, s.Stats().Rerun}, [...]int64{before.Corrections + 1, before.Rerun + depth})
				return spent
			}
		})
	})
	b.Run("impl=ticks", func(b *testing.B) {
		measure(b, func() func() time.Duration {
			g := newGame()
			return func() time.Duration {
				return timed(func() {
					g.Step(wave.For(events.Broadcast, ecs.Tag{}))
					for range depth - 1 {
						g.Step()
					}
				})
			}
		})
	})
}

func timed(work func()) time.Duration {
	began := time.Now()
	work()
	return time.Since(began)
}
