package engine_test

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"testing"
	"time"

	"github.com/fxamacker/cbor/v2"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/systems"
)

func record(t testing.TB, g *engine.Game, during func()) []byte {
	t.Helper()
	var file bytes.Buffer
	r, err := g.Record(&file, engine.RecordConfig{})
	assert.NoError(t, err)
	during()
	assert.NoError(t, r.Close())
	assert.NoError(t, r.Close())
	return file.Bytes()
}

func recordArena(t testing.TB, ticks int) (file []byte, hashes []engine.Hash) {
	g := newArena()
	file = record(t, g, func() { hashes = play(g, ticks, 1) })
	return file, hashes
}

func replay(t testing.TB, g *engine.Game, file []byte) *engine.Playback {
	t.Helper()
	p, err := g.Replay(bytes.NewReader(file))
	assert.NoError(t, err)
	return p
}

func playOut(p *engine.Playback) error {
	for p.Next() {
	}
	return p.Err()
}

func TestARecordingThatStartsMidGamePlaysEveryTickAsItWas(t *testing.T) {
	g := newArena()
	play(g, 77, 5)
	var hashes []engine.Hash
	file := record(t, g, func() { hashes = play(g, 200, 1) })
	other := newArena()
	p := replay(t, other, file)
	equal(t, "the info", p.Info(), engine.RecordingInfo{Ticks: 200, Checkable: true, Complete: true})
	equal(t, "the starting tick", other.World().Tick(), 77)
	for _, want := range hashes {
		equal(t, "a tick was played", p.Next(), true)
		equal(t, "the hash", other.Hash(), want)
	}
	equal(t, "a tick past the end", p.Next(), false)
	assert.NoError(t, p.Err())
}

func TestALoadOrARewindWhileRecordingAppendsOneStartingState(t *testing.T) {
	g := newArena()
	history, start := g.KeepHistory(engine.HistoryConfig{}), saved(t, g)
	file := record(t, g, func() {
		play(g, 100, 1)
		for tick := range int64(50) {
			assert.NoError(t, history.Rewind(tick))
		}
		play(g, 30, 2)
		assert.NoError(t, g.Load(bytes.NewReader(start)))
		play(g, 70, 3)
		assert.NoError(t, history.Rewind(9))
	})
	equal(t, "starting states", bytes.Count(file, []byte("\x65world")), 4)
	other := newArena()
	p := replay(t, other, file)
	assert.NoError(t, playOut(p))
	equal(t, "the position", p.Position(), 200)
	equal(t, "the hash", other.Hash(), g.Hash())
	assert.NoError(t, p.SeekTo(110))
	equal(t, "the tick ten after the rewind", other.World().Tick(), 59)
}

func TestSeekingGoesAnywhereAndPlaysNoEffects(t *testing.T) {
	counted := ecs.NewResource[int]("counted")
	counter := func(w *ecs.World) {
		w.Use(counted, said)
		said.On(w, 0, func(w *ecs.World, _ *events.Event[string]) { *counted.Get(w)++ })
	}
	g := engine.New(engine.Config{}, counter)
	file := record(t, g, func() {
		for range 3000 {
			g.Step(said.For(0, ""))
			enginetest.Run(g, 6*time.Second/60)
		}
	})
	log, p := enginetest.Record(g, said), replay(t, g, file)
	for _, position := range []int64{700, 21_000, 0, 601, 600, 20_999, 1, 9000} {
		assert.NoError(t, p.SeekTo(position))
		equal(t, "the position", p.Position(), position)
		equal(t, "the count", *counted.Get(g.World()), int(position+6)/7)
	}
	equal(t, "effects", len(log.Events), 0)
	assert.NoError(t, playOut(p))
	equal(t, "effects after playing on", len(log.Events), 3000-1286)
	assert.Mentions(t, p.SeekTo(21_001), "21000 ticks")
	assert.Mentions(t, p.SeekTo(-1), "outside")
}

