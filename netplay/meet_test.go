package netplay_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/netplay/nettest"
)

type opener = func(func() *engine.Game, netplay.Config) (*netplay.Session, error)

// meet starts a peer that knows only the relay, and lets a second pass.
func (r *rig) meet(open opener, config netplay.Config) *peer {
	r.Helper()
	config.URLs = []string{nettest.Relay}
	p := r.start(open, 30*ms, config)
	r.run(time.Second)
	return p
}

func (p *peer) room() string {
	var members []string
	for _, m := range p.Room().Members {
		members = append(members, fmt.Sprint(m.Player, m.Name, map[bool]string{true: "+"}[m.Ready], map[bool]string{true: "!"}[m.Rematch]))
	}
	return strings.Join(members, " ")
}

func TestFriendsMeetByCodeAndStartOnceAllAreReady(t *testing.T) {
	r := newRig(t)
	ann := r.meet(netplay.Host, netplay.Config{Name: "Ann", Players: 2, ReadyCheck: true})
	code := ann.Code()
	ann.SetReady(true)
	bo := r.meet(netplay.Join, netplay.Config{Name: "Bo", Code: " " + strings.ToLower(code[:4]) + "–" + code[4:] + "\r\n"})
	cy := r.meet(netplay.Join, netplay.Config{Name: "Cy", Code: code})
	bo.line.Cut(0)
	bo.SetReady(true)
	r.run(time.Second)
	assert.Equal(t, []any{cy.room(), cy.Code(), cy.Status()}, []any{"1Ann+ 2Bo+ 3Cy", code, netplay.Waiting})
	assert.Equal(t, ann.Notice(), "Waiting until everyone is ready…")

	assert.NoError(t, ann.Close()) // the others need her no more
	cy.SetReady(true)
	r.agree(bo, cy)
	assert.Equal(t, bo.tally().Present, map[events.Player]bool{2: true, 3: true})
	r.agree(bo, r.meet(netplay.Join, netplay.Config{Code: code})) // a latecomer has no one to keep waiting
}

func TestACodeMakesNoMatchAndNoTwoAreAlike(t *testing.T) {
	r, seen := newRig(t), map[string]bool{}
	for range 2 {
		lost := r.meet(netplay.Join, netplay.Config{Code: "BCDF2346"})
		r.wantRefused(lost, "missing")
	}
	for range 50 {
		s, err := netplay.Host(newWar, netplay.Config{URLs: []string{nettest.Relay}, Transport: r.Line(quality(0))})
		assert.NoError(t, err)
		code, ok := netplay.ParseCode(s.Code())
		assert.Equal(t, ok && !seen[code], true)
		seen[code] = true
	}
}

func TestQuickMatchGroupsThoseWithTheSameGameAndNumber(t *testing.T) {
	r := newRig(t)
	quick := func(config netplay.Config) *peer { return r.meet(netplay.QuickMatch, config) }
	impatient := quick(netplay.Config{})
	assert.NoError(t, impatient.Close())
	ann := quick(netplay.Config{Name: "Ann"})
	ann.say(1)
	trio, desert := quick(netplay.Config{Name: "Di", Players: 3}), quick(netplay.Config{Level: "desert"})
	r.newGame = func() *engine.Game { return engine.New(engine.Config{Version: 2}, war) }
	updated := quick(netplay.Config{})
	r.newGame = newWar
	r.run(3 * time.Minute)
	assert.Equal(t, []any{ann.Status(), ann.Notice(), ann.Code()}, []any{netplay.Waiting, "Waiting for players: 1 of 2", ""})

	bo, cy, ed := quick(netplay.Config{}), quick(netplay.Config{}), quick(netplay.Config{Name: "Ed", Players: 3})
	fay := quick(netplay.Config{})
	r.agree(ann, bo)
	r.agree(cy, fay)
	assert.Equal(t, []any{bo.tally().Last[ann.Player()], len(cy.tally().Last), ann.Code() == bo.Code()}, []any{1, 0, true})
	assert.Equal(t, []any{trio.room(), ed.Status(), desert.Status(), updated.Status()}, []any{"1Di+ 2Ed+", netplay.Waiting, netplay.Waiting, netplay.Waiting})
	r.wantRefused(r.meet(netplay.Join, netplay.Config{Code: ann.Code()}), "full")
}

func TestAPlayerWhoseQuickMatchDoesNotComeLooksAgain(t *testing.T) {
	r := newRig(t)
	ann := r.meet(netplay.QuickMatch, netplay.Config{})
	ghost := r.start(netplay.QuickMatch, 0, netplay.Config{URLs: []string{nettest.Relay}})
	ghost.asleep = true // after its hello
	r.run(time.Second)
	assert.Equal(t, ann.Code() != "", true)
	bo := r.meet(netplay.QuickMatch, netplay.Config{})
	r.await(bo, netplay.Playing)
	r.agree(ann, bo)
}

