package netplay_test

import (
	"bytes"
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/scene"
)

func TestTheRosterIsUpToDateInListenersAndOutlastsARestart(t *testing.T) {
	var sizes, rounds []int
	game := engine.New(engine.Config{}, func(w *ecs.World) {
		netplay.AllowBroadcasts(w)
		netplay.Joined.On(w, events.Super, func(w *ecs.World, _ *events.Event[netplay.Arrival]) { sizes = append(sizes, len(netplay.Players(w))) })
		netplay.Left.On(w, events.Super, func(w *ecs.World, _ *events.Event[netplay.Departure]) { sizes = append(sizes, len(netplay.Players(w))) })
		netplay.Roster(w)
		netplay.Roster(w)
		scene.Begin(w, func(w *ecs.World) { rounds = append(rounds, len(netplay.Players(w))) })
	})
	for _, arrival := range []netplay.Arrival{{Player: 3, Name: "Cy"}, {Player: 2, Name: "Bo"}, {Player: 3, Name: "Di"}} {
		game.Step(netplay.Joined.For(events.Broadcast, arrival))
	}
	netplay.JoinAlone(game, "Ann")
	scene.Restart(game.World())
	game.Step(netplay.Left.For(events.Broadcast, netplay.Departure{Player: 2}))
	assert.Equal(t, netplay.Players(game.World()), []netplay.Seat{{Player: 1, Name: "Ann"}, {Player: 3, Name: "Di"}})
	assert.Equal(t, sizes, []int{1, 2, 2, 3, 2})
	assert.Equal(t, rounds, []int{0, 2})
}

func TestARosterStaysInSync(t *testing.T) {
	assert.NoError(t, enginetest.Sync(enginetest.SyncConfig{
		New: warWith(netplay.Roster), Duration: time.Second,
		Commands: func(w *ecs.World) []events.Command {
			player := events.Player(1 + w.Tick()%3)
			if w.Tick()%5 < 2 {
				return []events.Command{netplay.Left.For(events.Broadcast, netplay.Departure{Player: player})}
			}
			return []events.Command{netplay.Joined.For(events.Broadcast, netplay.Arrival{Player: player, Name: "someone"})}
		},
	}))
}

func TestAMatchMadeFromASaveHasNoneOfItsOldPlayers(t *testing.T) {
	newGame := warWith(netplay.Roster)
	old := newGame()
	netplay.JoinAlone(old, "Ann")
	old.Step(netplay.Joined.For(events.Broadcast, netplay.Arrival{Player: 5, Name: "Eve"}))
	var save bytes.Buffer
	assert.NoError(t, old.Save(&save))

	r := newRig(t)
	r.newGame = func() *engine.Game {
		game := newGame()
		assert.NoError(t, game.Load(bytes.NewReader(save.Bytes())))
		return game
	}
	ann := r.join(50*ms, netplay.Config{Name: "Ann"})
	r.newGame = newGame
	bo := r.join(50*ms, netplay.Config{Name: "Bo"})
	r.run(time.Second)
	r.agree(ann, bo)
	assert.Equal(t, netplay.Players(bo.world()), []netplay.Seat{{Player: 1, Name: "Ann"}, {Player: 2, Name: "Bo"}})
	assert.Equal(t, ann.tally().Present, map[events.Player]bool{1: true, 2: true})
	assert.Equal(t, ann.Stats().LastDesync.String(), "none")
}

func TestALoopsCommandsAreCheckedAsInAMatchAfterJoinAlone(t *testing.T) {
	game := newWar()
	w, loop := game.World(), engine.NewLoop(game, engine.LoopConfig{})
	netplay.JoinAlone(game, "Ann")
	others := spawn(w, badge{Player: 2})
	loop.Submit(
		say.For(events.Broadcast, remark{Number: 3}),
		say.For(events.Broadcast, remark{4, "rude"}),
		steer.For(others, geom.V(1, 0)),
		trained.For(events.Broadcast, badge{Serial: 5}), // which is not listed, so it has no sender to refuse
	)
	loop.SubmitFirst(say.For(events.Broadcast, remark{Number: 1}), say.For(events.Broadcast, remark{Number: 2}))
	loop.StepOnce()
	assert.Equal(t, []any{score.Get(w).Last, score.Get(w).Disordered}, []any{map[events.Player]int{1: 3}, 0})
	assert.Equal(t, *velocity.Get(w, others), geom.Vec{})
	assert.Equal(t, unitOf(w, badge{Serial: 5}) != ecs.None, true)
}

func TestOnlyAnEmptySeatHasNoName(t *testing.T) {
	game := engine.New(engine.Config{}, netplay.Roster)
	for i, name := range []string{"Ann ", "", " ", "Di"} {
		game.Step(netplay.Joined.For(events.Broadcast, netplay.Arrival{Player: events.Player(i + 1), Name: name}))
	}
	game.Step(netplay.Left.For(events.Broadcast, netplay.Departure{Player: 4}))
	for player, want := range []string{"", "Ann", "Player 2", "Player 3", "", ""} {
		assert.Equal(t, netplay.NameOf(game.World(), events.Player(player)), want)
	}
}
