package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/yohamta/donburi"

	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/behaviors/tween"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/physics"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/slots"
	"github.com/tickwork/tickwork/systems"
)

// Every release must open the files in testdata/arcade, so neither they nor the
// arcade, the game that they are of, may ever change. It holds each kind of state
// that the hamlet lacks: walls, bodies, triggers, parents, tweens, branches,
// scenes, a freeze, a cooldown, a lifetime, a roster, loose and adopted components,
// and commands with senders.

type leash struct{ Holder donburi.Entity }

var (
	cast     = ecs.NewResource[map[string]ecs.Entity]("cast")
	diary    = ecs.NewResource[[]string]("diary")
	recharge = ecs.NewResource[systems.Cooldown]("recharge")
	charge   = ecs.NewLooseComponent[float64]("charge")
	leashes  = ecs.Adopt(donburi.NewComponentType[leash](), "leash")
	fading   = tween.Field("fading", charge, func(value *float64) *float64 { return value })
	pressed  = events.New[string]("pressed")

	vigil = script.New("vigil", func(s *script.Steps[script.Handle]) {
		say := func(line string) func(script.Run[script.Handle]) {
			return func(r script.Run[script.Handle]) { writeDiary(r.World, line) }
		}
		s.All(func() {
			s.First(func() {
				script.Await(s, noted, nil).Label("listen")
				s.Do(say("heard"))
			}, func() {
				s.Defer(say("woken"))
				s.Sleep(time.Hour).Label("doze")
			}).Label("either")
		}, func() {
			script.AwaitRun(s, func(r script.Run[script.Handle]) script.Handle { return *r.Locals }).Label("join")
			s.Do(say("joined"))
		}, func() {
			tween.Play(s, func(r script.Run[script.Handle]) tween.Handle {
				return fading.To(r.World, r.Entity, 0, 2*time.Second, tween.OutQuad)
			}).Label("fade")
			s.Do(say("faded"))
		}).Label("all")
		s.Do(func(r script.Run[script.Handle]) { scene.ChangeLevel(r.World, "attic") })
	})
)

func writeDiary(w *ecs.World, line string) {
	*diary.Get(w) = append(*diary.Get(w), fmt.Sprint(line, "@", w.Tick()))
}

func enter(w *ecs.World, name string, x, y float64, values ...ecs.Value) ecs.Entity {
	e := w.Spawn(append(values, systems.Position.With(systems.At(geom.V(x, y))))...)
	(*cast.Get(w))[name] = e
	return e
}

func buildCellar(w *ecs.World) {
	cells := nav.NewGrid(20, 10)
	cells.Fill(nav.Footprint{Y: 8, W: 20, H: 2}, true)
	physics.SetWalls(w, level.Walls{Cells: cells, Shapes: []level.Wall{
		{Shape: level.Polygon, Points: []geom.Vec{{X: 8, Y: 8}, {X: 12, Y: 6}, {X: 12, Y: 8}}},
		{Shape: level.Rectangle, Points: []geom.Vec{{X: 15, Y: 4}, {X: 17, Y: 4}, {X: 17, Y: 5}, {X: 15, Y: 5}}, OneWay: true},
	}}, physics.WallConfig{Enclosed: true})
	falling := physics.Mover.With(physics.Motion{Gravity: 30})
	enter(w, "mat", 3, 7, physics.Collider.With(physics.Trigger(physics.Box(4, 2))))
	cat := enter(w, "cat", 16, 2, physics.Collider.With(physics.Actor(physics.Circle(0.5))), falling)
	systems.DespawnAfter(w, cat, 2*time.Second)
	recharge.Get(w).Start(w, 2*time.Second)
	enter(w, "crate", 18, 6, physics.Collider.With(physics.Actor(physics.Box(1, 1))), falling)
	lift := enter(w, "lift", 18, 7, physics.Collider.With(physics.Solid(physics.Box(2, 1))))
	tween.Position.By(w, lift, geom.V(0, -3), 2*time.Second, tween.Yoyo(), tween.Forever(), tween.Rest(time.Second))
}

func arcade(w *ecs.World) {
	w.Use(cast, diary, recharge, charge, leashes, pressed, noted, vigil, doze)
	fading.Plugin(w)
	netplay.Roster(w)
	netplay.AllowBroadcasts(w, pressed)
	scene.DefineLevel(w, "cellar", buildCellar)
	scene.DefineLevel(w, "attic", func(w *ecs.World) { writeDiary(w, "attic") })
	scene.DefineState(w, scene.State{Name: "playing"})
	scene.DefineState(w, scene.State{Name: "paused", Freezes: true, Enter: func(w *ecs.World) {
		cursor := enter(w, "cursor", 1, 1, scene.During.With("paused"), systems.Unfrozen.With(ecs.Tag{}))
		systems.After(w, time.Second/2, pressed.To(cursor, "playing"))
		scene.Freeze(w, "dialogue")
	}})
	pressed.On(w, events.Default, func(w *ecs.World, e *events.Event[string]) {
		writeDiary(w, fmt.Sprint(e.Data, " by ", events.Sender(w)))
		scene.Thaw(w, "dialogue")
		scene.ChangeState(w, e.Data)
	})
	physics.Exited.On(w, events.Default, func(w *ecs.World, _ *events.Event[physics.Crossing]) { writeDiary(w, "off the mat") })
	w.AddSystem("run", func(w *ecs.World) { physics.Mover.Get(w, (*cast.Get(w))["hero"]).Velocity.X = 2 })
	scene.Begin(w, func(w *ecs.World) {
		*cast.Get(w) = map[string]ecs.Entity{}
		hero := enter(w, "hero", 2, 7, charge.With(1), physics.Collider.With(physics.Actor(physics.Box(1, 1))), physics.Mover.With(physics.Motion{Gravity: 30}))
		scene.SetParent(w, enter(w, "hat", 0, 0, leashes.With(leash{w.DonburiEntry(hero).Entity()})), hero, geom.V(0, -1))
		vigil.Start(w, hero, doze.Start(w, hero, 0))
		scene.ChangeLevel(w, "cellar")
		scene.ChangeState(w, "playing")
	})
}

