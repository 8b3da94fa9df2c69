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

// The files in testdata/protocol1 are of one match of this game, so it must not
// change either. Ann made the match and gave her pet a gift. Bo came late, and gave
// one to his pet and a cheer. Ann left, and the referee ended it.
//
// The state and the recording are in the engine's format, which a later release
// reads but need not write.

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

// A transcript is a relay that says what it once said, whatever it hears.
type transcript struct {
	messages [][]byte
	commands [][]byte // the data of those that it has heard
}

func (r *transcript) Dial(string) netplay.Conn { return r }
func (r *transcript) Close()                   {}

func (r *transcript) Send(message []byte) {
	m, _ := wire.Decode(message)
	if c, ok := m.(*wire.Command); ok {
		r.commands = append(r.commands, c.Data)
	}
}

func (r *transcript) Receive() (message []byte, err error) {
	if len(r.messages) > 0 {
		message, r.messages = r.messages[0], r.messages[1:]
	}
	return message, nil
}

func TestAJoinerOfProtocol1HearsAndSendsTheSameBitsOnEveryPlatform(t *testing.T) {
	relay := new(transcript)
	bo, err := netplay.Join(newPetShop, netplay.Config{URLs: []string{"transcript"}, Transport: relay})
	assert.NoError(t, err)
	w, submitted := bo.Confirmed().World(), false
	for _, s := range wiretest.Read(t, "testdata/protocol1/joiner.hex") {
		relay.messages = append(relay.messages, s.Data)
		bo.Advance(10 * time.Millisecond)
		if s.Name == "chunk" {
			assert.Equal(t, *diary.Get(w), sampleDiary[:2])
		}
		if !submitted && netplay.OwnedBy(w, 2) != ecs.None {
			bo.Submit(bosCommands(w)...)
			bo.Advance(0)
			submitted = true
		}
	}
	assert.Equal(t, []any{bo.Status(), bo.Err(), bo.Player(), bo.Result()}, []any{netplay.Over, nil, events.Player(2), "Bo won"})
	assert.Equal(t, *diary.Get(w), sampleDiary)
	assert.Equal(t, relay.commands, wiretest.Bytes(t, "testdata/protocol1/commands.hex"))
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
