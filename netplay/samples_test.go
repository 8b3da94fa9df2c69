package netplay_test

import (
	"bytes"
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/internal/net/wire"
	"github.com/tickwork/tickwork/internal/net/wire/wiretest"
	"github.com/tickwork/tickwork/netplay"
)

// The recording in testdata/protocol1 is of one match of this game, so it must not
// change either. Ann made the match and gave her pet a gift. Bo came late, and gave
// one to his pet and a cheer. Ann left, and the referee ended it.

type gift struct {
	Count  int
	Note   string
	Weight float64
	Guests []ecs.Entity
}

var (
	diary = ecs.NewResource[[]string]("diary")
	give  = events.New[gift]("give")
	cheer = events.New[string]("cheer")
)

func newPetShop() *engine.Game {
	return engine.New(engine.Config{Rate: 10}, func(w *ecs.World) {
		w.Use(diary)
		netplay.AllowOrders(w, give)
		netplay.AllowBroadcasts(w, cheer)
		note := func(w *ecs.World, format string, args ...any) {
			*diary.Get(w) = append(*diary.Get(w), fmt.Sprintf(format, args...))
		}
		netplay.Joined.On(w, events.Default, func(w *ecs.World, e *events.Event[netplay.Arrival]) {
			w.Spawn(netplay.Owner.With(e.Data.Player))
			note(w, "%d joins as %s", e.Data.Player, e.Data.Name)
		})
		netplay.Left.On(w, events.Default, func(w *ecs.World, e *events.Event[netplay.Departure]) { note(w, "%d leaves", e.Data.Player) })
		give.On(w, events.Default, func(w *ecs.World, e *events.Event[gift]) {
			g := e.Data
			note(w, "%d gives %d %s of %v, before the pet of %d", events.Sender(w), g.Count, g.Note, g.Weight, *netplay.Owner.Get(w, g.Guests[0]))
		})
		cheer.On(w, events.Default, func(w *ecs.World, e *events.Event[string]) { note(w, "%d cheers %s", events.Sender(w), e.Data) })
	})
}

var sampleDiary = []string{
	"1 joins as Ann", "1 gives 1 bone of 2, before the pet of 1",
	"2 joins as Bo", "2 gives -300 fleas of 0.1, before the pet of 1", "2 cheers olé", "1 leaves",
}

func bosCommands(w *ecs.World) []events.Command {
	return []events.Command{
		give.For(netplay.OwnedBy(w, 2), gift{-300, "fleas", 0.1, []ecs.Entity{netplay.OwnedBy(w, 1)}}),
		cheer.For(events.Broadcast, "olé"),
	}
}

// Each is the type, the target's slot and generation, a group of none, and the payload.
func TestCommandsOfProtocol2HaveTheSameBitsOnEveryPlatform(t *testing.T) {
	r := newRig(t)
	r.newGame = newPetShop
	var sent [][]byte
	conn := &tamperer{line: r.Line(quality(0)), edit: func(m wire.Message) bool {
		if c, ok := m.(*wire.Command); ok {
			sent = append(sent, c.Data)
		}
		return true
	}}
	r.join(0, netplay.Config{})
	bo := r.join(0, netplay.Config{Transport: conn})
	bo.Submit(bosCommands(bo.world())...)
	r.run(time.Second)
	assert.Equal(t, sent, wiretest.Bytes(t, "testdata/protocol2/commands.hex"))
	assert.Equal(t, (*diary.Get(bo.world()))[2:], sampleDiary[3:5])
}

func TestARecordingOfProtocol1KeepsItsSendersOnEveryPlatform(t *testing.T) {
	file, err := os.ReadFile("testdata/protocol1/match.rec")
	assert.NoError(t, err)
	game := newPetShop()
	playback, err := game.Replay(bytes.NewReader(file))
	assert.NoError(t, err)
	var senders []events.Player
	for _, c := range playback.Commands() {
		senders = append(senders, c.Sender())
	}
	assert.Equal(t, senders, []events.Player{0, 1, 0, 2, 2, 0}) // Joined and Left have none
	assert.NoError(t, playback.SeekTo(playback.Info().Ticks))
	assert.Equal(t, playback.Info().Complete, true)
	assert.Equal(t, *diary.Get(game.World()), sampleDiary)
}
