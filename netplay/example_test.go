package netplay_test

import (
	"bytes"
	"errors"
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

// enter joins the match of a simulated network. A real program gives a relay's
// URL, and no Transport.
func enter(network *nettest.Network, newGame func() *engine.Game, config netplay.Config) *netplay.Session {
	config.URLs, config.Transport = []string{nettest.URL}, network.Line(nettest.Quality{})
	session, err := netplay.Join(newGame, config)
	if err != nil {
		log.Fatal(err)
	}
	return session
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
	network, session, other := meet()
	selected := netplay.OwnedBy(session.Game().World(), session.Player())
	session.OnCorrection(func(now func(ecs.Entity) ecs.Entity) { selected = now(selected) })

	other.Submit(Chat.For(events.Broadcast, "no one predicts this"))
	before := session.Stats().Corrections
	network.Run(time.Second, session, other)
	fmt.Println(session.Stats().Corrections-before, "correction, and the unit is of player", *netplay.Owner.Get(session.Game().World(), selected))
	// Output: 1 correction, and the unit is of player 1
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

type Slot int

func (s *Slot) Validate() error {
	if *s < 0 || *s >= 4 {
		return fmt.Errorf("there is no slot %d", *s)
	}
	return nil
}

// No listener on any peer gets a payload that fails its Validate method.
func ExampleAllowBroadcasts() {
	pick := events.New[Slot]("pick")
	newGame := func() *engine.Game {
		return engine.New(engine.Config{}, func(w *ecs.World) { netplay.AllowBroadcasts(w, pick) })
	}
	network := nettest.New(nettest.Config{})
	session := enter(network, newGame, netplay.Config{
		OnDropped: func(_ events.Command, why error) { fmt.Println("invalid:", errors.Is(why, netplay.ErrInvalid)) },
	})
	pick.Observe(session.Game().World(), func(e events.Effect[Slot]) { fmt.Println("picked", e.Data) })
	network.Run(time.Second, session)
	session.Submit(pick.For(events.Broadcast, 2), pick.For(events.Broadcast, 9))
	network.Run(time.Second, session)
	// Output:
	// picked 2
	// invalid: true
}

// A player goes on from another machine.
func ExampleSession_Key() {
	network, ann, bo := meet()
	again := enter(network, newMeadow, netplay.Config{Key: bo.Key()})
	network.Run(time.Second, ann, again)
	fmt.Println(again.Status(), "as player", again.Player())
	// Output: playing as player 2
}

// A referee gives the result, and a spectator hears it too.
func ExampleSession_End() {
	network := nettest.New(nettest.Config{})
	referee := enter(network, newMeadow, netplay.Config{Role: netplay.Referee, Spectators: 1})
	player := enter(network, newMeadow, netplay.Config{})
	spectator := enter(network, newMeadow, netplay.Config{Role: netplay.Spectator})
	network.Run(time.Second, referee, player, spectator)

	referee.End("a draw")
	network.Run(time.Second, referee, player, spectator)
	fmt.Println(player.Status(), player.Result(), player.Confirmed().Hash() == spectator.Confirmed().Hash())
	// Output: over a draw true
}

func ExampleConfig_record() {
	network, recording := nettest.New(nettest.Config{}), new(bytes.Buffer)
	session := enter(network, newMeadow, netplay.Config{Record: recording})
	session.Submit(Chat.For(events.Broadcast, "hello"))
	network.Run(time.Second, session)
	if err := session.Close(); err != nil {
		log.Fatal(err)
	}

	playback, err := newMeadow().Replay(recording)
	if err != nil {
		log.Fatal(err)
	}
	for _, c := range playback.Commands() {
		if text, ok := Chat.Match(c); ok {
			fmt.Println("player", c.Sender(), "said", text)
		}
	}
	// Output: player 1 said hello
}

func ExampleRelayError() {
	network, _, _ := meet()
	session := enter(network, newMeadow, netplay.Config{Level: "desert"})
	network.Run(time.Second, session)
	if refusal := new(netplay.RelayError); errors.As(session.Err(), &refusal) {
		fmt.Println(refusal.Code)
		fmt.Println(refusal.Reason)
	}
	// Output:
	// mismatch
	// this game differs from the match's: the level is "desert" here and "" there
}

// A panic in a tick is the session's error, with its stack.
func ExampleSession_Err() {
	network := nettest.New(nettest.Config{})
	session := enter(network, func() *engine.Game {
		game := newMeadow()
		game.World().AddSystem("print", func(*ecs.World) { panic("out of ink") })
		return game
	}, netplay.Config{})
	network.Run(time.Second, session)

	if crash := new(engine.Crash); errors.As(session.Err(), &crash) {
		fmt.Println(session.Status(), crash.Message) // and log crash.Stack
	}
	// Output: failed out of ink
}
