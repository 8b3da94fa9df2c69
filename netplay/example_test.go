package netplay_test

import (
	"fmt"
	"log"
	"time"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/netplay/nettest"
	"github.com/tickwork/tickwork/systems"
)

var Chat = events.New[string]("chat")

// Online gives each player a hero, whom only they can order.
func Online(w *ecs.World) {
	netplay.AllowOrders(w, behaviors.Walk, behaviors.Steer)
	netplay.AllowBroadcasts(w, Chat)
	netplay.Joined.On(w, events.Default, func(w *ecs.World, e *events.Event[netplay.Arrival]) {
		if netplay.OwnedBy(w, e.Data.Player) == ecs.None {
			w.Spawn(
				netplay.Owner.With(e.Data.Player),
				systems.Position.With(systems.At(geom.V(0.5, 0.5))),
				systems.Walker.With(systems.Body{Speed: 4, Radius: 0.3}),
			)
		}
	})
	netplay.Left.On(w, events.Default, func(w *ecs.World, e *events.Event[netplay.Departure]) {
		events.Send(w, behaviors.Cancel.To(netplay.OwnedBy(w, e.Data.Player), ecs.Tag{}))
	})
}

func newMeadow() *engine.Game {
	return engine.New(engine.Config{}, behaviors.Walking, Online, func(w *ecs.World) { *systems.Grid.Get(w) = *nav.NewGrid(16, 16) })
}

// meet starts a match of two on a simulated network.
func meet() (network *nettest.Network, ann, bo *netplay.Session) {
	network = nettest.New(nettest.Config{Seed: 1})
	join := func(name string, roundTrip time.Duration) *netplay.Session {
		line := network.Line(nettest.Quality{RoundTrip: roundTrip, Jitter: 10 * time.Millisecond})
		session, err := netplay.Join(newMeadow, netplay.Config{URLs: []string{nettest.URL}, Transport: line, Name: name, Players: 2})
		if err != nil {
			log.Fatal(err)
		}
		return session
	}
	ann, bo = join("Ann", 30*time.Millisecond), join("Bo", 120*time.Millisecond)
	network.Run(2*time.Second, ann, bo)
	return network, ann, bo
}

func Example() {
	network, ann, bo := meet()
	hero := netplay.OwnedBy(ann.Game().World(), ann.Player())
	ann.Submit(behaviors.Walk.For(hero, behaviors.ClickOrder(geom.V(3, 2))))
	bo.Submit(behaviors.Walk.For(hero, behaviors.ClickOrder(geom.V(9, 9)))) // refused: it is not his
	network.Run(5*time.Second, ann, bo)

	at, _ := systems.PointOf(bo.Game().World(), hero)
	fmt.Println("Bo sees Ann's hero at", at.X, at.Y)
	// Output: Bo sees Ann's hero at 3.5 2.5
}

func ExampleObserve() {
	network, ann, bo := meet()
	netplay.Observe(bo, Chat, func(e events.Effect[string], fate netplay.Fate) {
		fmt.Println(e.Data, "is", fate)
	})
	bo.Submit(Chat.For(events.Broadcast, "hello"))
	ann.Submit(Chat.For(events.Broadcast, "welcome"))
	network.Run(time.Second, ann, bo)
	// Output:
	// hello is predicted
	// welcome is confirmed
	// hello is confirmed
}

func ExampleSession_OnCorrection() {
	_, session, _ := meet()
	selected := netplay.OwnedBy(session.Game().World(), session.Player())
	session.OnCorrection(func(now func(ecs.Entity) ecs.Entity) { selected = now(selected) })
}

// Any player may order any unit, but only the first may chat.
func ExampleAuthorize() {
	game := newMeadow()
	w := game.World()
	netplay.Authorize(w, func(_ *ecs.World, c events.Command) bool {
		_, chats := Chat.Match(c)
		return !chats || c.Sender() == 1
	})
	Chat.On(w, events.Default, func(w *ecs.World, e *events.Event[string]) { fmt.Println(events.Sender(w), e.Data) })
	game.Step(Chat.For(events.Broadcast, "ready?").From(1), Chat.For(events.Broadcast, "no").From(2))
	// Output: 1 ready?
}
