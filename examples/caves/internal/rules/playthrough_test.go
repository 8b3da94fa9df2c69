package rules

import (
	"bytes"
	"flag"
	"os"
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/sprite"
	"github.com/tickwork/tickwork/systems"
)

const playthrough = "testdata/playthrough.rec"

var (
	update = flag.Bool("update", false, "let the bot record "+playthrough+" anew")
	full   = os.Getenv("TICKWORK_FULL") != ""
)

// gameMaker reads the game's files once.
func gameMaker(t testing.TB) func() *engine.Game {
	t.Helper()
	files := os.DirFS("../../assets")
	levels, err := level.LoadAll(files, "caves.world")
	assert.NoError(t, err)
	sheets, err := sprite.LoadAll(files, "*.json")
	assert.NoError(t, err)
	return func() *engine.Game { return New(levels, sheets) }
}

func newBot(t *testing.T) (*bot, *engine.Game) {
	game := gameMaker(t)()
	return &bot{t: t, w: game.World(), player: 1, step: game.Step}, game
}

func TestTheBotRecordsAPlaythrough(t *testing.T) {
	if !*update && !full {
		t.Skip("needs -update or TICKWORK_FULL=1")
	}
	b, game := newBot(t)
	var out bytes.Buffer
	recorder, err := game.Record(&out, engine.RecordConfig{HashEvery: 5 * time.Second})
	assert.NoError(t, err)
	for _, part := range []func(){b.start, b.crossGrotto, b.crossDepths, b.fight} {
		part()
		t.Logf("tick %d: %d hearts, %d gems, %d moths", b.w.Tick(), b.life().Points, *Gems.Get(b.w), ecs.NewQuery1(Moth).Count(b.w))
	}
	assert.NoError(t, recorder.Close())
	if *update {
		assert.NoError(t, os.WriteFile(playthrough, out.Bytes(), 0o644))
	}
}

func replay(t testing.TB, game *engine.Game) *engine.Playback {
	t.Helper()
	recording, err := os.ReadFile(playthrough)
	assert.NoError(t, err)
	playback, err := game.Replay(bytes.NewReader(recording))
	assert.NoError(t, err)
	return playback
}

func TestGoldenPlaythroughBeatsTheGame(t *testing.T) {
	game := gameMaker(t)()
	w, playback := game.World(), replay(t, game)
	staggers, mostMoths := 0, 0
	Staggered.Observe(w, func(events.Effect[ecs.Tag]) { staggers++ })
	for playback.Next() {
		mostMoths = max(mostMoths, ecs.NewQuery1(Moth).Count(w))
	}
	assert.NoError(t, playback.Err())
	assert.Equal(t, scene.CurrentState(w), Won)
	assert.Equal(t, mostMoths, 2000)
	assert.Equal(t, staggers > 0, true)
	enginetest.CheckHash(t, game, "9377d04423f3ff0c")
}

// The whole swarm is slow to hash on every tick, so the usual run stops soon after it hatches.
func TestThePlaythroughStaysInSync(t *testing.T) {
	newGame := gameMaker(t)
	game := newGame()
	w, playback := game.World(), replay(t, game)
	commands := map[int64][]events.Command{}
	for tick, command := range playback.Commands() {
		commands[tick] = append(commands[tick], command)
	}
	for playback.Next() && (full || ecs.NewQuery1(Moth).Count(w) == 0) {
	}
	assert.NoError(t, enginetest.Sync(enginetest.SyncConfig{
		New:      newGame,
		Duration: systems.Duration(w, w.Tick()+30),
		Commands: func(w *ecs.World) []events.Command { return commands[w.Tick()+1] },
	}))
}
