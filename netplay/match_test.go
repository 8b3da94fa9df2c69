package netplay_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/internal/net/wire"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/netplay/nettest"
	"github.com/tickwork/tickwork/systems"
)

func (r *rig) wantRefused(p *peer, code string, words ...string) {
	r.Helper()
	r.await(p, netplay.Failed)
	refusal := new(netplay.RelayError)
	if !errors.As(p.Err(), &refusal) || refusal.Code != code {
		r.Fatalf("got %v, want a refusal with the code %s", p.Err(), code)
	}
	assert.Mentions(r, p.Err(), words...)
	if notice := p.Notice(); strings.ContainsAny(notice, ":/") || !strings.HasSuffix(notice, ".") {
		r.Fatalf("%q is no plain sentence", notice)
	}
}

// comings notes who joins and leaves, and with the tick if it is set.
func (p *peer) comings(withTick bool) *[]string {
	var log []string
	note := func(tick int64, text string) {
		if withTick {
			text = fmt.Sprint(tick, " ", text)
		}
		log = append(log, text)
	}
	w := p.Confirmed().World()
	netplay.Joined.Observe(w, func(e events.Effect[netplay.Arrival]) { note(e.Tick, fmt.Sprint(e.Data)) })
	netplay.Left.Observe(w, func(e events.Effect[netplay.Departure]) { note(e.Tick, fmt.Sprint(e.Data.Player, " left")) })
	return &log
}

func TestAMatchWaitsForItsPlayersAndHasTheFirstOnesState(t *testing.T) {
	r, seed := newRig(t), uint64(0)
	r.newGame = func() *engine.Game {
		seed++
		return engine.New(engine.Config{Seed: seed}, war)
	}
	ann := r.add(30*ms, netplay.Config{Name: "Ann", Players: 2, Spectators: 1})
	assert.Equal(t, ann.Notice(), "Connecting…")
	first, log := ann.Confirmed().Hash(), ann.comings(true)
	ann.say(1)
	watcher := r.add(30*ms, netplay.Config{Role: netplay.Spectator})
	r.run(20 * time.Second)
	assert.Equal(t, ann.Notice(), "Waiting for players: 1 of 2")
	assert.Equal(t, [...]engine.Hash{ann.Game().Hash(), watcher.Game().Hash()}, [...]engine.Hash{first, first})

	bo := r.add(200*ms, netplay.Config{Name: "Bo", Players: 5})
	boLog := bo.comings(true)
	watcher.say(1)
	r.await(bo, netplay.Playing)
	r.agree(ann, bo, watcher)
	assert.Equal(t, *log, []string{"1 {1 Ann false}", "1 {2 Bo false}"})
	assert.Equal(t, *boLog, *log)
	assert.Equal(t, bo.tally().Last, map[events.Player]int{1: 1})
	watcher.wantDropped(t, netplay.ErrRefused)
}

func TestGamesThatDifferAreRefusedWithWhatDiffers(t *testing.T) {
	nap := func(d time.Duration, again bool) func(*ecs.World) {
		def := script.New("nap", func(s *script.Steps[int]) {
			s.Sleep(d)
			if again {
				s.Sleep(d)
			}
		})
		return func(w *ecs.World) { w.Use(def) }
	}
	hp, idle := ecs.NewComponent[struct{ Now int32 }]("hp"), func(*ecs.World) {}
	useHP, addIdle, once := func(w *ecs.World) { w.Use(hp) }, func(w *ecs.World) { w.AddSystem("idle", idle) }, nap(time.Second, false)
	game := func(config engine.Config, plugins ...func(*ecs.World)) func() *engine.Game {
		return func() *engine.Game { return engine.New(config, plugins...) }
	}
	r, same := newRig(t), engine.Config{}
	r.newGame = game(same, war, useHP, addIdle, once)
	ann := r.join(0, netplay.Config{Level: "forest"})
	r.wantRefused(r.add(0, netplay.Config{Level: "desert"}), "mismatch", `the level is "desert" here and "forest" there`)
	for want, newGame := range map[string]func() *engine.Game{
		`the rate is "30" here and "60" there`:  game(engine.Config{Rate: 30}, war, useHP, addIdle, once),
		`the version is "2" here and "0" there`: game(engine.Config{Version: 2}, war, useHP, addIdle, once),
		"this game lacks component hp":          game(same, war, addIdle, once),
		"this game lacks system idle":           game(same, war, useHP, once),
		`system idle is "after the timers"`:     game(same, addIdle, war, useHP, once),
		"the steps of script nap":               game(same, war, useHP, addIdle, nap(time.Second, true)),
		"the match lacks command retire":        game(same, war, useHP, addIdle, once, func(w *ecs.World) { netplay.AllowOrders(w, retire) }),
		`component hp is "{Now:int8}" here and "{Now:int32}" there`: game(same, war, addIdle, once, func(w *ecs.World) {
			w.Use(ecs.NewComponent[struct{ Now int8 }]("hp"))
		}),
	} {
		r.newGame = newGame
		r.wantRefused(r.add(0, netplay.Config{Level: "forest"}), "mismatch", want)
	}
	r.newGame = game(same, once, useHP, war, addIdle) // the order of declaring does not matter
	r.agree(ann, r.join(0, netplay.Config{Level: "forest"}))
}