func TestARematchBeginsAfreshOnceAllWantOne(t *testing.T) {
	r := newRig(t)
	var recording bytes.Buffer
	ann := r.meet(netplay.Host, netplay.Config{Name: "Ann", Seats: 3, Spectators: 1, ReadyCheck: true, Record: &recording})
	bo := r.meet(netplay.Join, netplay.Config{Name: "Bo", Code: ann.Code(), Lockstep: true})
	watcher := r.meet(netplay.Join, netplay.Config{Role: netplay.Spectator, Code: ann.Code()})
	ann.SetReady(true)
	bo.SetReady(true)
	for round := range 3 {
		code, epoch := ann.Code(), ann.Epoch()
		r.await(ann, netplay.Playing)
		ann.Submit(train.For(events.Broadcast, drill{Number: 5}))
		ann.SetRematch(true)
		watcher.SetRematch(true)
		r.agree(ann, bo, watcher)
		assert.Equal(t, []any{bo.tally().Last[ann.Player()], strings.Count(bo.room(), "!")}, []any{5, 1})

		if round == 1 {
			ann.line.Stall(time.Hour) // she does not hear of it
		}
		bo.SetRematch(true)
		r.run(time.Second)
		ann.line.Cut(0)
		ann.line.Stall(0)
		r.run(time.Second)
		r.agree(ann, bo, watcher)
		assert.Equal(t, []any{ann.Code(), ann.Epoch() != epoch, ann.Room().Seats, strings.Count(bo.room(), "!")}, []any{code, true, 3, 0})
		assert.Equal(t, bo.tally(), tally{Present: map[events.Player]bool{1: true, 2: true}, Last: map[events.Player]int{}})
	}
	assert.NoError(t, ann.Close())
	replay := newWar()
	playback, err := replay.Replay(&recording)
	assert.NoError(t, err)
	assert.NoError(t, playback.SeekTo(playback.Info().Ticks))
	assert.Equal(t, replay.Hash(), ann.Confirmed().Hash())
	ann.wantDropped(t)
}

func TestNoRematchEndsTheGameOfOneWhoIsAwayOrOfAReferee(t *testing.T) {
	r := newRig(t)
	ann, bo := r.join(0, netplay.Config{}), r.join(0, netplay.Config{})
	ann.say(1)
	r.run(time.Second)
	ann.line.Cut(30 * time.Second)
	bo.SetRematch(true)
	r.run(35 * time.Second)
	assert.Equal(t, []any{ann.Status(), ann.tally().Last[1]}, []any{netplay.Playing, 1})
	assert.NoError(t, ann.Close())
	r.run(time.Second)
	assert.Equal(t, []any{bo.Status(), bo.tally().Last[1]}, []any{netplay.Playing, 0})

	r = newRig(t)
	r.add(0, netplay.Config{Role: netplay.Referee})
	cy := r.join(0, netplay.Config{})
	cy.say(1)
	cy.SetRematch(true)
	r.run(time.Second)
	assert.Equal(t, cy.tally().Last[1], 1)
}

func TestASeatSurvivesARestartAndTwoWindowsAreTwoPlayers(t *testing.T) {
	r := newRig(t)
	ann := r.join(20*ms, netplay.Config{Seats: 3})
	log, laptop := ann.comings(false), r.Line(quality(20*ms))
	window := func() *peer { return r.join(0, netplay.Config{Transport: laptop}) }
	first, second := window(), window()
	assert.Equal(t, []events.Player{first.Player(), second.Player()}, []events.Player{2, 3})

	assert.NoError(t, first.Close())
	r.run(time.Second)
	assert.NoError(t, second.Close())
	r.run(time.Second)
	second, first = window(), window() // the latest to leave is the first to come back
	assert.Equal(t, []events.Player{first.Player(), second.Player()}, []events.Player{2, 3})

	second.asleep = true // the relay sees only silence
	r.run(2 * time.Second)
	assert.Equal(t, window().Player(), 3)
	second.asleep = false
	r.wantRefused(second, "replaced")
	assert.Equal(t, *log, []string{"{2  false}", "{3  false}", "2 left", "3 left", "{3  true}", "{2  true}", "3 left", "{3  true}"})

	assert.NoError(t, first.Close())
	r.join(0, netplay.Config{Transport: laptop, Name: "a guest"})
	assert.Equal(t, (*log)[len(*log)-1], "{2 a guest false}")
}

func TestAMachinesSecretDiffersForEachMatch(t *testing.T) {
	r, devices := newRig(t), map[string]bool{}
	spy := &helloSpy{Line: r.Line(quality(0)), devices: devices}
	for _, url := range []string{"ws://a/one", "ws://a/one?ticket=1", "ws://a/two", "ws://b/one"} {
		_, err := netplay.Join(warWith(func(*ecs.World) {}), netplay.Config{URLs: []string{url}, Transport: spy})
		assert.NoError(t, err)
	}
	assert.Equal(t, []any{len(devices), devices[spy.Machine()]}, []any{3, false})
}
