package netplay_test

import (
	"bytes"
	"errors"
	"log"
	"strings"
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/internal/net/wire"
	"github.com/tickwork/tickwork/netplay"
)

func (r *rig) wantCrashed(p *peer, words ...string) (tick int64) {
	r.Helper()
	r.await(p, netplay.Failed)
	crash := new(engine.Crash)
	assert.Equal(r, errors.As(p.Err(), &crash), true)
	assert.Mentions(r, p.Err(), words...)
	assert.Equal(r, p.Notice(), "Something went wrong in the game.")
	assert.Mentions(r, crash.Stack, "_test.go")
	assert.Equal(r, p.Stats().Ahead, 0)
	return crash.Tick
}

// jinx has a system panic once anyone has said 13.
func jinx(w *ecs.World) {
	w.AddSystem("jinx", func(w *ecs.World) {
		for _, last := range score.Get(w).Last {
			if last == 13 {
				panic("bad luck")
			}
		}
	})
}

func TestACommandWhoseListenerPanicsIsAbandonedByAllAlike(t *testing.T) {
	r := newRig(t)
	r.newGame = warWith(func(w *ecs.World) {
		shoot.On(w, events.Super, func(w *ecs.World, _ *events.Event[attack]) {
			events.Send(w, trained.To(events.Broadcast, badge{Serial: 7}))
		})
	})
	var recording, logged bytes.Buffer
	ann := r.join(100*ms, netplay.Config{Record: &recording, Log: log.New(&logged, "", 0)})
	bo, cy := r.join(100*ms, netplay.Config{}), r.join(0, netplay.Config{Lockstep: true})
	for _, p := range []*peer{bo, cy} {
		p.say(1)
		p.Submit(shoot.For(p.hero(), attack{})) // the listener takes the first of no victims
		p.say(2)
	}
	r.agree(ann, bo, cy, r.join(20*ms, netplay.Config{}))
	assert.Equal(t, ann.tally().Last, map[events.Player]int{2: 2, 3: 2})
	assert.Equal(t, unitOf(ann.world(), badge{Serial: 7}), ecs.None) // what it had queued is dropped
	for _, p := range []*peer{bo, cy} {
		crash := new(engine.Crash)
		assert.Equal(t, errors.As(p.dropped[0], &crash), true)
		assert.Mentions(t, crash.Stack, "game_test.go")
		p.wantDropped(t, netplay.ErrInvalid)
	}
	assert.Mentions(t, &logged, "shoot from player", "index out of range", "game_test.go")
	assert.Equal(t, strings.Count(logged.String(), "is abandoned"), 1)

	assert.NoError(t, ann.Close())
	game := r.newGame()
	playback, err := game.Replay(&recording)
	assert.NoError(t, err)
	assert.NoError(t, playback.SeekTo(playback.Info().Ticks))
	assert.Equal(t, game.Hash(), ann.Confirmed().Hash())
	assert.Mentions(t, playback.Recovered(), "index out of range")

	// Outside a match it is the game's own fault, and a test must see it.
	assert.Panics(t, "index out of range", func() { game.Step(shoot.For(unitOf(game.World(), badge{Player: 2}), attack{}).From(2)) })
}

func TestASystemThatPanicsFailsEachSessionAndNoProgram(t *testing.T) {
	r := newRig(t)
	r.newGame = warWith(jinx)
	var recording bytes.Buffer
	referee := r.add(0, netplay.Config{Role: netplay.Referee, Record: &recording})
	ann, bo, cy := r.join(100*ms, netplay.Config{}), r.join(100*ms, netplay.Config{}), r.join(0, netplay.Config{Lockstep: true})
	cy.say(13)
	tick := r.wantCrashed(referee, "panicked", "bad luck")
	for _, p := range []*peer{ann, bo, cy} {
		assert.Equal(t, r.wantCrashed(p, "bad luck"), tick)
	}
	cy.wantDropped(t)

	assert.NoError(t, referee.Close())
	playback, err := r.newGame().Replay(&recording)
	assert.NoError(t, err)
	for playback.Next() {
	}
	crash := new(engine.Crash)
	assert.Equal(t, errors.As(playback.Err(), &crash), true)
	assert.Equal(t, crash.Tick, tick)
}

func TestAPanicInAnObserverFailsOnlyThatSession(t *testing.T) {
	r := newRig(t)
	ann, bo := r.join(100*ms, netplay.Config{}), r.join(100*ms, netplay.Config{})
	say.Observe(bo.world(), func(events.Effect[remark]) { panic("no such glyph") })
	ann.say(1)
	r.wantCrashed(bo, "no such glyph")
	r.agree(ann)
}

func TestAPanicThatWasOnlyPredictedIsTakenBack(t *testing.T) {
	r := newRig(t)
	r.newGame = warWith(func(w *ecs.World) {
		jinx(w)
		ban(w)
	})
	near, far := rivals(r)
	near.say(1)
	far.say(13)
	r.agree(near, far)
	far.wantDropped(t, netplay.ErrRefused)
	assert.Equal(t, far.Stats().Ahead > 0, true)
}

func TestACrashFreesTheMatchsNameButNoOnesWordAloneEndsIt(t *testing.T) {
	r := newRig(t)
	r.newGame = warWith(jinx)
	conn := &tamperer{line: r.Line(quality(0))}
	ann, liar := r.join(40*ms, netplay.Config{Spectators: 1}), r.join(0, netplay.Config{Transport: conn})
	watcher := r.join(40*ms, netplay.Config{Role: netplay.Spectator})
	ann.say(1)
	r.run(time.Second)
	ann.line.Cut(20 * time.Second)
	r.run(15 * time.Second)
	conn.Conn.Send(wire.Encode(&wire.Crash{Tick: liar.Confirmed().World().Tick()}))
	assert.NoError(t, liar.Close())
	r.run(10 * time.Second)
	r.agree(ann, watcher)

	ann.say(13)
	r.wantCrashed(ann, "bad luck")
	r.run(200 * ms)
	assert.Equal(t, r.join(40*ms, netplay.Config{}).tally().Last, map[events.Player]int{})
}

type careless []bool

func (c *careless) Validate() error {
	if !(*c)[0] {
		return errors.New("the first is false")
	}
	return nil
}

func TestAPayloadWhoseValidatePanicsIsInvalid(t *testing.T) {
	ask := events.New[careless]("ask")
	r := newRig(t)
	r.newGame = func() *engine.Game {
		return engine.New(engine.Config{}, war, func(w *ecs.World) { netplay.AllowBroadcasts(w, ask) })
	}
	conn := &tamperer{line: r.Line(quality(0))}
	r.join(0, netplay.Config{Transport: conn})
	ann := r.join(60*ms, netplay.Config{})
	var heard []careless
	ask.Observe(ann.world(), func(e events.Effect[careless]) { heard = append(heard, e.Data) })
	for i, data := range []string{"\x00\x00\x00\x00\x80", "\x00\x00\x00\x00\x81\xf5"} {
		conn.Conn.Send(wire.Encode(&wire.Command{Sequence: int64(i + 1), Data: []byte(data)}))
	}
	ann.Submit(ask.For(events.Broadcast, nil))
	r.run(time.Second)
	assert.Equal(t, heard, []careless{{true}})
	ann.wantDropped(t, netplay.ErrInvalid)
	r.wantUnharmed(ann)
}