func TestOnlyItsHolderResumesASeat(t *testing.T) {
	r := newRig(t)
	ann := r.join(20*ms, netplay.Config{Name: "Ann", Seats: 2})
	log := ann.comings(false)
	bo := r.join(20*ms, netplay.Config{Name: "Bo"})
	bo.say(1)
	r.run(time.Second)
	bo.asleep = true // the page is closed
	r.run(15 * time.Second)
	r.wantRefused(r.add(20*ms, netplay.Config{Name: "Bo"}), "full", "all 2 seats")

	reloaded := r.join(20*ms, netplay.Config{Key: bo.Key()})
	assert.Equal(t, reloaded.Player(), 2)
	reloaded.say(2)
	r.run(time.Second)
	secondTab := r.join(20*ms, netplay.Config{Key: bo.Key()})
	r.wantRefused(reloaded, "replaced")
	secondTab.say(3)
	r.run(time.Second)
	assert.NoError(t, secondTab.Close())
	r.run(time.Second)
	cy := r.join(20*ms, netplay.Config{Name: "Cy"})
	bo.asleep = false
	r.wantRefused(bo, "replaced", "seat")
	r.agree(ann, cy)
	assert.Equal(t, *log, []string{"{2 Bo false}", "2 left", "{2 Bo true}", "2 left", "{2 Cy false}"})
	assert.Equal(t, ann.tally().Last[2], 3)
}

func TestALonePlayerWhoReloadsGetsTheGameBackUntilItIsForgotten(t *testing.T) {
	r := newRig(t)
	ann := r.join(20*ms, netplay.Config{})
	ann.say(7)
	r.run(20 * time.Second)
	ann.asleep = true
	again := r.add(20*ms, netplay.Config{Key: ann.Key()})
	heard := 0
	say.Observe(again.world(), func(events.Effect[remark]) { heard++ })
	r.await(again, netplay.Playing)
	assert.Equal(t, [...]int{again.tally().Last[1], heard}, [...]int{7, 0})

	again.asleep = true
	r.run(3 * time.Minute)
	again.asleep = false
	r.wantRefused(again, "gone", "no longer has the match")
	assert.Equal(t, r.join(20*ms, netplay.Config{Key: ann.Key()}).tally().Last[1], 0)
}

func TestAPeerWhoIsBackInTimeRunsEveryTickAndSendsWhatItKept(t *testing.T) {
	r := newRig(t)
	ann, bo := r.join(20*ms, netplay.Config{}), r.join(80*ms, netplay.Config{})
	heard := 0
	say.Observe(bo.Confirmed().World(), func(events.Effect[remark]) { heard++ })
	bo.say(1)
	r.run(50 * ms) // it arrives, and the confirmation is lost
	bo.line.Cut(28 * time.Second)
	for n := range 2000 {
		bo.say(n + 2) // more than may be sent at once
	}
	for n := range 25 {
		ann.say(n + 1)
		r.run(time.Second)
		assert.Equal(t, bo.Status(), netplay.Reconnecting)
	}
	r.run(15 * time.Second)
	r.agree(ann, bo)
	assert.Equal(t, [...]int{heard, bo.tally().Last[2], bo.tally().Disordered}, [...]int{2001 + 25, 2001, 0})
	bo.wantDropped(t)
}

