package village_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/tickwork/tickwork/cmd/demo/internal/village"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
)

// The golden village has 50 villagers and a hero who takes random commands.
const (
	goldenSeed  = 7
	goldenTicks = 10_000
	goldenHash  = "51d0defb12bd47b2"
)

func TestGoldenVillageHasOneHashOnEveryPlatform(t *testing.T) {
	g := newVillage(t, embedded(t), goldenSeed, 50)
	playRandomly(g, goldenSeed, goldenTicks)
	assert.NoError(t, village.Check(g.World()))
	enginetest.CheckHash(t, g.Game, goldenHash)
}

// It adds a save of the golden village to the folder that TICKWORK_SAVES names,
// then continues each save there, whichever platform made it.
func TestSavesFromEveryPlatformContinueToTheGoldenHash(t *testing.T) {
	folder := os.Getenv("TICKWORK_SAVES")
	if folder == "" {
		folder = t.TempDir()
	}
	assert.NoError(t, os.MkdirAll(folder, 0o755))
	pattern := filepath.Join(folder, "*.save")
	earlier, err := filepath.Glob(pattern)
	assert.NoError(t, err)
	own := filepath.Join(folder, fmt.Sprintf("%d-%s-%s.save", len(earlier), runtime.GOOS, runtime.GOARCH))
	g := newVillage(t, embedded(t), goldenSeed, 50)
	playRandomly(g, goldenSeed, goldenTicks/2+17*len(earlier)%1000)
	assert.NoError(t, g.SaveFile(own))

	for _, path := range append(earlier, own) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			g := newVillage(t, embedded(t), 1, 0)
			assert.NoError(t, g.LoadFile(path))
			playRandomly(g, goldenSeed, goldenTicks)
			enginetest.CheckHash(t, g.Game, goldenHash)
		})
	}
}

func TestAllOfTheVillageIsSavedState(t *testing.T) {
	l := embedded(t)
	assert.NoError(t, enginetest.Sync(enginetest.SyncConfig{
		New:      func() *engine.Game { return newVillage(t, l, 3, 10).Game },
		Duration: time.Duration(sized(60, 600)) * time.Second,
		Commands: func(w *ecs.World) []events.Command { return village.RandomCommands(w, 3) },
	}))
}

// Each tick is played by a game that has just loaded the save of the tick before.
func TestSavingAtEveryTickEndsInTheHashOfTheUnbrokenRun(t *testing.T) {
	l, start := embedded(t), 1700
	unbroken, relay := newVillage(t, l, 2, 200), newVillage(t, l, 2, 200)
	playRandomly(relay, 2, start)
	for tick := start + 1; tick <= start+sized(100, 3000); tick++ {
		next := newVillage(t, l, 99, 0)
		assert.NoError(t, next.Load(bytes.NewReader(save(t, relay))))
		relay = next
		playRandomly(relay, 2, tick)
		playRandomly(unbroken, 2, tick)
		if relay.Hash() != unbroken.Hash() {
			t.Fatalf("the hashes part at tick %d", tick)
		}
	}
}

func TestSaveContinuesToTheSameHashInAFreshProcess(t *testing.T) {
	const seedVariable, end = "TICKWORK_TEST_CONTINUE_SEED", 4000
	var seed uint64
	if _, err := fmt.Sscan(os.Getenv(seedVariable), &seed); err == nil {
		g := newVillage(t, embedded(t), 99, 0)
		assert.NoError(t, g.Load(os.Stdin))
		playRandomly(g, seed, end)
		fmt.Println("hash", g.Hash())
		return
	}
	for seed := range uint64(sized(2, 20)) {
		g, random := newVillage(t, embedded(t), seed, 200), ecs.Rand(seed)
		var saves [][]byte
		for from := 0; from < end; from += end / sized(2, 10) {
			playRandomly(g, seed, from+random.IntN(end/sized(2, 10)))
			saves = append(saves, save(t, g))
		}
		playRandomly(g, seed, end)
		for _, file := range saves {
			child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
			child.Env, child.Stdin = append(os.Environ(), fmt.Sprint(seedVariable, "=", seed)), bytes.NewReader(file)
			out, err := child.CombinedOutput()
			if err != nil && !errors.As(err, new(*exec.ExitError)) {
				t.Skip("this platform cannot start a process:", err)
			}
			if want := fmt.Sprintln("hash", g.Hash()); !strings.Contains(string(out), want) {
				t.Errorf("seed %d: want %sgot %s", seed, want, out)
			}
		}
	}
}

func TestFilesOfAnotherLevelAreRefusedAndChangeNothing(t *testing.T) {
	other := newVillage(t, meadow(t), 1, 2)
	var recording bytes.Buffer
	recorder, err := other.Record(&recording, engine.RecordConfig{})
	assert.NoError(t, err)
	playRandomly(other, 1, 100)
	assert.NoError(t, recorder.Close())

	g := newVillage(t, embedded(t), 1, 2)
	before := g.Hash()
	_, err = g.Replay(bytes.NewReader(recording.Bytes()))
	for _, err := range []error{err, g.Load(bytes.NewReader(save(t, other)))} {
		if !errors.Is(err, village.ErrOtherLevel) || g.Hash() != before {
			t.Errorf("got %v, and hash %v after %v", err, g.Hash(), before)
		}
	}
	playback, err := newVillage(t, meadow(t), 5, 0).Replay(&recording)
	assert.NoError(t, err)
	assert.NoError(t, playback.SeekTo(100))
}
