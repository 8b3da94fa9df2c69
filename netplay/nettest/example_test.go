package nettest_test

import (
	"fmt"
	"log"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/netplay/nettest"
)

var (
	Gold = ecs.NewResource[int]("gold")
	Dig  = events.New[ecs.Tag]("dig")
)

func newGame() *engine.Game {
	return engine.New(engine.Config{}, func(w *ecs.World) {
		w.Use(Gold)
		netplay.AllowBroadcasts(w, Dig)
		Dig.On(w, events.Default, func(w *ecs.World, _ *events.Event[ecs.Tag]) { *Gold.Get(w)++ })
	})
}

func Example() {
	network := nettest.New(nettest.Config{Seed: 1})
	line := network.Line(nettest.Quality{RoundTrip: 100 * time.Millisecond, Jitter: 20 * time.Millisecond})
	session, err := netplay.Join(newGame, netplay.Config{URLs: []string{nettest.URL}, Transport: line})
	if err != nil {
		log.Fatal(err)
	}
	network.Run(time.Second, session)

	line.Cut(20 * time.Second)
	session.Submit(Dig.For(events.Broadcast, ecs.Tag{}))
	network.Run(10*time.Second, session)
	fmt.Println(session.Status(), *Gold.Get(session.Confirmed().World()))
	network.Run(15*time.Second, session)
	fmt.Println(session.Status(), *Gold.Get(session.Confirmed().World()))
	// Output:
	// reconnecting 0
	// playing 1
}

// A stall holds a command up, and loses nothing.
func ExampleLine_Stall() {
	network := nettest.New(nettest.Config{})
	line := network.Line(nettest.Quality{})
	session, err := netplay.Join(newGame, netplay.Config{URLs: []string{nettest.URL}, Transport: line})
	if err != nil {
		log.Fatal(err)
	}
	network.Run(time.Second, session)

	line.Stall(time.Second)
	session.Submit(Dig.For(events.Broadcast, ecs.Tag{}))
	for range 2 {
		network.Run(800*time.Millisecond, session)
		fmt.Println("drawn", *Gold.Get(session.Game().World()), "confirmed", *Gold.Get(session.Confirmed().World()))
	}
	// Output:
	// drawn 1 confirmed 0
	// drawn 1 confirmed 1
}
