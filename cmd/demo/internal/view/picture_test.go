//go:build window

package view_test

import (
	"testing"

	"github.com/tickwork/tickwork/assets"
	"github.com/tickwork/tickwork/cmd/demo/internal/view"
	"github.com/tickwork/tickwork/cmd/demo/internal/village"
	"github.com/tickwork/tickwork/host/hosttest"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/level"
)

func TestMain(m *testing.M) { hosttest.Main(m) }

func TestPictureOfTheVillage(t *testing.T) {
	useOwnConfigFolder(t)
	l, err := level.Load(assets.FS(), assets.Level)
	assert.NoError(t, err)
	game, err := village.New(village.Config{Level: l, Seed: 1, Villagers: 12, Wood: 100})
	assert.NoError(t, err)
	v, err := view.New(game)
	assert.NoError(t, err)
	hosttest.CheckPicture(t, "testdata/village.png", game.Game, v.Config(), 300)
}
