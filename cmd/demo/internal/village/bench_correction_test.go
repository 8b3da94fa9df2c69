package village_test

import (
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

// BenchmarkCorrection rolls a settled village of 1,000 back by 8 ticks, and runs
// them again: in a session, and by hand, in turn and on the same ticks. The
// session's whole frame is timed, so it also pays for smoothing and for a tick of
// the confirmed game. The ratios are of median times, to a snapshot, a restore and
// the ticks: from one game into another as in a session, and within one game.
func BenchmarkCorrection(b *testing.B) {
	b.Run("impl=tickwork", func(b *testing.B) {
		const depth = 8
		wave := events.New[ecs.Tag]("a") // first among the listed commands
		newGame := func() *engine.Game {
			g, err := village.New(village.Config{Level: plains(b), Seed: 1, Villagers: 1000})
			assert.NoError(b, err)
			netplay.AllowBroadcasts(g.World(), wave)
			enginetest.Run(g.Game, time.Minute)
			return g.Game
		}
		relay := new(scriptedRelay)
		s, err := netplay.Join(newGame, netplay.Config{URLs: []string{"scripted"}, Transport: relay, Prediction: time.Second})
		assert.NoError(b, err)
		w, alone, confirmed, drawn := s.Game().World(), newGame(), newGame(), newGame()
		relay.say(&wire.Welcome{Match: 1, Player: 1, Tick: w.Tick()}, &wire.Start{Tick: w.Tick()}, &wire.Pong{})
		s.Advance(0)

		snapshots := map[*engine.Game]*engine.Snapshot{alone: {}, confirmed: {}}
		byHand := func(from, to *engine.Game) time.Duration {
			taking := timed(func() { assert.NoError(b, from.Snapshot(snapshots[from])) })
			for range depth {
				to.Step()
			}
			rerun := func(g *engine.Game) {
				g.Step(wave.For(events.Broadcast, ecs.Tag{}))
				for range depth - 1 {
					g.Step()
				}
			}
			if from != to {
				defer rerun(from)
			}
			return taking + timed(func() {
				assert.NoError(b, to.Restore(snapshots[from]))
				rerun(to)
			})
		}
		var inSession, inOne, inTwo []time.Duration
		for b.Loop() {
			s.Advance(systems.Duration(w, depth))
			relay.say(&wire.Tick{Number: w.Tick() - depth})
			s.Advance(0)
			relay.say(&wire.Tick{Number: w.Tick() - depth + 1, Entries: []wire.Entry{{Player: 2, Sequence: 1, Data: []byte{0, 0, 0, 0xa0}}}})
			inSession = append(inSession, timed(func() { s.Advance(0) }))

			inOne = append(inOne, byHand(alone, alone))
			inTwo = append(inTwo, byHand(confirmed, drawn))
		}
		assert.NoError(b, s.Err())
		assert.Equal(b, [...]int64{s.Stats().Corrections, s.Stats().Rerun}, [...]int64{int64(b.N), int64(b.N) * depth})
		median := func(times []time.Duration) float64 { return float64(slices.Sorted(slices.Values(times))[len(times)/2]) }
		b.ReportMetric(median(inSession), "ns/item")
		b.ReportMetric(median(inSession)/median(inTwo), "x-two-games")
		b.ReportMetric(median(inSession)/median(inOne), "x-one-game")
	})
}

func timed(work func()) time.Duration {
	began := time.Now()
	work()
	return time.Since(began)
}