func TestAPeerGivesUpWhenItsSeatIsNoLongerHeldAndSaysWhatItKept(t *testing.T) {
	r := newRig(t)
	ann := r.join(20*ms, netplay.Config{})
	ann.line.Cut(time.Hour)
	ann.say(1)
	r.run(59 * time.Second)
	assert.NoError(t, ann.Err())
	r.run(2 * time.Second)
	assert.Mentions(t, ann.Err(), "1m0s", nettest.URL, "cut")
	assert.Equal(t, ann.Notice(), "The connection to the match was lost.")
	ann.say(2)
	r.frame()
	ann.wantDropped(t, netplay.ErrEnded, netplay.ErrEnded)
}

func TestAProgramThatSleptForLongLoadsTheStateAndPlaysOn(t *testing.T) {
	r := newRig(t)
	ann, bo := r.join(20*ms, netplay.Config{}), r.join(80*ms, netplay.Config{})
	bo.say(1)
	r.frame()
	bo.asleep = true // as in a hidden tab
	r.run(7 * time.Minute)
	bo.asleep = false
	bo.Advance(7 * time.Minute)
	bo.say(2)
	r.await(bo, netplay.Loading)
	r.await(bo, netplay.Playing)
	r.agree(ann, bo)
	assert.Equal(t, [...]int{bo.tally().Last[2], bo.tally().Disordered}, [...]int{2, 0})
	assert.NoError(t, bo.Close())
	bo.wantDropped(t)
}

// byHost sends each URL's connections over the line for its host.
type byHost map[string]*nettest.Line

func (lines byHost) Dial(url string) netplay.Conn { return lines[strings.Split(url, "/")[2]].Dial(url) }

func TestASessionTurnsToTheNextRelayThatAnswers(t *testing.T) {
	r := newRig(t)
	lines := byHost{"a": r.Line(quality(20 * ms)), "b": r.Line(quality(90 * ms)), "relay.test": r.Line(quality(0))}
	lines["relay.test"].Cut(time.Hour)
	ann := r.join(0, netplay.Config{URLs: []string{"ws://a/match", "ws://b/match"}, Transport: lines})
	lines["a"].Stall(time.Hour)
	ann.say(1)
	r.run(4 * time.Second)
	assert.Equal(t, ann.tally().Last[1], 1)
	lines["a"].Stall(0)
	lines["b"].Cut(time.Hour)
	ann.say(2)
	r.run(300 * ms)
	assert.Equal(t, [...]int{ann.tally().Last[1], ann.tally().Disordered, ann.Stats().Reconnections}, [...]int{2, 0, 2})
}

func (p *peer) corrupt(victim events.Player) ecs.Entity {
	w := p.Confirmed().World()
	hero := unitOf(w, badge{Player: victim})
	*velocity.Get(w, hero) = geom.V(0, 0.25)
	return hero
}

