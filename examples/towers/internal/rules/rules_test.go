package rules_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors/action"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/examples/towers/internal/rules"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

var defence = []events.Command{build(rules.Arrow, 3, 3), build(rules.Frost, 5, 3), build(rules.Shock, 5, 6)}

func build(kind rules.Kind, x, y int) events.Command {
	return rules.Build.For(events.Broadcast, rules.Plan{Kind: kind, Cell: nav.Cell{X: x, Y: y}})
}

// firstCreep returns a game without towers, and a creep that is under way.
func firstCreep() (*engine.Game, *ecs.World, ecs.Entity) {
	g := rules.New()
	enginetest.Run(g, time.Second/2)
	return g, g.World(), ecs.NewQuery1(rules.Creep).First(g.World())
}

func TestUndefendedKeepFalls(t *testing.T) {
	g := rules.New()
	enginetest.RunUntil(t, g, time.Minute, func(w *ecs.World) bool { return rules.Player.Get(w).Lives == 0 })
	if rules.NextWave.Get(g.World()).State(g.World()) != systems.TaskEnded {
		t.Error("the waves go on")
	}
}

func TestTowersEarnGold(t *testing.T) {
	g := rules.New()
	g.Step(defence...)
	if gold := rules.Player.Get(g.World()).Gold; gold != 0 {
		t.Fatalf("%d gold is left after building", gold)
	}
	enginetest.RunUntil(t, g, 15*time.Second, func(w *ecs.World) bool { return rules.Player.Get(w).Gold >= 30 })
}

func TestBuildRefuses(t *testing.T) {
	for name, command := range map[string]events.Command{
		"on the road":   build(rules.Arrow, 0, 2),
		"off the board": build(rules.Arrow, -1, 0),
		"on a tower":    build(rules.Arrow, 1, 0),
		"too dear":      build(rules.Shock, 0, 0),
		"unknown kind":  build("laser", 0, 0),
	} {
		g := rules.New()
		g.Step(build(rules.Frost, 1, 0), build(rules.Frost, 2, 0), command)
		if n := ecs.NewQuery1(rules.Tower).Count(g.World()); n != 2 {
			t.Errorf("%s: %d towers, want 2", name, n)
		}
	}
}

func TestShieldStopsHits(t *testing.T) {
	g, w, creep := firstCreep()
	rules.Shield.Add(w, creep, 1)
	g.Step(rules.Hit.For(creep, rules.Frost))
	if v := rules.Creep.Get(w, creep); v.Health != v.Full || rules.Slow.Has(w, creep) || rules.Shield.Has(w, creep) {
		t.Fatal("the shield should take the whole hit, and break")
	}
	g.Step(rules.Hit.For(creep, rules.Frost))
	if v := rules.Creep.Get(w, creep); v.Health == v.Full {
		t.Error("the second hit did no damage")
	}
}

func TestArmourSoftensItsKind(t *testing.T) {
	g, w, creep := firstCreep()
	v := rules.Creep.Get(w, creep)
	v.Armour = map[rules.Kind]int{rules.Arrow: 2}
	g.Step(rules.Hit.For(creep, rules.Arrow), rules.Hit.For(creep, rules.Shock))
	if lost := v.Full - v.Health; lost != 1+5 {
		t.Errorf("lost %d health, want 6", lost)
	}
}

func TestSlowRenewsAndExpires(t *testing.T) {
	g, w, creep := firstCreep()
	for range 2 {
		g.Step(rules.Hit.For(creep, rules.Frost))
		enginetest.Run(g, 1500*time.Millisecond)
		if speed := systems.Walker.Get(w, creep).Speed; speed != 1 {
			t.Fatalf("speed is %v while slowed", speed)
		}
	}
	enginetest.Run(g, time.Second/2)
	if speed := systems.Walker.Get(w, creep).Speed; speed != 2 {
		t.Errorf("speed is %v after the thaw", speed)
	}
}

func TestStunOutranksMarch(t *testing.T) {
	g, w, creep := firstCreep()
	g.Step(rules.Hit.For(creep, rules.Shock))
	before, _ := systems.PointOf(w, creep)
	if rules.March.Start(w, creep, ecs.Tag{}) {
		t.Error("a stunned creep marches")
	}
	enginetest.Run(g, 900*time.Millisecond)
	if after, _ := systems.PointOf(w, creep); after != before {
		t.Errorf("a stunned creep moved from %v to %v", before, after)
	}
	enginetest.RunUntil(t, g, time.Second, func(w *ecs.World) bool { return action.Current(w, creep) == rules.March.Name() })
}

func TestSaveMidWaveResumesExactly(t *testing.T) {
	g, resumed := rules.New(), rules.New()
	g.Step(defence...)
	enginetest.Run(g, 2*time.Second)
	transfer(t, g, resumed)

	enginetest.Run(g, time.Minute)
	enginetest.Run(resumed, time.Minute)
	if g.Hash() != resumed.Hash() {
		t.Error("the resumed game went another way")
	}
}

func TestAllStateIsInTheWorld(t *testing.T) {
	err := enginetest.Sync(enginetest.SyncConfig{
		New:      rules.New,
		Duration: 20 * time.Second,
		Commands: func(w *ecs.World) []events.Command {
			if w.Tick() == 0 {
				return defence
			}
			return nil
		},
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestVersion1Loads(t *testing.T) {
	type score struct{ Coins, Lives, Wave int }
	player := ecs.NewResource[score]("player")
	old := engine.New(engine.Config{Version: 1}, func(w *ecs.World) {
		w.Use(player)
		*player.Get(w) = score{Coins: 70, Lives: 4, Wave: 3}
	})
	g := rules.New()
	transfer(t, old, g)
	if got, want := *rules.Player.Get(g.World()), (rules.Score{Gold: 70, Lives: 4, Wave: 3}); got != want {
		t.Errorf("loaded %+v, want %+v", got, want)
	}
}

func transfer(t *testing.T, from, to *engine.Game) {
	t.Helper()
	var file bytes.Buffer
	if err := from.Save(&file); err != nil {
		t.Fatal(err)
	}
	if err := to.Load(&file); err != nil {
		t.Fatal(err)
	}
}
