package host_test

import (
	"fmt"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/netplay/nettest"
	"github.com/tickwork/tickwork/scene"
)

// newHouse goes from the west to the east on a poke, whose X and Y are the ticks before and after.
func newHouse() *engine.Game {
	return newGame(scene.Transitions, func(w *ecs.World) {
		netplay.AllowBroadcasts(w, poke, steer)
		scene.DefineLevel(w, "west", func(*ecs.World) {})
		scene.DefineLevel(w, "east", func(*ecs.World) {})
		poke.On(w, events.Default, func(w *ecs.World, e *events.Event[geom.Vec]) {
			scene.ChangeLevelAfter(w, "east", time.Duration(e.Data.X)*oneTick, time.Duration(e.Data.Y)*oneTick)
		})
		scene.Begin(w, func(w *ecs.World) { scene.ChangeLevel(w, "west") })
	})
}

func TestTheLevelChangesOnlyWhileThePictureIsCovered(t *testing.T) {
	var seen []string
	r := newRig(t, newHouse(), host.Config{Transition: func(f *host.Frame, progress float64) {
		seen = append(seen, fmt.Sprintf("%.1s%g", scene.CurrentLevel(f.World), progress))
	}})
	r.Submit(poke.For(events.Broadcast, geom.V(2, 2)))
	for range 20 {
		r.frame(oneTick / 2)
	}
	assert.Equal(t, fmt.Sprint(seen), "[w0 w0.25 w0.5 w0.75 e1 e1 e1 e1.25 e1.5 e1.75]")
}

func TestAPeerWhoHearsLateOfAFadeJoinsItAndChangesLevelOnTheSameTick(t *testing.T) {
	r := &raceRig{network: nettest.New(nettest.Config{Frame: oneTick})}
	r.join(t, newHouse, 200*time.Millisecond)
	var west, east []float64
	r.rig = newRig(t, r.own.Game(), host.Config{Session: r.own, Transition: func(f *host.Frame, progress float64) {
		if scene.CurrentLevel(f.World) == "west" {
			west = append(west, progress)
		} else {
			east = append(east, progress)
		}
	}})
	r.play(100)
	r.rival.Submit(poke.For(events.Broadcast, geom.V(25, 25)))
	r.play(40)
	own, _ := scene.CurrentTransition(r.World())
	theirs, ok := scene.CurrentTransition(r.rival.Game().World())
	assert.Equal(t, []any{own, ok}, []any{theirs, true})
	r.play(40)
	if all := slices.Concat(west, east); !slices.IsSorted(all) || west[0] < .1 || west[len(west)-1] < .9 || east[0] > 1.1 || r.own.Stats().Corrections == 0 {
		t.Errorf("the fade went by %.2f in the west, and %.2f in the east", west, east)
	}
}

func TestTheCameraScrollsIntoANeighbouringRoomWithoutAJump(t *testing.T) {
	room := &fstest.MapFile{Data: []byte(`<map orientation="orthogonal" width="60" height="50" tilewidth="16" tileheight="16"/>`)}
	levels, err := level.LoadAll(fstest.MapFS{"west.tmx": room, "east.tmx": room, "w.world": {Data: []byte(
		`{"maps": [{"fileName": "west.tmx", "x": 0, "y": 0}, {"fileName": "east.tmx", "x": 960, "y": 160}]}`)}}, "w.world")
	assert.NoError(t, err)
	rooms, err := host.NewRooms(levels, host.TilemapConfig{})
	assert.NoError(t, err)
	var path []geom.Vec // in the western room's cells
	r := newRig(t, newHouse(), host.Config{Draw: func(f *host.Frame) {
		rooms.Scroll(f).Draw(f.Screen, f.Camera, f.Time)
		if path = append(path, f.Camera.Center()); scene.CurrentLevel(f.World) == "east" {
			path[len(path)-1] = f.Camera.Center().Add(geom.V(60, 10))
		}
	}})
	r.Camera().MoveTo(geom.V(100, 20))
	path = nil
	r.ticks(1)
	r.Submit(poke.For(events.Broadcast, geom.V(0, 25)))
	r.ticks(30)
	assert.Equal(t, []geom.Vec{path[0], path[30]}, []geom.Vec{geom.V(35, 20), geom.V(85, 28.75)})
	for i := range 30 {
		if step := path[i+1].Sub(path[i]); step.X < 0 || step.Len() > 3.1 {
			t.Fatalf("the camera went by %v", path)
		}
	}
}