func TestADesyncIsReportedAndTheOddPeerPlaysOn(t *testing.T) {
	for name, c := range map[string]struct {
		roles      []netplay.Role
		lockstep   bool
		corrupted  []int
		odd        []int
		speedAfter float64
	}{
		"a majority outvotes the longest-seated":    {roles: make([]netplay.Role, 3), corrupted: []int{0}, odd: []int{0}},
		"in lockstep too":                           {roles: make([]netplay.Role, 3), lockstep: true, corrupted: []int{2}, odd: []int{2}},
		"on a tie the longest-seated wins":          {roles: make([]netplay.Role, 2), corrupted: []int{0}, odd: []int{1}, speedAfter: 0.25},
		"spectators have no say":                    {roles: []netplay.Role{netplay.Player, netplay.Spectator, netplay.Spectator}, corrupted: []int{1, 2}, odd: []int{1, 2}},
		"a referee outweighs all who agree wrongly": {roles: []netplay.Role{netplay.Referee, netplay.Player, netplay.Player}, corrupted: []int{1, 2}, odd: []int{1, 2}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			for i, role := range c.roles {
				r.add(time.Duration(i)*60*ms, netplay.Config{Role: role, Lockstep: c.lockstep, Spectators: 2})
			}
			r.run(3500 * ms)
			var hero ecs.Entity
			tick := r.peers[c.corrupted[0]].Confirmed().World().Tick()
			for _, i := range c.corrupted {
				hero = r.peers[i].corrupt(1)
			}
			r.run(2 * time.Second)
			r.agree(r.peers...)
			for _, i := range c.odd {
				p := r.peers[i]
				assert.Equal(t, len(p.desyncs), 1)
				d := p.desyncs[0]
				assert.Equal(t, [...]int64{d.LastGood, d.Tick}, [...]int64{tick / 60 * 60, tick/60*60 + 60})
				assert.Mentions(t, d, fmt.Sprint("entity ", hero), "component/velocity, field Y", "0.25")
				p.desyncs = nil
			}
			for _, p := range r.peers {
				assert.Equal(t, p.desyncs, nil)
				assert.Equal(t, velocity.Get(p.Confirmed().World(), hero).Y, c.speedAfter)
			}
		})
	}
}

func TestAGameThatKeepsFallingOutOfStepIsDropped(t *testing.T) {
	r := newRig(t)
	ann, bo := r.join(0, netplay.Config{}), r.join(0, netplay.Config{})
	for range 20 {
		bo.corrupt(1)
		r.run(time.Second)
	}
	r.wantRefused(bo, "dishonest", "enginetest.Sync")
	r.agree(ann)
}

func TestTheRefereeEndsTheMatchAtOneTickForAll(t *testing.T) {
	r := newRig(t)
	referee := r.add(0, netplay.Config{Role: netplay.Referee})
	ann, bo := r.join(200*ms, netplay.Config{}), r.join(40*ms, netplay.Config{})
	r.wantRefused(r.add(0, netplay.Config{Role: netplay.Referee}), "full", "has a referee")
	assert.Panics(t, "only a referee", func() { ann.End("I won") })
	bo.line.Cut(5 * time.Second)
	ann.say(1)
	referee.line.Cut(0)
	referee.End("a draw")
	r.run(10 * time.Second)
	for _, p := range []*peer{referee, ann, bo} {
		assert.Equal(t, p.Notice(), "The match is over: a draw")
		assert.Equal(t, p.Game().Hash(), referee.Confirmed().Hash())
	}
	ann.wantDropped(t, netplay.ErrEnded)
}

func TestAnIdlePlayerUsesUnderTwoKilobytesASecond(t *testing.T) {
	r := newRig(t)
	meter := &tamperer{line: r.Line(quality(50 * ms))}
	r.join(0, netplay.Config{Transport: meter})
	r.run(time.Second)
	meter.bytes, meter.messages = 0, 0
	r.run(10 * time.Second)
	const headers = 6 + 52 // of WebSocket, TCP and IP, with each message in a packet of its own
	total := (meter.bytes + headers*meter.messages) / 10
	t.Logf("%d bytes a second in %d messages, and %d with their headers", meter.bytes/10, meter.messages/10, total)
	assert.Equal(t, total > 0 && total < 2000, true)
}

func TestJoinRefusesWhatCannotWork(t *testing.T) {
	urls, one := []string{"ws://127.0.0.1:1/match"}, newWar()
	for want, config := range map[string]netplay.Config{
		"no URL":               {},
		"ws://HOST:PORT/NAME":  {URLs: []string{"localhost:8900/match?ticket=secret"}},
		`"ws://localhost:1" i`: {URLs: []string{"ws://localhost:1"}},
		"on one line":          {URLs: urls, Name: "a\nb"},
		"3 players with 2":     {URLs: urls, Players: 3, Seats: 2},
		"or Lockstep":          {URLs: urls, Prediction: -1},
		"negative":             {URLs: urls, Patience: -1},
		"65 spectators":        {URLs: urls, Spectators: 65},
		"is not a code":        {URLs: urls, Code: "BCDF-234O"},
		"a key":                {URLs: urls, Key: strings.Repeat("k", 200)},
	} {
		_, err := netplay.Join(newWar, config)
		assert.Mentions(t, err, want)
		assert.Equal(t, strings.Contains(err.Error(), "secret"), false)
	}
	for want, newGame := range map[string]func() *engine.Game{
		"AllowOrders":    func() *engine.Game { return engine.New(engine.Config{}) },
		"at most 1000":   func() *engine.Game { return engine.New(engine.Config{Rate: 2000}, war) },
		"one game twice": func() *engine.Game { return one },
	} {
		_, err := netplay.Join(newGame, netplay.Config{URLs: urls})
		assert.Mentions(t, err, want)
	}
}