func TestPlaybackReportsTheFirstHashThatDiffers(t *testing.T) {
	file, hashes := recordArena(t, 300)
	g := engine.New(engine.Config{}, arena, func(w *ecs.World) {
		w.AddSystem("bug", func(w *ecs.World) {
			if w.Tick() == 130 {
				*deaths.Get(w)++
			}
		})
	})
	p := replay(t, g, file)
	var d *engine.Divergence
	equal(t, "diverged", errors.As(playOut(p), &d), true)
	equal(t, "where", *d, engine.Divergence{LastGood: 120, Tick: 180, Recorded: hashes[179], Got: g.Hash()})
	assert.Mentions(t, d, "tick 180", hashes[179].String())
	assert.NoError(t, p.SeekTo(129))
}

func TestUnderAnotherVersionARecordingOpensButIsNotChecked(t *testing.T) {
	old := engine.New(engine.Config{Version: 1}, using(healOne, said))
	file := record(t, old, func() {
		old.Step()
		old.Step(said.For(0, "dropped"), healOne.For(0, statsV1{HP: 4}))
	})
	heal := events.New[int]("cure")
	g := engine.New(engine.Config{Version: 2, Migrations: []engine.Migration{
		engine.Rename(2, heal, "heal"), engine.Convert(2, heal, func(old statsV1) int { return int(old.HP) }), engine.Drop(2, "event/said"),
	}}, using(heal, deaths))
	p := replay(t, g, file)
	equal(t, "the info", p.Info(), engine.RecordingInfo{Ticks: 2, Version: 1, Complete: true})
	var commands []string
	for position, c := range p.Commands() {
		commands = append(commands, fmt.Sprint(position, " ", c))
	}
	equal(t, "the commands", fmt.Sprint(commands), "[2 cure for none: 4]")
	assert.NoError(t, playOut(p))

	_, err := engine.New(engine.Config{Version: 1}, using(said)).Replay(bytes.NewReader(file))
	assert.Mentions(t, err, "event/heal")
	_, err = engine.New(engine.Config{}).Replay(bytes.NewReader(file))
	assert.Mentions(t, err, "version 1 of the game")
}

func TestACrashedGamesRecordingPlaysUpToTheCrash(t *testing.T) {
	fragile := func(w *ecs.World) {
		w.Use(said)
		said.On(w, 0, func(_ *ecs.World, e *events.Event[string]) { panic(e.Data) })
	}
	g := engine.New(engine.Config{}, fragile)
	var file bytes.Buffer
	_, err := g.Record(&file, engine.RecordConfig{})
	assert.NoError(t, err)
	enginetest.Run(g, 1500*time.Millisecond)
	assert.Mentions(t, panicOf(func() { g.Step(said.For(0, "boom")) }), "boom")

	p := replay(t, engine.New(engine.Config{}, fragile), file.Bytes())
	equal(t, "complete", p.Info().Complete, false)
	var crash *engine.Crash
	equal(t, "crashed", errors.As(playOut(p), &crash), true)
	equal(t, "the message", crash.Error(), "the game panicked in tick 91: boom")
	assert.Mentions(t, crash.Stack, "recording_test.go")
}

func TestARecordingCutAtAnyLengthPlaysWhatItHas(t *testing.T) {
	file, hashes := recordArena(t, 70)
	played := int64(-1)
	for n := range file {
		g := newArena()
		p, err := g.Replay(bytes.NewReader(file[:n]))
		if err != nil {
			equal(t, "refused after a shorter one played", errors.Is(err, engine.ErrDamaged) && played < 0, true)
			continue
		}
		assert.NoError(t, playOut(p))
		equal(t, "complete", p.Info().Complete, false)
		equal(t, "ticks were lost or skipped", p.Position() == played || p.Position() == played+1, true)
		played = p.Position()
		if played > 0 {
			equal(t, "the hash", g.Hash(), hashes[played-1])
		}
	}
	equal(t, "ticks", played, 70)
}

func TestARecordingWithAnyByteChangedNeverPassesAsComplete(t *testing.T) {
	file, _ := recordArena(t, 70)
	g := newArena()
	for i := range file {
		changed := bytes.Clone(file)
		changed[i] ^= 1 << (i % 8)
		if p, err := g.Replay(bytes.NewReader(changed)); err == nil && p.Info().Complete {
			t.Fatalf("byte %d went unnoticed", i)
		}
	}
	_, err := g.Replay(bytes.NewReader(append(file, 0)))
	assert.Mentions(t, err, "follow its end")
	_, err = g.Replay(bytes.NewReader(saved(t, g)))
	assert.Mentions(t, err, "not a Tickwork recording")
}