func newArcade() *engine.Game {
	return engine.New(engine.Config{Seed: 3, Version: 1}, physics.Plugin, arcade)
}

// playArcade plays up to the tick of the save, which is frozen.
func playArcade(g *engine.Game) {
	g.Step(netplay.Joined.For(events.Broadcast, netplay.Arrival{Player: 2, Name: "Bo"}))
	enginetest.Run(g, 59*time.Second/60)
	g.Step(pressed.For(events.Broadcast, "paused").From(2))
	g.Step(noted.For((*cast.Get(g.World()))["hero"], "held until the thaw"))
	enginetest.Run(g, time.Second/4)
}

// describeArcade tells where the game is, and each of the cast that is alive.
func describeArcade(w *ecs.World) string {
	var lines []string
	for name, e := range *cast.Get(w) {
		if at, alive := systems.PointOf(w, e); alive {
			lines = append(lines, fmt.Sprintf("%s(%.2f,%.2f)", name, at.X, at.Y))
		}
	}
	slices.Sort(lines)
	return fmt.Sprint(scene.CurrentLevel(w), " ", scene.CurrentState(w), " ", lines, " ", strings.Join(*diary.Get(w), ", "))
}

const arcadeAtTheSave = "cellar paused [cat(16.00,3.50) crate(18.00,4.47) cursor(1.00,1.00) hat(4.00,6.50) hero(4.00,7.50) lift(18.00,5.47) mat(3.00,7.00)] paused by 2@61"

var arcadeMeta = engine.Meta{
	Title: "Le grenier, étage 2", PlayTime: 90 * time.Second, Date: time.UnixMilli(1_700_000_000_123),
	Thumbnail: []byte{0x89, 'P', 'N', 'G'}, Extra: map[string]string{"chapter": "one"},
}

func TestACompressedSaveOfAnActionGameOpensWholeFromItsSlotAndPlaysOn(t *testing.T) {
	released(t, "arcade/quick.save", func() []byte {
		g := newArcade()
		playArcade(g)
		return savedWith(t, g, engine.SaveConfig{Meta: arcadeMeta, Compress: true})
	})
	g, store := newArcade(), slots.OpenDir("testdata/arcade")
	list, err := store.List()
	assert.NoError(t, err)
	equal(t, "the slots", len(list), 1)
	equal(t, "the date", list[0].Date.Equal(arcadeMeta.Date), true)
	list[0].Date = arcadeMeta.Date
	assert.Equal(t, list[0].SaveInfo, engine.SaveInfo{Version: 1, Tick: 77, Rate: 60, Meta: arcadeMeta})

	assert.NoError(t, store.Load("quick", g))
	w := g.World()
	who := *cast.Get(w)
	equal(t, "the arcade", describeArcade(w), arcadeAtTheSave)
	equal(t, "the leash's holder", leashes.Get(w, who["hat"]).Holder, w.DonburiEntry(who["hero"]).Entity())
	equal(t, "the charge", fmt.Sprintf("%.3f", *charge.Get(w, who["hero"])), "0.242")
	equal(t, "the cooldown's ticks", systems.Ticks(w, recharge.Get(w).Remaining(w)), 59)
	assert.Equal(t, netplay.Players(w), []netplay.Seat{{Player: 2, Name: "Bo"}})
	equal(t, "on the floor", physics.Mover.Get(w, who["hero"]).OnFloor(), true)
	assert.Equal(t, physics.Inside(w, who["mat"], nil), []ecs.Entity{who["hero"]})

	const told = "paused by 2@61, playing by 0@91, heard@92, woken@92, off the mat@136, faded@150"
	enginetest.Run(g, 3*time.Second)
	equal(t, "the arcade on the slope", describeArcade(w), "cellar playing [crate(18.00,4.18) hat(9.53,5.48) hero(9.53,6.48) lift(18.00,5.18) mat(3.00,7.00)] "+told)
	enginetest.Run(g, time.Second/2)
	equal(t, "the arcade in the end", describeArcade(w), "attic playing [hat(10.53,6.53) hero(10.53,7.53)] "+told+", joined@270, attic@270")
}

func TestARecordingOfAnActionGameKeepsItsSenders(t *testing.T) {
	g := newArcade()
	p := replay(t, g, released(t, "arcade/play.rec", func() []byte {
		g := newArcade()
		return record(t, g, func() { playArcade(g) })
	}))
	assert.NoError(t, playOut(p))
	equal(t, "the arcade", describeArcade(g.World()), arcadeAtTheSave)
}

func TestASchemaOfAnActionGameIsStillRead(t *testing.T) {
	equal(t, "the verdict", checkSchema(t, newArcade(), "testdata/arcade/schema", *writeMissing), "")
	poorer := engine.New(engine.Config{Version: 2}, physics.Plugin)
	assert.Mentions(t, checkSchema(t, poorer, "testdata/arcade/schema", false), "would not load", "vigil", "leash")
}
