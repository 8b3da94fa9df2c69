package engine_test

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
)

func newLoop(config engine.LoopConfig) (*engine.Game, *engine.Loop) {
	g := engine.New(engine.Config{}, using(said))
	return g, engine.NewLoop(g, config)
}

func TestAnHourOfFramesRuns216000Ticks(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for name, frame := range map[string]func() time.Duration{
		"144 Hz":   func() time.Duration { return time.Second / 144 },
		"jittered": func() time.Duration { return time.Duration(random.Int64N(int64(50 * time.Millisecond))) },
	} {
		g, loop := newLoop(engine.LoopConfig{})
		for left := time.Hour; left > 0; {
			d := min(frame(), left)
			left -= d
			loop.Advance(d)
		}
		equal(t, name, g.World().Tick(), 216_000)
	}
}

func TestAStallIsCappedAndTheRestIsCounted(t *testing.T) {
	_, loop := newLoop(engine.LoopConfig{MaxCatchUp: 5})
	equal(t, "ticks after the stall", loop.Advance(10*time.Second), 5)
	equal(t, "dropped", loop.Dropped(), 595)
	equal(t, "ticks in the next frame", loop.Advance(17*time.Millisecond), 1)
	equal(t, "ticks for negative time", loop.Advance(-time.Hour), 0)
	equal(t, "ticks for the longest time", loop.Advance(math.MaxInt64), 5)
}

func TestACommandWaitsForTheNextTickAndIsAppliedOnce(t *testing.T) {
	g, loop := newLoop(engine.LoopConfig{})
	log := enginetest.Record(g, said)
	loop.Submit(said.For(0, "press"))
	for i, frame := range []time.Duration{5, 5, 45} {
		equal(t, "ticks", loop.Advance(frame*time.Millisecond), []int{0, 0, 3}[i])
	}
	loop.Pause()
	loop.Submit(said.For(0, "while paused"))
	equal(t, "ticks while paused", loop.Advance(time.Second), 0)
	loop.StepOnce()
	loop.StepOnce()
	equal(t, "the ticks of the commands", slices.Equal(log.Ticks(), []int64{1, 4}), true)
}

func TestFractionIsWhatIsLeftOverAndSnapsAfterARestore(t *testing.T) {
	g, loop := newLoop(engine.LoopConfig{})
	start := snapshot(t, g)
	loop.Advance(25 * time.Millisecond)
	equal(t, "the fraction", loop.Fraction(), 0.5)
	loop.Pause()
	equal(t, "while paused", loop.Fraction(), 1)
	loop.Resume()
	assert.NoError(t, g.Restore(start))
	equal(t, "after a restore", loop.Fraction(), 1)
	loop.Advance(12500 * time.Microsecond)
	equal(t, "after the next tick", loop.Fraction(), 0.25)
}

func TestPauseAndSpeedChangeHowManyTicksRunAndNotWhatTheyDo(t *testing.T) {
	want := play(newArena(), 300, 1)[299]
	for speed, frames := range map[float64]int{0.25: 400, 1: 100, 20: 5} {
		g := newArena()
		var loop *engine.Loop
		loop = engine.NewLoop(g, engine.LoopConfig{BeforeTick: func() { loop.Submit(orders(g.World(), 1)...) }})
		loop.SetSpeed(speed)
		for range frames {
			loop.Advance(50 * time.Millisecond)
			loop.Pause()
			loop.Advance(time.Second)
			loop.Resume()
		}
		equal(t, "the speed", loop.Speed(), speed)
		equal(t, "the hash", g.Hash(), want)
	}
}

func TestASpeedOutOfRangePanics(t *testing.T) {
	_, loop := newLoop(engine.LoopConfig{})
	for _, speed := range []float64{0, -1, math.NaN(), engine.MaxSpeed + 1} {
		assert.Mentions(t, panicOf(func() { loop.SetSpeed(speed) }), "Pause")
	}
}

