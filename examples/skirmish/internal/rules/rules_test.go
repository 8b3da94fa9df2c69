package rules

import (
	"bytes"
	"slices"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

func start(t testing.TB, skill Skill) (*engine.Game, *ecs.World) {
	game := New(loadField(t))
	game.Step(Play.For(events.Broadcast, skill))
	return game, game.World()
}

func over(w *ecs.World) bool { return scene.CurrentState(w) == Over }

func playOut(t *testing.T, game *engine.Game) {
	t.Helper()
	for w := game.World(); !over(w); game.Step(bot(w)...) {
		if Duration(w) > 6*time.Minute {
			t.Fatal("no one has won")
		}
	}
}

func TestTheBotBeatsTheComputerWhichBeatsOneWhoDoesNothing(t *testing.T) {
	last := time.Hour
	for skill := Easy; skill <= Hard; skill++ {
		game, w := start(t, skill)
		if playOut(t, game); *Winner.Get(w) != Blue {
			t.Errorf("the bot has lost at skill %d", skill)
		}
		game.Step(Play.For(events.Broadcast, skill))
		enginetest.RunUntil(t, game, 6*time.Minute, over)
		if *Winner.Get(w) != Red || Duration(w) >= last || Duration(w) < 90*time.Second {
			t.Errorf("at skill %d, player %d has won after %v", skill, *Winner.Get(w), Duration(w))
		}
		last = Duration(w)
	}
}

func TestASaveInMidBattleEndsTheSameWay(t *testing.T) {
	game, w := start(t, Hard)
	for hits := enginetest.Record(game, Hit); len(hits.Events) < 20; {
		game.Step(bot(w)...)
	}
	var file bytes.Buffer
	loaded := New(loadField(t))
	if err := game.Save(&file); err != nil {
		t.Fatal(err)
	}
	saved := bytes.Clone(file.Bytes())
	if err := loaded.Load(&file); err != nil {
		t.Fatal(err)
	}
	playOut(t, game)
	playOut(t, loaded)
	enginetest.CheckHash(t, loaded, game.Hash().String())

	err := enginetest.Sync(enginetest.SyncConfig{Duration: 10 * time.Second, Commands: bot, New: func() *engine.Game {
		game := New(loadField(t))
		if err := game.Load(bytes.NewReader(saved)); err != nil {
			t.Fatal(err)
		}
		return game
	}})
	if err != nil {
		t.Error(err)
	}
}

func TestTheTitleAndTheOpeningKeepInSync(t *testing.T) {
	field := loadField(t)
	err := enginetest.Sync(enginetest.SyncConfig{
		New: func() *engine.Game { return New(field) }, Duration: 20 * time.Second,
		Commands: func(w *ecs.World) []events.Command {
			if w.Tick() == 100 {
				return []events.Command{Play.For(events.Broadcast, Hard)}
			}
			return bot(w)
		},
	})
	if err != nil {
		t.Error(err)
	}
}

func TestOldSavesStillFit(t *testing.T) {
	enginetest.CheckSchema(t, New(loadField(t)), "testdata/schema")
}

func TestTheTitlesGameNeverEnds(t *testing.T) {
	game := New(loadField(t))
	w := game.World()
	game.Step(Hit.For(Owned(w, Red, Hall)[0], 1e6))
	if scene.CurrentState(w) != Title || len(Owned(w, Red, Hall)) != 1 {
		t.Errorf("the state is %q", scene.CurrentState(w))
	}
}

func TestAQueueTakesWhatIsPaidForAndTrainsItInTurn(t *testing.T) {
	game, w := start(t, Human)
	hall, worker := Owned(w, Blue, Hall)[0], Owned(w, Blue, Worker)[0]
	game.Step(Train.For(hall, Archer), Train.For(hall, "dragon"), Train.For(worker, Worker))
	game.Step(slices.Repeat([]events.Command{Train.For(hall, Worker)}, 6)...)
	if queue := Queue.Get(w, hall).Kinds; !slices.Equal(queue, slices.Repeat([]string{Worker}, 5)) || Wood(w, Blue) != 0 {
		t.Fatalf("the queue is %q, with %d wood left", queue, Wood(w, Blue))
	}
	enginetest.Run(game, 2*Kinds[Worker].Time)
	if workers := len(Owned(w, Blue, Worker)); workers != 6 || Wood(w, Blue) == 0 {
		t.Errorf("%d workers have brought %d wood", workers, Wood(w, Blue))
	}
}

func TestOnlyAWorkerBuildsAndTheGameEndsWithTheLastHall(t *testing.T) {
	game, w := start(t, Human)
	stockOf(w, Blue).Add("wood", 50)
	plan := behaviors.Plan{Kind: Hall, Confirmed: true, Corner: nav.Cell{X: 15, Y: 27}}
	if game.Step(behaviors.Build.For(Spawn(w, Blue, Archer, geom.V(18, 31)), plan)); Wood(w, Blue) != 200 {
		t.Fatal("an archer has begun to build")
	}
	game.Step(behaviors.Build.For(Owned(w, Blue, Worker)[0], plan))
	enginetest.RunUntil(t, game, 30*time.Second, func(w *ecs.World) bool { return len(Owned(w, Blue, Hall)) == 2 })
	for i, hall := range Owned(w, Blue, Hall) {
		if game.Step(Hit.For(hall, 1e6)); over(w) != (i == 1) {
			t.Errorf("after %d halls the state is %q", i+1, scene.CurrentState(w))
		}
	}
}

func TestABuildThatTheViewWouldNotSendChangesNothing(t *testing.T) {
	game, w := start(t, Human)
	worker, near := Owned(w, Blue, Worker)[0], nav.Cell{X: 15, Y: 27}
	post := Unit.Get(w, worker).Post
	for name, command := range map[string]events.Command{
		"by the treasury": behaviors.Build.For(treasuries.Get(w)[Blue], behaviors.Plan{Kind: Tower}),
		"in the fog":      behaviors.Build.For(worker, behaviors.Plan{Kind: Tower, Confirmed: true, Corner: nav.Cell{X: 47, Y: 16}}),
		"out of turn":     behaviors.Build.For(worker, behaviors.Plan{Kind: Tower, Confirmed: true, Corner: near, Urgent: true}),
		"too dear":        behaviors.Build.For(worker, behaviors.Plan{Kind: Hall, Confirmed: true, Corner: near}),
	} {
		if game.Step(command); behaviors.GhostOf(w, command.Target()) != ecs.None || Unit.Get(w, worker).Post != post {
			t.Errorf("a build %s has been taken up", name)
		}
	}
}

func TestTheComputerPutsTheIdleWorkersOfOneWhoLeavesToWork(t *testing.T) {
	game, w := start(t, Human)
	*stockOf(w, Red) = nil
	game.Step(Command.For(events.Broadcast, Order{Units: Owned(w, Red, Worker), At: geom.V(48, 16)}))
	game.Step(netplay.Left.For(events.Broadcast, netplay.Departure{Player: Red}))
	enginetest.RunUntil(t, game, 30*time.Second, func(w *ecs.World) bool { return Wood(w, Red) > 0 })
}

func TestAnArcherComesInRangeOfABuildingThatIsWalledIn(t *testing.T) {
	game, w := start(t, Human)
	area := Kinds[Barracks].Footprint(nav.Cell{X: 42, Y: 20})
	barracks := w.Spawn(systems.Position.With(systems.At(area.Rect().Center())),
		behaviors.Building.With(behaviors.Structure{Kind: Barracks, Footprint: area, Builder: treasuries.Get(w)[Red]}))
	w.Spawn(systems.Obstacle.With(nav.Footprint{X: 41, Y: 19, W: 4, H: 4}))
	archer := Spawn(w, Blue, Archer, geom.V(36, 21.5))
	game.Step(Command.For(events.Broadcast, Order{Units: []ecs.Entity{archer}, At: place(w, barracks), Target: barracks}))
	enginetest.RunUntil(t, game, 5*time.Second, func(w *ecs.World) bool { return Unit.Get(w, barracks).Health < Kinds[Barracks].Health })
}

func TestARoadIsQuickAndASwampSlowButForAGiant(t *testing.T) {
	pace := func(kind string, from geom.Vec) float64 {
		game, w := start(t, Human)
		e := Spawn(w, Blue, kind, from)
		game.Step(Command.For(events.Broadcast, Order{Units: []ecs.Entity{e}, At: from.Add(geom.V(5, 0))}))
		enginetest.Run(game, time.Second/2)
		return 2 * place(w, e).Dist(from) / Kinds[kind].Speed
	}
	road, swamp := geom.V(24.5, 22), geom.V(28.5, 7.5)
	if a, b, c := pace(Archer, road), pace(Archer, swamp), pace(Giant, swamp); a < 1.3 || b > .5 || c < .65 {
		t.Errorf("an archer goes at %.2f of its speed on the road and %.2f in the swamp, and a giant there at %.2f", a, b, c)
	}
}

func TestASoldierFightsTheNearestOrTheChosenOrRunsPast(t *testing.T) {
	for _, want := range []string{"near", "far", "none"} {
		game, w := start(t, Human)
		archer := Spawn(w, Blue, Archer, geom.V(22, 22))
		foes := map[string]ecs.Entity{"near": Spawn(w, Red, Worker, geom.V(24, 21.3)), "far": Spawn(w, Red, Worker, geom.V(29, 21.3))}
		Unit.Get(w, foes["near"]).Running, Unit.Get(w, foes["far"]).Running = true, true
		hits, order := enginetest.Record(game, Hit), Order{Units: []ecs.Entity{archer}, At: geom.V(40, 22), Run: want == "none"}
		if want == "far" {
			order.Target = foes[want]
		}
		game.Step(Command.For(events.Broadcast, order))
		enginetest.Run(game, 25*time.Second)
		if hits.Events = append(hits.Events, events.Effect[int]{}); hits.Events[0].Target != foes[want] || place(w, archer).Dist(order.At) > 1 {
			t.Errorf("want %s: it first hit %v of %v, and ended at %v", want, hits.Events[0].Target, foes, place(w, archer))
		}
	}
}

func TestAnArmyOfBothSizesCrossesTheBridgeTogether(t *testing.T) {
	game, w := start(t, Human)
	var army []ecs.Entity
	for i, kind := range slices.Repeat([]string{Giant, Archer, Archer, Archer}, 4) {
		army = append(army, Spawn(w, Blue, kind, geom.V(float64(15+i%4), float64(27+i/4))))
	}
	game.Step(Command.For(events.Broadcast, Order{Units: army, At: geom.V(42, 20)}))
	crossed := map[ecs.Entity]bool{}
	enginetest.RunUntil(t, game, 20*time.Second, func(w *ecs.World) bool {
		for _, e := range army {
			if geom.R(31, 21, 33, 23).Contains(place(w, e)) {
				crossed[e] = true
			}
		}
		return len(crossed) == len(army)
	})
}
