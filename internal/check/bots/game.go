package bots

import (
	"math/rand/v2"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/netplay"
)

// The bots' game only counts. Its state depends on the tick of every command.

type call struct {
	Number int
	Last   bool
}

type ledger struct {
	Chain   uint64
	Ballast []byte
}

// A Mark is a command as it took effect.
type Mark struct {
	Tick           int64
	Player, Number int
	Last           bool
}

var (
	book   = ecs.NewResource[ledger]("ledger")
	count  = events.New[call]("count")
	marked = events.New[Mark]("marked")
)

func newGame(ballast int) *engine.Game {
	return engine.New(engine.Config{}, func(w *ecs.World) {
		netplay.AllowBroadcasts(w, count)
		w.Use(book, marked)
		book.Get(w).Ballast = make([]byte, ballast)
		_, _ = rand.NewChaCha8([32]byte{}).Read(book.Get(w).Ballast) // it cannot fail, and no save can shrink it
		count.On(w, events.Default, func(w *ecs.World, e *events.Event[call]) {
			m, l := Mark{w.Tick(), int(events.Sender(w)), e.Data.Number, e.Data.Last}, book.Get(w)
			l.Chain = ((l.Chain*31+uint64(m.Tick))*31+uint64(m.Player))*31 + uint64(m.Number)
			events.Send(w, marked.To(events.Broadcast, m))
		})
	})
}

// Chain returns a game's digest of all the commands that it has run, and their ticks.
func Chain(g *engine.Game) uint64 { return book.Get(g.World()).Chain }
