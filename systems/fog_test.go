package systems_test

import (
	"slices"
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

func spawnViewer(w *ecs.World, team events.Player, at geom.Vec) ecs.Entity {
	return w.Spawn(systems.Position.With(systems.At(at)), systems.Viewer.With(systems.Vision{Team: team, Range: 3}))
}

// fogRow gives * for a cell that is seen, + for one that was, and . for the rest.
func fogRow(w *ecs.World, team events.Player, cellWidth float64) (row string) {
	for x := range 14 {
		switch p := geom.V((float64(x)+0.5)*cellWidth, 0.5); {
		case systems.Sees(w, team, p):
			row += "*"
		case systems.Explored(w, team, p):
			row += "+"
		default:
			row += "."
		}
	}
	return row
}

func TestFogIsSeenNowSeenBeforeOrNeverSeen(t *testing.T) {
	for _, cellWidth := range []float64{1, 16} {
		game := engine.New(engine.Config{}, systems.Fog, systems.Fog)
		w := game.World()
		systems.SetMap(w, nav.NewMap(14, 1, nil).Scale(geom.V(cellWidth, 1)))
		systems.SetTerrain(w, area(2, 0, 1, 1), water)
		systems.SetTerrain(w, area(9, 0, 1, 1), nav.Terrain{Name: "forest", Stops: nav.Sight})
		scout := spawnViewer(w, 1, geom.V(0.5, 0.5))
		spawnViewer(w, 2, geom.V(13.5*cellWidth, 0.5))
		game.Step()
		systems.MoveTo(w, scout, geom.V(8.5*cellWidth, 0.5))
		assert.Equal(t, []string{fogRow(w, 1, cellWidth), fogRow(w, 2, cellWidth), fogRow(w, 3, cellWidth)}, []string{"++++.*****....", "..........****", ".............."})
		systems.SetTerrain(w, area(9, 0, 1, 1), nav.Terrain{})
		game.Step()
		w.Despawn(scout)
		assert.Equal(t, fogRow(w, 1, cellWidth), "++++.+++++++..")
		systems.SetMap(w, systems.MapOf(w))
		assert.Equal(t, fogRow(w, 1, cellWidth), "..............")
	}
}

func TestFogCoversAGameThatHasOnlyAGrid(t *testing.T) {
	game := engine.New(engine.Config{}, systems.Fog)
	*systems.Grid.Get(game.World()) = *nav.NewGrid(14, 1)
	spawnViewer(game.World(), 0, geom.V(0.5, 0.5))
	game.Step()
	assert.Equal(t, fogRow(game.World(), 0, 1), "****..........")
}

var allViewers = ecs.NewQuery2(systems.Viewer, systems.Position)

// newScouting has viewers come, go, move and change while walls do.
func newScouting() *engine.Game {
	return engine.New(engine.Config{}, systems.Fog, func(w *ecs.World) {
		systems.SetMap(w, nav.NewMap(20, 20, nil))
		w.AddSystem("scouting", func(w *ecs.World) {
			r := w.Rand()
			place := func() geom.Vec { return geom.V(float64(r.IntN(24)-2), float64(r.IntN(24)-2)) }
			if c := nav.CellAt(place()); r.IntN(3) == 0 {
				systems.SetTerrain(w, area(c.X, c.Y, 2, 1), []nav.Terrain{wall, {}}[r.IntN(2)])
				spawnViewer(w, events.Player(r.IntN(3)), place())
			}
			allViewers.Each(w, func(e ecs.Entity, v *systems.Vision, _ *systems.Location) {
				switch r.IntN(40) {
				case 0, 1:
					w.Despawn(e)
				case 2:
					v.Team, v.Range = events.Player(r.IntN(3)), float64(r.IntN(7))
				case 3, 4, 5:
					systems.MoveTo(w, e, place())
				}
			})
		})
	})
}

func TestFogAgreesWithLookingAfreshThroughChangesAndRestores(t *testing.T) {
	game := newScouting()
	w := game.World()
	var earlier engine.Snapshot
	for tick := range 400 {
		switch game.Step(); tick % 50 {
		case 10:
			assert.NoError(t, game.Snapshot(&earlier))
		case 12, 30:
			assert.NoError(t, game.Restore(&earlier))
		}
		var cells []nav.Cell
		allViewers.Each(w, func(_ ecs.Entity, v *systems.Vision, at *systems.Location) {
			if v.Team == 1 {
				cells = systems.MapOf(w).Visible(nav.CellAt(at.Point()), v.Range, cells)
			}
		})
		for i := range 400 {
			if c := (nav.Cell{X: i % 20, Y: i / 20}); systems.Sees(w, 1, c.Center()) != slices.Contains(cells, c) {
				t.Fatalf("step %d: %v is wrong", tick, c)
			}
		}
	}
	assert.NoError(t, enginetest.Sync(enginetest.SyncConfig{New: newScouting, Duration: 3 * time.Second}))
}