var errDiskFull = errors.New("the disk is full")

type limitedWriter struct {
	bytes.Buffer
	room int
}

func (w *limitedWriter) Write(p []byte) (int, error) {
	n, _ := w.Buffer.Write(p[:min(len(p), w.room-w.Len())])
	if n < len(p) {
		return n, errDiskFull
	}
	return n, nil
}

func TestAFullDiskStopsTheRecordingAndNotTheGame(t *testing.T) {
	whole, hashes := recordArena(t, 300)
	g, disk := newArena(), &limitedWriter{room: len(whole) - 200}
	_, err := g.Record(&limitedWriter{room: 30}, engine.RecordConfig{})
	equal(t, "no room for the first state", errors.Is(err, errDiskFull), true)
	r, err := g.Record(disk, engine.RecordConfig{})
	assert.NoError(t, err)
	_, err = g.Record(io.Discard, engine.RecordConfig{})
	assert.Mentions(t, err, "already")
	equal(t, "the game went on", slices.Equal(play(g, 300, 1), hashes), true)
	equal(t, "the error", errors.Is(r.Err(), errDiskFull) && errors.Is(r.Close(), errDiskFull), true)
	assert.NoError(t, playOut(replay(t, newArena(), disk.Bytes())))
}

func TestClosuresThatTheGameSetsItselfAreRecorded(t *testing.T) {
	withClosures := func() *engine.Game {
		return engine.New(engine.Config{}, using(deaths, said), func(w *ecs.World) {
			said.On(w, 0, func(w *ecs.World, _ *events.Event[string]) {
				systems.AfterFunc(w, 15*time.Second, func() { *deaths.Get(w)++ })
			})
		})
	}
	g, other := withClosures(), withClosures()
	p := replay(t, other, record(t, g, func() {
		g.Step(said.For(0, ""))
		enginetest.Run(g, 20*time.Second)
	}))
	assert.NoError(t, playOut(p))
	assert.NoError(t, p.SeekTo(700))
	assert.NoError(t, playOut(p))
	equal(t, "the closure's effect", *deaths.Get(other.World()), 1)
}

type envelope struct {
	_     struct{} `cbor:",toarray"`
	Entry []byte
	Sum   uint32
}

const recordingHeader = "\x72tickwork-recording\x01"

// FuzzReplay tries each input as a whole file, and as entries with valid sums.
func FuzzReplay(f *testing.F) {
	g := newArena()
	play(g, 50, 1)
	file := record(f, g, func() { g.Step(enlisted.For(0, 3), struck.For(1, wound{1, 2})) })
	var state, tick envelope
	rest, err := cbor.UnmarshalFirst(file[len(recordingHeader):], &state)
	assert.NoError(f, err)
	_, err = cbor.UnmarshalFirst(rest, &tick)
	assert.NoError(f, err)
	f.Add(state.Entry, tick.Entry)
	f.Add(tick.Entry, state.Entry)
	f.Add(state.Entry, []byte("\xa1\x64Kind\x61?"))
	f.Add(file, []byte{})
	f.Fuzz(func(t *testing.T, first, second []byte) {
		sealed, sum := []byte(recordingHeader), uint32(0)
		for _, entry := range [][]byte{first, second} {
			sum = crc32.Update(sum, crc32.IEEETable, entry)
			item, err := cbor.Marshal(envelope{Entry: entry, Sum: sum})
			assert.NoError(t, err)
			sealed = append(sealed, item...)
		}
		for _, file := range [][]byte{first, append(sealed, bytes.Repeat([]byte{0xf6}, 70)...)} {
			g := newArena()
			before := g.Hash()
			p, err := g.Replay(bytes.NewReader(file))
			if err != nil {
				equal(t, "the hash after a refusal", g.Hash(), before)
			} else if playOut(p) == nil {
				end := g.Hash()
				assert.NoError(t, p.SeekTo(p.Info().Ticks))
				equal(t, "the hash after seeking to the end", g.Hash(), end)
			}
		}
	})
}
