package netplay_test

import (
	"cmp"
	"errors"
	"io"
	"log"
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/netplay/nettest"
	"github.com/tickwork/tickwork/systems"
)

// The tests play a small war. Each player has a hero, and trains units that last
// two seconds. A unit's Badge is the same in every timeline, unlike its handle,
// so an order says which unit its player saw.

type badge struct {
	Player events.Player
	Serial int // zero for a hero
}

type drill struct {
	Number int
	Slow   bool // a timer spawns the unit
}

type attack struct {
	Number        int
	Victims       []ecs.Entity
	Attacker, Saw badge
}

type remark struct {
	Number int
	Text   string
}

func (r *remark) Validate() error {
	if r.Text == "rude" {
		return errors.New("mind your language")
	}
	return nil
}

type tally struct {
	Present    map[events.Player]bool
	Last       map[events.Player]int // the number of each player's last command
	Disordered int
	Misled     int // orders that reached another unit than the player saw
}

var (
	badges   = ecs.NewComponent[badge]("badge")
	velocity = ecs.NewComponent[geom.Vec]("velocity")
	score    = ecs.NewResource[tally]("score")
	units    = ecs.NewQuery1(badges)
	movers   = ecs.NewQuery2(systems.Position, velocity)

	steer   = events.New[geom.Vec]("steer")
	shoot   = events.New[attack]("shoot")
	train   = events.New[drill]("train")
	say     = events.New[remark]("say")
	trained = events.New[badge]("trained")
	shot    = events.New[int]("shot")
	retire  = events.New[ecs.Tag]("retire")
)

func war(w *ecs.World) {
	systems.Space(w)
	netplay.AllowOrders(w, steer, shoot)
	netplay.AllowBroadcasts(w, train, say)
	w.Use(badges, velocity, score, trained, shot, retire)
	*score.Get(w) = tally{Present: map[events.Player]bool{}, Last: map[events.Player]int{}}

	count := func(w *ecs.World, number int) {
		t, sender := score.Get(w), events.Sender(w)
		if number != 0 && number <= t.Last[sender] {
			t.Disordered++
		}
		t.Last[sender] = max(number, t.Last[sender])
	}
	netplay.Joined.On(w, events.Default, func(w *ecs.World, e *events.Event[netplay.Arrival]) {
		score.Get(w).Present[e.Data.Player] = true
		if unitOf(w, badge{Player: e.Data.Player}) == ecs.None {
			spawn(w, badge{Player: e.Data.Player})
		}
	})
	netplay.Left.On(w, events.Default, func(w *ecs.World, e *events.Event[netplay.Departure]) {
		delete(score.Get(w).Present, e.Data.Player)
	})
	steer.On(w, events.Default, func(w *ecs.World, e *events.Event[geom.Vec]) { *velocity.Get(w, e.Target) = e.Data })
	say.On(w, events.Default, func(w *ecs.World, e *events.Event[remark]) { count(w, e.Data.Number) })
	train.On(w, events.Default, func(w *ecs.World, e *events.Event[drill]) {
		count(w, e.Data.Number)
		done := trained.To(events.Broadcast, badge{events.Sender(w), e.Data.Number})
		if e.Data.Slow {
			systems.After(w, 50*time.Millisecond, done)
		} else {
			events.Send(w, done)
		}
	})
	trained.On(w, events.Default, func(w *ecs.World, e *events.Event[badge]) {
		systems.After(w, 2*time.Second, retire.To(spawn(w, e.Data), ecs.Tag{}))
	})
	retire.On(w, events.Default, func(w *ecs.World, e *events.Event[ecs.Tag]) { w.Despawn(e.Target) })
	shoot.On(w, events.Default, func(w *ecs.World, e *events.Event[attack]) {
		count(w, e.Data.Number)
		victim := badges.Get(w, e.Data.Victims[0])
		if *badges.Get(w, e.Target) != e.Data.Attacker || victim != nil && *victim != e.Data.Saw {
			score.Get(w).Misled++
		}
		events.Send(w, shot.To(e.Target, 100*e.Data.Number+int(events.Sender(w))))
	})
	w.AddSystem("move", func(w *ecs.World) {
		movers.Each(w, func(e ecs.Entity, at *systems.Location, v *geom.Vec) {
			systems.MoveTo(w, e, at.Point().Add(v.Scale(w.Delta())))
		})
	})
}

func spawn(w *ecs.World, b badge) ecs.Entity {
	return w.Spawn(badges.With(b), netplay.Owner.With(b.Player), velocity.With(geom.Vec{}), systems.Position.With(systems.At(geom.Vec{})))
}

