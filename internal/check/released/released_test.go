package released

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/slots"
	"github.com/tickwork/tickwork/systems"
)

// By theEnd, all that the game began has run its course.
const theEnd = 1200

func checkTheEnd(t *testing.T, g *engine.Game) {
	t.Helper()
	w := g.World()
	assert.Equal(t, *tally.Get(w), map[string]int{
		"bell": 1, "constructfinish": 1, "entered": 1, "exited": 1, "fire": 4, "hit": 1, "placed": 1,
		"retreated": 1, "route ended": crowd + 1, "shield down": 1, "swish": 1,
	})
	assert.Equal(t, []any{scene.CurrentState(w), scene.Frozen(w), len(netplay.Players(w))}, []any{"playing", false, 2})
	places := map[string]geom.Vec{
		"lift": {X: 5, Y: 26}, "rider": {X: 5, Y: 25}, "sword": {X: 5.5, Y: 25},
		"diver": {X: 20, Y: 27.5}, "runner": {X: 39.5, Y: 27.5}, "boss": {X: 33, Y: 20},
	}
	walkers := 0
	named.Each(w, func(e ecs.Entity, called *string) {
		at, _ := systems.PointOf(w, e)
		want, within := places[*called], .001
		switch *called {
		case "walker":
			want, within = geom.V(22.5+float64(walkers%4*3), 2.5+float64(walkers/4*4)), 1.5
			walkers++
		case "torch":
			assert.Equal(t, light.Get(w, e).Radius, 6)
		case "builder":
			assert.Equal(t, *behaviors.Stock.Get(w, e), behaviors.Goods{"wood": 70})
		}
		if want != (geom.Vec{}) && at.Dist(want) > within {
			t.Errorf("the %s %v is at %v, want %v", *called, e, at, want)
		}
		delete(places, *called)
	})
	assert.Equal(t, []int{walkers, len(places)}, []int{crowd, 0})
}

func eachRelease(t *testing.T, test func(t *testing.T, folder string)) {
	releases, err := os.ReadDir("testdata")
	assert.NoError(t, err)
	for _, release := range releases {
		t.Run(release.Name(), func(t *testing.T) { test(t, filepath.Join("testdata", release.Name())) })
	}
}

func TestEverySlotOpensAsItWasSavedAndPlaysOn(t *testing.T) {
	eachRelease(t, func(t *testing.T, folder string) {
		store := slots.OpenDir(filepath.Join(folder, "slots"))
		for _, moment := range moments {
			t.Run(moment.slot, func(t *testing.T) {
				loaded := func() *engine.Game {
					g := newGame()
					assert.NoError(t, store.Load(moment.slot, g))
					return g
				}
				g := loaded()
				saved, err := os.ReadFile(filepath.Join(folder, moment.slot+".txt"))
				assert.NoError(t, err)
				assert.Equal(t, describe(g), string(saved))
				playTo(g, theEnd)
				checkTheEnd(t, g)
				assert.NoError(t, enginetest.Sync(enginetest.SyncConfig{New: loaded, Duration: 2 * time.Second,
					Commands: func(w *ecs.World) []events.Command { return commandsAfter(w.Tick()) }}))
			})
		}
	})
}

func TestSlotsAreListedWithTheirTitles(t *testing.T) {
	eachRelease(t, func(t *testing.T, folder string) {
		list, err := slots.OpenDir(filepath.Join(folder, "slots")).List()
		assert.NoError(t, err)
		assert.Equal(t, len(list), len(moments))
		for _, slot := range list {
			assert.NoError(t, slot.Err)
			assert.Equal(t, []any{slot.Title, slot.PlayTime, slot.Extra}, []any{meta.Title, meta.PlayTime, meta.Extra})
		}
	})
}

func TestTheRecordingPlaysToItsEnd(t *testing.T) {
	eachRelease(t, func(t *testing.T, folder string) {
		file, err := os.Open(filepath.Join(folder, "play.rec"))
		assert.NoError(t, err)
		g := newGame()
		playback, err := g.Replay(file)
		assert.NoError(t, err)
		for playback.Next() {
		}
		assert.NoError(t, playback.Err())
		assert.NoError(t, file.Close())
		assert.Equal(t, g.World().Tick(), theEnd)
		checkTheEnd(t, g)
	})
}

// A new release of the engine does not fail the schema test of a game that has not changed.
func TestTheSchemaStillFits(t *testing.T) {
	t.Setenv("TICKWORK_ACCEPT", "")
	eachRelease(t, func(t *testing.T, folder string) {
		enginetest.CheckSchema(t, newGame(), filepath.Join(folder, "schema"))
	})
}