func TestALoopPlaysARecordingThenPauses(t *testing.T) {
	file, hashes := recordArena(t, 10)
	g := newArena()
	p, err := g.Replay(bytes.NewReader(file))
	assert.NoError(t, err)
	loop := engine.NewLoop(g, engine.LoopConfig{MaxCatchUp: 100})
	loop.Play(p)
	loop.Submit(enlisted.For(0, 1))
	equal(t, "ticks", loop.Advance(time.Second), 10)
	equal(t, "paused", loop.Paused(), true)
	equal(t, "the hash", g.Hash(), hashes[9])
	loop.Resume()
	equal(t, "live ticks", loop.Advance(time.Second), 60)
}

// hearing returns a game that logs what is said in it.
func hearing(config engine.Config) (*engine.Game, *enginetest.Log[string]) {
	g := engine.New(config, using(said))
	return g, enginetest.Record(g, said)
}

func TestCommandsThatWaitInAPauseAreSavedAndAppliedOnce(t *testing.T) {
	g, _ := hearing(engine.Config{})
	loop := engine.NewLoop(g, engine.LoopConfig{})
	loop.Pause()
	loop.Submit(said.For(0, "one"), said.For(0, "two").From(2))
	file, kept := saved(t, g), snapshot(t, g)

	for name, bringBack := range map[string]func(*engine.Game) error{
		"load":    func(g *engine.Game) error { return g.Load(bytes.NewReader(file)) },
		"restore": func(g *engine.Game) error { return g.Restore(kept) },
	} {
		t.Run(name, func(t *testing.T) {
			g, log := hearing(engine.Config{})
			loop := engine.NewLoop(g, engine.LoopConfig{})
			for range 2 {
				loop.Submit(said.For(0, "meant for another state"))
				assert.NoError(t, bringBack(g))
			}
			equal(t, "the save of the loaded game", string(saved(t, g)), string(file))
			equal(t, "the second sender", loop.Waiting()[1].Sender(), 2)
			loop.Submit(said.For(0, "three"))
			loop.SubmitFirst(said.For(0, "zero"))
			loop.Advance(50 * time.Millisecond)
			assert.Equal(t, log.Data(), []string{"zero", "one", "two", "three"})
			equal(t, "commands that still wait", len(loop.Waiting()), 0)
		})
	}
}

func TestLoadedCommandsNeedNoLoopAndAreRecordedAndMigrated(t *testing.T) {
	old := events.New[string]("spoke")
	g := engine.New(engine.Config{}, using(old))
	engine.NewLoop(g, engine.LoopConfig{}).Submit(old.For(0, "loaded"))
	config := engine.Config{Version: 1, Migrations: []engine.Migration{engine.Rename(1, said, "spoke")}}
	next, log := hearing(config)
	assert.NoError(t, next.Load(bytes.NewReader(saved(t, g))))
	file := record(t, next, func() {
		next.Step(said.For(0, "given"))
		next.Step()
	})
	assert.Equal(t, log.Data(), []string{"loaded", "given"})

	viewer, log := hearing(config)
	assert.NoError(t, playOut(replay(t, viewer, file)))
	assert.Equal(t, log.Data(), []string{"loaded", "given"})
}

func TestAFailedLoadKeepsTheCommandsThatWait(t *testing.T) {
	other := engine.New(engine.Config{}, using(noted))
	engine.NewLoop(other, engine.LoopConfig{}).Submit(noted.For(0, "unknown here"))
	g, log := hearing(engine.Config{})
	loop := engine.NewLoop(g, engine.LoopConfig{})
	loop.Submit(said.For(0, "kept"))
	assert.Mentions(t, g.Load(bytes.NewReader(saved(t, other))), "event/noted")
	assert.Panics(t, "w.Use", func() { loop.Submit(noted.For(0, "")) })
	loop.StepOnce()
	assert.Equal(t, log.Data(), []string{"kept"})
}