func TestNoMajorityOverrulesARefereeWhoIsAway(t *testing.T) {
	r := newRig(t)
	referee := r.add(0, netplay.Config{Role: netplay.Referee})
	ann := r.join(20*ms, netplay.Config{})
	referee.line.Cut(25 * time.Second)
	hero := ann.corrupt(1)
	r.run(15 * time.Second)
	bo := r.join(20*ms, netplay.Config{})
	assert.Equal(t, *velocity.Get(bo.world(), hero), geom.Vec{})
	r.run(12 * time.Second)
	r.agree(referee, ann, bo)
	assert.Equal(t, [...]int{len(referee.desyncs), len(ann.desyncs), len(bo.desyncs)}, [...]int{0, 1, 0})
}

func TestAMatchWhoseMakerGivesNoStateEndsAndFreesItsName(t *testing.T) {
	r := newRig(t)
	mute := &tamperer{line: r.Line(quality(0)), edit: func(m wire.Message) bool {
		_, isOffer := m.(*wire.Offer)
		return !isOffer
	}}
	r.add(0, netplay.Config{Transport: mute})
	r.wantRefused(r.add(20*ms, netplay.Config{}), "gone", "did not give its state")
	r.agree(r.join(20*ms, netplay.Config{}))
}

func TestAMakerWhoIsCutOffAtTheStartStillMakesTheMatch(t *testing.T) {
	for frames := range 12 {
		r := newRig(t)
		ann, bo := r.add(30*ms, netplay.Config{Players: 2}), r.add(30*ms, netplay.Config{Players: 2})
		r.run(time.Duration(frames) * nettest.DefaultFrame)
		ann.line.Cut(time.Second)
		r.await(ann, netplay.Playing)
		r.await(bo, netplay.Playing)
	}
}

func TestAnObserverMaySubmitAndClose(t *testing.T) {
	r := newRig(t)
	near, far := rivals(r)
	trained.Observe(far.world(), func(e events.Effect[badge]) {
		if e.Data.Player == near.Player() { // heard during a correction, with the handle that far's own unit had
			far.shoot(2, far.hero(), unitOf(far.world(), e.Data))
		}
	})
	shot.Observe(far.Confirmed().World(), func(events.Effect[int]) { assert.NoError(t, far.Close()) })
	near.Submit(train.For(events.Broadcast, drill{Number: 1}))
	far.Submit(train.For(events.Broadcast, drill{Number: 1}))
	r.await(far, netplay.Over)
	r.agree(near)
	assert.Equal(t, [...]int{near.tally().Last[2], near.tally().Misled, len(near.tally().Present)}, [...]int{2, 0, 1})
	far.wantDropped(t)
}

func TestAStateThatCannotBeSavedFailsWithTheCause(t *testing.T) {
	r := newRig(t)
	r.newGame = warWith(func(w *ecs.World) { systems.AfterFunc(w, time.Hour, func() {}) })
	ann := r.add(0, netplay.Config{})
	r.await(ann, netplay.Failed)
	assert.Equal(t, errors.Is(ann.Err(), engine.ErrClosure), true)
}

func TestAnyStatusFateOrRoleCanBePrinted(t *testing.T) {
	names := []string{netplay.Status(-1).String(), (netplay.Failed + 1).String(), netplay.Fate(3).String(), netplay.Role(3).String(), netplay.Referee.String()}
	assert.Equal(t, names, []string{"unknown", "unknown", "unknown", "unknown", "referee"})
}
