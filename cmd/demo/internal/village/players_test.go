package village_test

import (
	"bytes"
	"fmt"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/behaviors/action"
	"github.com/tickwork/tickwork/cmd/demo/internal/village"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/netplay/nettest"
)

func arrives(player events.Player, name string, back bool) events.Command {
	return netplay.Joined.For(events.Broadcast, netplay.Arrival{Player: player, Name: name, Back: back})
}

func build(hero ecs.Entity, kind string, x, y int) events.Command {
	return behaviors.Build.For(hero, behaviors.Plan{Kind: kind, Urgent: true, Confirmed: true, Corner: nav.Cell{X: x, Y: y}})
}

func TestEachPlayerHasAHeroANameWoodAndAQuest(t *testing.T) {
	g := newVillage(t, embedded(t), 1, 0)
	w := g.World()
	g.Step(arrives(1, "Ann", false), build(village.Hero(w), "well", 20, 18).From(1), arrives(2, "", false))
	ann, other := village.HeroOf(w, 1), village.HeroOf(w, 2)
	equal(t, []any{ann == village.Hero(w), village.Player.Get(w, other).Name, pointOf(w, other)}, []any{true, "Player 2", geom.V(20.5, 16.5)})

	g.Step(village.AcceptQuest.For(ann, ecs.Tag{}).From(1), village.AcceptQuest.For(other, ecs.Tag{}).From(2), build(other, "hut", 26, 14).From(2))
	g.Step(village.Teleport.For(ann, nav.Cell{X: 3, Y: 3}).From(2))
	enginetest.Run(g.Game, 31*time.Second)
	equal(t, []any{village.QuestOf(w, ann).Stage, village.Wood(w, ann)}, []any{village.QuestLost, 90})
	equal(t, []any{village.QuestOf(w, other).Stage, village.Wood(w, other), village.Check(w)}, []any{village.QuestWon, 120, nil})
}

func TestAPlayerWhoIsBackKeepsAllAndANewcomerStartsOver(t *testing.T) {
	g := newVillage(t, embedded(t), 1, 0)
	w := g.World()
	g.Step(arrives(1, "", false), arrives(2, "Bob", false))
	hero := village.HeroOf(w, 2)
	g.Step(build(hero, "well", 20, 18))
	enginetest.Run(g.Game, 5*time.Second)
	g.Step(village.AcceptQuest.For(hero, ecs.Tag{}), behaviors.Steer.For(hero, geom.V(1, 0)))
	describe := func() string {
		p := village.Player.Get(w, hero)
		return fmt.Sprintf("%s %v %d %v %q", p.Name, p.Away, village.Wood(w, hero), p.Quest.Stage == village.QuestActive, action.Current(w, hero))
	}
	g.Step(netplay.Left.For(events.Broadcast, netplay.Departure{Player: 2}))
	equal(t, describe(), `Bob true 90 true ""`)
	g.Step(arrives(2, "", true))
	equal(t, describe(), `Bob false 90 true ""`)
	g.Step(build(hero, "hut", 26, 14))
	g.Step(netplay.Left.For(events.Broadcast, netplay.Departure{Player: 2}), arrives(2, "", false))
	equal(t, []any{describe(), village.Check(w)}, []any{`Player 2 false 100 false ""`, nil})
}

func TestAWalledInHeroTakesAWellDownAndWalksOut(t *testing.T) {
	g := newVillage(t, meadow(t), 1, 0)
	w, hero := g.World(), village.Hero(g.World())
	play := func(c events.Command) {
		g.Step(c)
		enginetest.Run(g.Game, 4*time.Second)
	}
	play(village.Teleport.For(hero, nav.Cell{X: 5, Y: 5}))
	for _, c := range [][2]int{{4, 5}, {6, 5}, {5, 4}, {5, 6}} {
		play(build(hero, "well", c[0], c[1]))
	}
	leave := behaviors.Walk.For(hero, behaviors.ClickOrder(geom.V(9.5, 5.5)))
	play(leave)
	equal(t, []any{pointOf(w, hero), village.Wood(w, hero)}, []any{geom.V(5.5, 5.5), 60})

	ended := enginetest.Record(g.Game, action.Ended)
	play(village.Demolish.For(hero, nav.Cell{X: 6, Y: 6}))
	play(village.Demolish.For(hero, nav.Cell{X: 6, Y: 5}))
	play(leave)
	equal(t, []any{ended.Data()[0].Reason, pointOf(w, hero), village.Wood(w, hero), village.Check(w)},
		[]any{village.ReasonNoBuilding, geom.V(9.5, 5.5), 70, nil})
}

// carelessly is random play that also takes buildings down.
func carelessly(w *ecs.World, hero ecs.Entity, seed uint64) []events.Command {
	commands := village.RandomCommandsFor(w, hero, seed)
	if b := behaviors.Building.Get(w, buildings.First(w)); b != nil && (uint64(w.Tick())+97*seed)%600 == 0 {
		commands = append(commands, village.Demolish.For(hero, nav.Cell{X: b.Footprint.X, Y: b.Footprint.Y}))
	}
	return commands
}

func TestAllOfAMatchIsSavedState(t *testing.T) {
	l := embedded(t)
	assert.NoError(t, enginetest.Sync(enginetest.SyncConfig{
		New:      func() *engine.Game { return newVillage(t, l, 3, 3).Game },
		Duration: time.Duration(sized(20, 600)) * time.Second,
		Commands: func(w *ecs.World) (commands []events.Command) {
			for player := events.Player(1); player <= village.MaxPlayers; player++ {
				if hero := village.HeroOf(w, player); hero == ecs.None || w.Tick() == 500*int64(player) {
					commands = append(commands, arrives(player, "", false))
				} else {
					commands = append(commands, carelessly(w, hero, uint64(player))...)
				}
			}
			return commands
		},
	}))
}

func TestEightCarelessPlayersEndInOneStateThatTheRecordingReplays(t *testing.T) {
	l, network, last := embedded(t), nettest.New(nettest.Config{Seed: 1}), int64(sized(600, 20_000))
	var (
		games     []*village.Game
		sessions  []*netplay.Session
		recording bytes.Buffer
	)
	for i := range village.MaxPlayers {
		line := network.Line(nettest.Quality{RoundTrip: time.Duration(i) * 30 * time.Millisecond})
		config := netplay.Config{URLs: []string{nettest.URL}, Transport: line, Players: 4, Until: last}
		if i == 0 {
			config.Record = &recording
		}
		g := newVillage(t, l, uint64(i), 3+i)
		_, err := g.Join(config)
		assert.NoError(t, err)
		games, sessions = append(games, g), append(sessions, g.Match)
		network.Run(300*time.Millisecond, sessions...)
	}
	for range last + 120 {
		for i, g := range games {
			if g.Hero() != ecs.None && g.Match.Status() == netplay.Playing {
				g.Match.Submit(carelessly(g.World(), g.Hero(), uint64(i))...)
			}
		}
		network.Run(nettest.DefaultFrame, sessions...)
	}
	assert.NoError(t, sessions[0].Close())
	replayed := newVillage(t, l, 99, 0)
	playback, err := replayed.Replay(&recording)
	assert.NoError(t, err)
	assert.NoError(t, playback.SeekTo(last))
	equal(t, []any{village.Check(replayed.World()), villagers.Count(replayed.World())}, "[<nil> 3]")
	for _, g := range games {
		equal(t, []any{g.Match.Status(), g.Match.Stats().Desyncs, g.Match.Confirmed().Hash(), g.Hero() != ecs.None},
			[]any{netplay.Over, 0, replayed.Hash(), true})
	}
}
