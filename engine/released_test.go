package engine_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/behaviors/action"
	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

// The files in testdata were written by the first release, and every later one
// must open them. So neither they nor the hamlet, the game that they are of, may
// ever change. It holds every kind of state that the engine saves, and has a unit
// at each wait of each built-in behaviour.

var writeMissing = flag.Bool("write-missing", false, "write the files in testdata that do not exist yet")

type ledger struct {
	Entries []string
	totals  map[nav.Cell]float32
	Paused  systems.Task
	Raw     [2]byte
}

var (
	ledgers = ecs.NewResource[ledger]("ledger")
	noted   = events.New[string]("noted")
	muted   = events.New[int]("muted")

	doze   = script.New("doze", func(s *script.Steps[int]) { s.Sleep(4 * time.Second) })
	errand = action.New("errand", 5, func(s *script.Steps[string]) {
		s.Defer(func(r script.Run[string]) { events.Send(r.World, noted.To(r.Entity, *r.Locals)) })
		script.Call(s, doze, nil)
	})
)

const (
	hamletUnits    = 10
	hamletSaveTick = 75
)

// unit returns the entities in the order in which the hamlet spawns them.
func unit(w *ecs.World, n int) ecs.Entity {
	for e := range ecs.NewQuery1(systems.Walker).Entities(w) {
		n--
		if n < 0 {
			return e
		}
	}
	return 0
}

func hamlet(w *ecs.World) {
	behaviors.Basics(w)
	behaviors.DefineBuilding(w, behaviors.BuildingKind{Name: "shed", Width: 2, Height: 1, Cost: behaviors.Goods{"wood": 3}, Time: time.Second})
	w.Use(ledgers, noted, muted, errand)
	systems.SetPathBudget(w, 1)
	noted.On(w, events.Default, func(w *ecs.World, e *events.Event[string]) {
		ledgers.Get(w).Entries = append(ledgers.Get(w).Entries, fmt.Sprint(e.Data, "@", w.Tick()))
	})
	*systems.Grid.Get(w) = *nav.NewGrid(30, 2*hamletUnits)
	systems.Grid.Get(w).Set(nav.Cell{X: 9, Y: 0}, true)
	for n := range hamletUnits {
		w.Spawn(systems.Position.With(systems.At(nav.Cell{Y: 2 * n}.Center())),
			systems.Walker.With(systems.Body{Speed: 4, Radius: 0.3}), behaviors.Stock.With(behaviors.Goods{"wood": 10}))
	}
}

// playHamlet plays up to the tick of the save, and leaves an event in the queue.
func playHamlet(g *engine.Game) {
	w := g.World()
	build := func(n, x, y int) []events.Command {
		return []events.Command{behaviors.Build.For(unit(w, n), behaviors.Plan{Kind: "shed", Urgent: true}), behaviors.Confirm.For(unit(w, n), nav.Cell{X: x, Y: y})}
	}
	run := func(name string) events.Command {
		return script.Start.For(unit(w, 0), script.Request{Name: name, Duration: 3 * time.Second})
	}
	walk := func(n int) events.Command {
		return behaviors.Walk.For(unit(w, n), systems.Order{Goal: nav.To(nav.Cell{X: 20, Y: 2 * n})})
	}
	commands := map[int64][]events.Command{
		1:  append(build(0, 20, 0), run("wait"), run("countdown"), run("rollcall")), // walking
		2:  build(1, 1, 2),                                                          // finishing
		3:  append(build(2, 1, 4), walk(3)),                                         // waiting for unit 4 to leave
		4:  {behaviors.Walk.For(unit(w, 4), behaviors.ClickOrder(geom.V(2, 4)))},
		40: build(5, 1, 10),     // working
		50: build(6, 1, 12)[:1], // previewing
		60: {behaviors.Steer.For(unit(w, 7), geom.V(1, 0))},
		75: {walk(8), walk(3)}, // the second waits in the path queue
	}
	for w.Tick() < hamletSaveTick {
		g.Step(commands[w.Tick()+1]...)
	}
}

func newHamlet() *engine.Game { return engine.New(engine.Config{Seed: 3, Version: 1}, hamlet) }

// startHamlet adds the state that no command reaches.
func startHamlet() *engine.Game {
	g := newHamlet()
	w := g.World()
	w.Despawn(w.Spawn())
	behaviors.Room.Add(w, unit(w, 0), []ecs.Entity{unit(w, 1), unit(w, 2)})
	errand.Start(w, unit(w, 9), "errand")
	muted.Disable(w)
	systems.Every(w, 7001*time.Millisecond, noted.To(0, "every")).OwnedBy(w, unit(w, 0))
	systems.After(w, 70*time.Second, noted.To(0, "far").WithPriority(events.High))
	*ledgers.Get(w) = ledger{totals: map[nav.Cell]float32{{X: -1}: 0.1}, Paused: systems.After(w, time.Second, noted.To(0, "paused")), Raw: [2]byte{1, 2}}
	ledgers.Get(w).Paused.Pause(w)
	return g
}

