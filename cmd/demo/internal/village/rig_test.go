package village_test

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/tickwork/tickwork/assets"
	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/cmd/demo/internal/village"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/systems"
)

// sized chooses between the quick size of a test and its full one.
func sized(quick, full int) int {
	if os.Getenv("TICKWORK_FULL") == "1" {
		return full
	}
	return quick
}

func embedded(t testing.TB) *level.Level {
	t.Helper()
	l, err := level.Load(assets.FS(), assets.Level)
	assert.NoError(t, err)
	return l
}

func inline(t testing.TB, text string) *level.Level {
	t.Helper()
	l, err := level.Load(fstest.MapFS{"level": {Data: []byte(text)}}, "level")
	assert.NoError(t, err)
	return l
}

// meadow is 64 by 39 cells, cut in two by a wall with a gap of one cell.
func meadow(t testing.TB) *level.Level {
	t.Helper()
	wall := strings.Repeat(strings.Repeat(".", 30)+"@@@"+strings.Repeat(".", 31)+"\n", 19)
	open := strings.Repeat(".", 64) + "\n"
	return inline(t, "type octile\nheight 39\nwidth 64\nmap\n"+wall+open+wall)
}

func bigMap(t testing.TB) *level.Level {
	t.Helper()
	l, err := level.LoadFile("../../../../../shared/data/movingai/AR0011SR.map")
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("the Moving AI maps are not in ../shared")
	}
	assert.NoError(t, err)
	return l
}

func newVillage(t testing.TB, l *level.Level, seed uint64, villagers int) *village.Game {
	t.Helper()
	g, err := village.New(village.Config{Level: l, Seed: seed, Villagers: villagers, Wood: village.DefaultWood})
	assert.NoError(t, err)
	return g
}

// playRandomly steps g until a tick.
func playRandomly(g *village.Game, seed uint64, until int) {
	for g.World().Tick() < int64(until) {
		g.Step(village.RandomCommands(g.World(), seed)...)
	}
}

func save(t testing.TB, g *village.Game) []byte {
	t.Helper()
	var file bytes.Buffer
	assert.NoError(t, g.Save(&file))
	return file.Bytes()
}

var (
	ghosts    = ecs.NewQuery1(behaviors.Ghost)
	buildings = ecs.NewQuery1(behaviors.Building)
	sources   = ecs.NewQuery2(village.Source, systems.Position)
	villagers = ecs.NewQuery1(village.Villager)
)
