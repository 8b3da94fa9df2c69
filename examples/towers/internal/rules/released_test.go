package rules_test

import (
	"os"
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/examples/towers/internal/rules"
	"github.com/tickwork/tickwork/internal/check/assert"
)

// Release 5f7bc61 wrote these files in the second wave, and gave these hashes.
func TestTheFirstReleasesFilesOpenAndPlayOn(t *testing.T) {
	for name, open := range map[string]func(g *engine.Game, f *os.File) error{
		"mid-wave.sav": func(g *engine.Game, f *os.File) error { return g.Load(f) },
		"mid-wave.rec": func(g *engine.Game, f *os.File) error {
			playback, err := g.Replay(f)
			if err != nil {
				return err
			}
			return playback.SeekTo(playback.Info().Ticks)
		},
	} {
		t.Run(name, func(t *testing.T) {
			f, err := os.Open("testdata/5f7bc61/" + name)
			assert.NoError(t, err)
			g := rules.New()
			assert.NoError(t, open(g, f))
			assert.NoError(t, f.Close())
			assert.Equal(t, ecs.NewQuery1(rules.Creep).Count(g.World()), 3)
			enginetest.CheckHash(t, g, "7323dc81b209b91d")

			enginetest.Run(g, 30*time.Second)
			assert.Equal(t, *rules.Player.Get(g.World()), rules.Score{Gold: 90, Lives: 7, Wave: 4})
			enginetest.CheckHash(t, g, "1abe9de96196adfc")
		})
	}
}
