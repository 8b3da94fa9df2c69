//go:build tickwork_dev && linux

package slots_test

import (
	"os"
	"testing"

	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/slots"
)

func TestDevNothingIsWrittenWhereAPlayersSlotsAre(t *testing.T) {
	players, game := t.TempDir(), engine.New(engine.Config{})
	t.Setenv("XDG_CONFIG_HOME", players)
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	named, err := slots.Open("game")
	assert.NoError(t, err)
	for _, store := range []*slots.Store{named, slots.OpenDir(players)} {
		assert.NoError(t, store.Save("1", game, engine.SaveConfig{}))
		assert.NoError(t, store.Load("1", game))
	}
	written, err := os.ReadDir(players)
	assert.NoError(t, err)
	assert.Equal(t, len(written), 0)
}
