//go:build tickwork_dev

package host

import (
	"bytes"
	"encoding/json"
	"image"
	"testing"
	"testing/fstest"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/internal/dev"
	"github.com/tickwork/tickwork/internal/tuned"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

var (
	devPush = events.New[float64]("push")
	devSum  = ecs.NewResource[float64]("sum")
	devHero = ecs.NewComponent[ecs.Tag]("hero")
)

// A devBuild is one process of a game, with no window. Its pushes add up, times a factor.
type devBuild struct {
	*devGame
	clock time.Time
}

func startBuild(last *devBuild, factor float64, config Config, plugins ...func(*ecs.World)) *devBuild {
	game := engine.New(engine.Config{Rate: 100}, append([]func(*ecs.World){systems.Space, func(w *ecs.World) {
		w.Use(devPush, devSum, devHero)
		devPush.On(w, events.Default, func(w *ecs.World, e *events.Event[float64]) { *devSum.Get(w) += factor * e.Data })
	}}, plugins...)...)
	b := &devBuild{devGame: &devGame{Host: &Host{scale: 1}, received: dev.Message{Kind: dev.State}}, clock: time.Unix(1, 0)}
	config.Now, config.Devices = func() time.Time { return b.clock }, func() Devices { return Devices{} }
	b.send = func(dev.Message) {}
	if last != nil {
		b.received.Data, b.received.Content = last.state(), last.received.Content
	}
	b.Switch(game, config)
	for range shownFrame + 1 {
		_ = b.serve()
	}
	b.run(0)
	return b
}

// run plays a frame that has no tick, and then one for each.
func (b *devBuild) run(ticks int) {
	for i := 0; i <= ticks && !b.stopped; i++ {
		b.clock = b.clock.Add(time.Duration(min(i, 1)) * 10 * time.Millisecond)
		b.guard(func() { _ = b.Host.Update() })
	}
}

func (b *devBuild) at() [2]float64 { return [2]float64{float64(b.world.Tick()), *devSum.Get(b.world)} }

func TestDevTheNextBuildHasTheTickTheCameraThePauseAndTheTools(t *testing.T) {
	config := Config{Start: func(h *Host) { h.ShowMenu(Menu{Title: "Title"}) }}
	spawn := func(w *ecs.World) { w.Spawn(); w.Spawn() }
	old := startBuild(nil, 1, config, spawn)
	old.CloseMenu()
	old.run(7)
	old.camera.SetViewport(image.Rect(0, 0, 400, 300), 1)
	old.camera.SetZoom(3)
	old.camera.MoveTo(geom.V(5, 6))
	old.Loop().SetSpeed(2)
	old.Loop().Pause()
	old.Inspect(ecs.Entity(1))
	old.Submit(devPush.For(events.Broadcast, 4))

	next := startBuild(old, 10, config, spawn)
	assert.Equal(t, []any{next.report.Tick, next.camera.Center(), next.camera.Zoom(), next.Loop().Speed(), next.Loop().Paused(), next.InMenu()},
		[]any{int64(7), geom.V(5, 6), 3.0, 2.0, true, false})
	assert.Equal(t, next.inspector.Place(), old.inspector.Place())
	next.Loop().StepOnce()
	assert.Equal(t, next.at(), [2]float64{8, 40})

	config.Camera.Zoom = 2
	assert.Equal(t, startBuild(next, 1, config, spawn).camera.Zoom(), 2)
}

func TestDevAPanicKeepsTheLastWholeTick(t *testing.T) {
	count := func(failAt int64) func(*ecs.World) {
		return func(w *ecs.World) {
			w.AddSystem("count", func(w *ecs.World) {
				if *devSum.Get(w)++; w.Tick() == failAt {
					panic("oops")
				}
			})
		}
	}
	old := startBuild(nil, 1, Config{}, count(5))
	var said string
	old.send = func(m dev.Message) { said = m.Text }
	old.run(9)
	assert.Mentions(t, said, "panic: oops", "dev_test.go:")

	unborn := startBuild(old, 1, Config{Start: func(*Host) { panic("worse") }}, count(0))
	next := startBuild(unborn, 1, Config{}, count(0))
	assert.Equal(t, next.at(), [2]float64{4, 4})
	next.run(2)
	assert.Equal(t, next.at(), [2]float64{6, 6})
}

func TestDevALoopRepeatsItsCommandsThroughBuildsUntilItIsLeft(t *testing.T) {
	old := startBuild(nil, 1, Config{})
	old.Submit(devPush.For(events.Broadcast, 100))
	old.run(3)
	old.markLoop()
	for push := range 4 {
		old.Submit(devPush.For(events.Broadcast, float64(push+1)))
		old.run(1)
	}
	old.markLoop()
	assert.Equal(t, old.at(), [2]float64{3, 100})
	old.Submit(devPush.For(events.Broadcast, 1000)) // the player's, which is left out
	old.run(4)
	assert.Equal(t, old.at(), [2]float64{7, 110})
	old.run(6)
	assert.Equal(t, old.at(), [2]float64{5, 103})

	next := startBuild(old, 2, Config{})
	assert.Equal(t, next.at(), [2]float64{5, 106})
	next.run(6)
	assert.Equal(t, next.at(), [2]float64{7, 120})
	next.markLoop()
	next.Submit(devPush.For(events.Broadcast, 1))
	next.run(3)
	assert.Equal(t, next.at(), [2]float64{10, 122})
}

func TestDevARecordingPlaysToItsPanicAndOnThroughTheMend(t *testing.T) {
	limit := func(most float64) func(*ecs.World) {
		return func(w *ecs.World) {
			w.AddSystem("limit", func(w *ecs.World) {
				if *devSum.Get(w) > most {
					panic("too much")
				}
			})
		}
	}
	played := startBuild(nil, 1, Config{}, limit(100))
	for range 6 {
		played.Submit(devPush.For(events.Broadcast, 1))
		played.run(1)
	}
	var file bytes.Buffer
	assert.NoError(t, played.timeline.Record(&file))

	command := &devBuild{devGame: &devGame{stopped: true, received: dev.Message{Content: file.Bytes()}}}
	old, said := startBuild(command, 1, Config{}, limit(3)), ""
	old.send = func(m dev.Message) { said = m.Text }
	old.run(6)
	old.tellOfReplayCrash()
	assert.Mentions(t, said, "panic: too much", "dev_test.go:")

	next := startBuild(old, 2, Config{}, limit(100))
	assert.Equal(t, next.at(), [2]float64{3, 6})
	next.Loop().Resume()
	next.run(9)
	assert.Equal(t, []any{next.at(), next.replay.playback.Err()}, []any{[2]float64{6, 12}, nil})
}

func TestDevNumbersGoToTheFileWhoseNameFitsBest(t *testing.T) {
	read := map[string]string{}
	b := startBuild(nil, 1, Config{}, func(w *ecs.World) {
		for _, name := range []string{"speed.toml", "boss/speed.toml"} {
			tuned.Add(w, tuned.File{
				Name: name, Read: func(text []byte) error { read[name] += string(text); return nil },
				Digest: func() uint64 { return 0 }, Apply: func(*ecs.World) {},
			})
		}
	})
	b.take("/game/assets/boss/speed.toml", []byte("boss"))
	b.take("/game/assets/speed.toml", []byte("hero"))
	assert.Equal(t, read, map[string]string{"speed.toml": "hero", "boss/speed.toml": "boss"})
}

// A game that reads a map only as it builds the level does not read it in a build that resumes there.
func TestDevAnEditCountsForAMapThatOnlyAnEarlierBuildHasRead(t *testing.T) {
	old := startBuild(nil, 1, Config{})
	var s devState
	assert.NoError(t, json.Unmarshal(old.state(), &s))
	s.Levels["cellar"] = "its digest"
	old.kept, _ = json.Marshal(s)
	old.stopped = true

	s = devState{}
	assert.NoError(t, json.Unmarshal(startBuild(old, 1, Config{}).state(), &s))
	assert.Equal(t, []bool{mapEdited(s.Levels, []string{"cellar.tmx"})("cellar"), mapEdited(s.Levels, []string{"hero.png"})("cellar")}, []bool{true, false})
}

func TestDevAnEditedMapBuildsTheLevelAgainAndTheHeroStays(t *testing.T) {
	heroes := ecs.NewQuery1(devHero)
	config := Config{Update: func(h *Host) { h.Follow(heroes.First(h.World())) }}
	spawn := func(w *ecs.World) { w.Spawn(devHero.With(ecs.Tag{}), systems.Position.With(systems.At(geom.Vec{}))) }
	for _, kind := range []string{"kept", "of the level", "with no scenes"} {
		build := func(last *devBuild, row string) *devBuild {
			if last != nil { // whose state must not list this level, as it would in one process
				last.state()
				last.stopped = true
			}
			l, err := level.Load(fstest.MapFS{"yard.map": {Data: []byte("type octile\nheight 1\nwidth 3\nmap\n" + row + "\n")}}, "yard.map")
			assert.NoError(t, err)
			fill := func(w *ecs.World) {
				if *devSum.Get(w)++; kind != "kept" {
					spawn(w)
				}
				systems.Teleport(w, heroes.First(w), geom.V(.5, .5))
			}
			if kind == "with no scenes" {
				return startBuild(last, 1, config, fill)
			}
			return startBuild(last, 1, config, func(w *ecs.World) {
				scene.DefineLevel(w, l.Name, fill)
				scene.Begin(w, func(w *ecs.World) {
					if kind == "kept" {
						spawn(w)
					}
					scene.ChangeLevel(w, l.Name)
				})
			})
		}
		old := build(nil, "...")
		systems.Teleport(old.world, heroes.First(old.world), geom.V(1.5, .5))
		old.run(4)
		same := build(old, "...")
		assert.Equal(t, same.game.Hash(), old.game.Hash())
		next, want := build(same, "..@"), [2]float64{4, 2}
		if kind == "with no scenes" {
			want = [2]float64{0, 1}
			assert.Mentions(t, next.report.Text, "afresh", "map")
		}
		assert.Equal(t, next.at(), want)
		at, _ := systems.PointOf(next.world, heroes.First(next.world))
		assert.Equal(t, at, geom.V(1.5, .5))
	}
}