func released(t *testing.T, name string, write func() []byte) []byte {
	data, err := os.ReadFile("testdata/" + name)
	if os.IsNotExist(err) && *writeMissing {
		data = write()
		err = os.WriteFile("testdata/"+name, data, 0o644)
	}
	assert.NoError(t, err)
	return data
}

// describeHamlet tells what each unit is doing, where, and with how much wood.
func describeHamlet(w *ecs.World) string {
	var lines []string
	for n := range hamletUnits {
		e := unit(w, n)
		at, _ := systems.PointOf(w, e)
		lines = append(lines, fmt.Sprintf("%s(%.1f,%.1f)%d", action.Current(w, e), at.X, at.Y, (*behaviors.Stock.Get(w, e))["wood"]))
	}
	return fmt.Sprint(strings.Join(lines, " "), " buildings:", ecs.NewQuery1(behaviors.Building).Count(w))
}

const hamletAtTheSave = "construct(5.5,1.0)7 construct(0.5,2.5)7 construct(0.5,4.5)7 locomotion(5.3,6.5)10 (2.5,4.5)10 construct(0.5,10.5)7 construct(0.5,12.5)10 locomotion(1.6,14.5)10 locomotion(0.6,16.5)10 errand(0.5,18.5)10 buildings:1"

func TestTheFirstReleasesSaveOpensWholeAndPlaysOn(t *testing.T) {
	g := newHamlet()
	assert.NoError(t, g.Load(bytes.NewReader(released(t, "format1.sav", func() []byte {
		g := startHamlet()
		playHamlet(g)
		events.Send(g.World(), noted.To(0, "queued"))
		return saved(t, g)
	}))))
	w := g.World()
	equal(t, "the tick", w.Tick(), hamletSaveTick)
	equal(t, "the units", describeHamlet(w), hamletAtTheSave)
	equal(t, "the muted event is enabled", muted.Enabled(w), false)
	equal(t, "the ledger", fmt.Sprint(ledgers.Get(w).totals, ledgers.Get(w).Raw), "map[{-1 0}:0.1] [1 2]")

	ended := enginetest.Record(g, script.Ended)
	ledgers.Get(w).Paused.Resume(w)
	g.Step(behaviors.Confirm.For(unit(w, 6), nav.Cell{X: 1, Y: 12}), behaviors.Steer.For(unit(w, 7), geom.Vec{}))
	enginetest.Run(g, 70*time.Second)
	var outcomes []string
	for _, e := range ended.Events {
		outcomes = append(outcomes, fmt.Sprint(e.Data.Script, ":", e.Data.Outcome, "@", e.Tick))
	}
	equal(t, "the runs that ended", strings.Join(outcomes, " "), "locomotion:completed@76 construct:completed@92 construct:completed@130 construct:completed@166 wait:completed@181 countdown:completed@181 errand:completed@240 locomotion:completed@303 construct:failed@363 locomotion:completed@374 construct:completed@377 rollcall:completed@841")
	equal(t, "the units in the end", describeHamlet(w), "(19.5,0.5)7 (0.5,2.5)7 (0.5,4.5)10 (20.5,6.5)10 (2.5,4.5)10 (0.5,10.5)7 (0.5,12.5)7 (1.6,14.5)10 (20.5,16.5)10 (0.5,18.5)10 buildings:4")
	equal(t, "the ledger in the end", strings.Join(ledgers.Get(w).Entries, " "), "queued@76 paused@135 errand@240 every@421 every@841 every@1261 every@1681 every@2101 every@2521 every@2941 every@3361 every@3781 far@4200 every@4201")
}

func TestTheFirstReleasesRecordingOpensWholeAndPlays(t *testing.T) {
	g := newHamlet()
	p := replay(t, g, released(t, "format1.rec", func() []byte {
		g := startHamlet()
		start := snapshot(t, g)
		return record(t, g, func() {
			g.Step(noted.For(0, "undone"))
			assert.NoError(t, g.Restore(start))
			playHamlet(g)
		})
	}))
	commands := 0
	for range p.Commands() {
		commands++
	}
	equal(t, "the commands", commands, 18)
	assert.NoError(t, playOut(p))
	equal(t, "the ticks played", p.Position(), 1+hamletSaveTick)
	equal(t, "complete", p.Info().Complete, true)
	equal(t, "the units", describeHamlet(g.World()), hamletAtTheSave)
}