func unitOf(w *ecs.World, b badge) ecs.Entity {
	for e := range units.Entities(w) {
		if *badges.Get(w, e) == b {
			return e
		}
	}
	return ecs.None
}

func newWar() *engine.Game { return engine.New(engine.Config{}, war) }

// A rig is a match on a simulated network.
type rig struct {
	testing.TB
	*nettest.Network
	newGame func() *engine.Game
	peers   []*peer
}

type peer struct {
	*netplay.Session
	line    *nettest.Line
	asleep  bool
	dropped []error
	desyncs []netplay.Desync
}

func newRig(t testing.TB) *rig {
	return &rig{TB: t, Network: nettest.New(nettest.Config{Seed: 1}), newGame: newWar}
}

const ms = time.Millisecond

// add starts a peer, and lets no time pass.
func (r *rig) add(roundTrip time.Duration, config netplay.Config) *peer {
	r.Helper()
	config.URLs = append(config.URLs, nettest.URL)
	return r.start(netplay.Join, roundTrip, config)
}

func (r *rig) start(open opener, roundTrip time.Duration, config netplay.Config) *peer {
	r.Helper()
	p := &peer{line: r.Line(nettest.Quality{RoundTrip: roundTrip, Jitter: roundTrip / 5})}
	if config.Transport == nil {
		config.Transport = p.line
	}
	if config.OnDropped == nil {
		config.OnDropped = func(_ events.Command, why error) { p.dropped = append(p.dropped, why) }
	}
	config.Log = cmp.Or(config.Log, log.New(io.Discard, "", 0))
	config.OnDesync = func(d netplay.Desync) { p.desyncs = append(p.desyncs, d) }
	var err error
	p.Session, err = open(r.newGame, config)
	assert.NoError(r, err)
	r.peers = append(r.peers, p)
	return p
}

// join adds a peer, and waits until it plays.
func (r *rig) join(roundTrip time.Duration, config netplay.Config) *peer {
	r.Helper()
	p := r.add(roundTrip, config)
	r.await(p, netplay.Playing)
	r.run(time.Second + roundTrip)
	return p
}

func (r *rig) run(d time.Duration) {
	var awake []*netplay.Session
	for _, p := range r.peers {
		if !p.asleep {
			awake = append(awake, p.Session)
		}
	}
	r.Run(d, awake...)
}

func (r *rig) frame() { r.run(1) }

func (r *rig) await(p *peer, status netplay.Status) {
	r.Helper()
	for end := r.Now() + time.Minute; p.Status() != status; r.frame() {
		if r.Now() > end || p.Status() == netplay.Failed {
			r.Fatalf("the peer is %v and not %v: %v", p.Status(), status, p.Err())
		}
	}
}

// agree plays on, and checks that the peers have one hash at one tick.
func (r *rig) agree(peers ...*peer) {
	r.Helper()
	r.run(time.Second)
	hashes := make([]map[int64]engine.Hash, len(peers))
	for range 90 {
		r.frame()
		for i, p := range peers {
			if hashes[i] == nil {
				hashes[i] = map[int64]engine.Hash{}
			}
			hashes[i][p.Confirmed().World().Tick()] = p.Confirmed().Hash()
		}
	}
	for i, p := range peers {
		assert.Equal(r, p.Status(), netplay.Playing)
		assert.Equal(r, p.Stats().Desyncs, len(p.desyncs))
		assert.Equal(r, *score.Get(p.Confirmed().World()), *score.Get(peers[0].Confirmed().World()))
		assert.Equal(r, *score.Get(p.Game().World()), *score.Get(peers[0].Confirmed().World()))
		for tick, hash := range hashes[i] {
			if other, ok := hashes[0][tick]; ok && other != hash {
				r.Fatalf("peer %d has the hash %v at tick %d, and the first has %v", i, hash, tick, other)
			}
		}
	}
}

func (p *peer) world() *ecs.World { return p.Game().World() }

func (p *peer) hero() ecs.Entity { return unitOf(p.world(), badge{Player: p.Player()}) }

func (p *peer) tally() tally { return *score.Get(p.Confirmed().World()) }

func (p *peer) say(number int) { p.Submit(say.For(events.Broadcast, remark{Number: number})) }

// shoot gives an order about two units as the player sees them now.
func (p *peer) shoot(number int, attacker, victim ecs.Entity) {
	w := p.world()
	p.Submit(shoot.For(attacker, attack{number, []ecs.Entity{victim}, *badges.Get(w, attacker), *badges.Get(w, victim)}))
}

// quality is a line with no jitter.
func quality(roundTrip time.Duration) nettest.Quality { return nettest.Quality{RoundTrip: roundTrip} }
