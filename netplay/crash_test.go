package netplay_test

import (
	"bytes"
	"errors"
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
	assert.Mentions(r, p.Notice(), words...)
	assert.Mentions(r, crash.Stack, "_test.go")
	assert.Equal(r, p.Stats().Ahead, 0)
	return crash.Tick
}

func TestAListenerThatPanicsFailsEachSessionAndNoProgram(t *testing.T) {
	r := newRig(t)
	var recording bytes.Buffer
	referee := r.add(0, netplay.Config{Role: netplay.Referee, Record: &recording})
	ann, bo, cy := r.join(100*ms, netplay.Config{}), r.join(100*ms, netplay.Config{}), r.join(0, netplay.Config{Lockstep: true})
	cy.say(1)
	cy.Submit(shoot.For(cy.hero(), attack{})) // the listener takes the first of no victims
	cy.say(2)
	tick := r.wantCrashed(referee, "panicked", "index out of range")
	for _, p := range []*peer{ann, bo, cy} {
		assert.Equal(t, r.wantCrashed(p, "index out of range"), tick)
	}
	assert.Equal(t, cy.tally().Last[cy.Player()], 1)
	cy.wantDropped(t, netplay.ErrEnded) // the one that was not reached

	assert.NoError(t, referee.Close())
	playback, err := newWar().Replay(&recording)
	assert.NoError(t, err)
	for playback.Next() {
	}
	crash := new(engine.Crash)
	assert.Equal(t, errors.As(playback.Err(), &crash), true)
	assert.Equal(t, crash.Tick, tick)
}

func TestAPanicInAPredictedTickOrAnObserverFailsThatSession(t *testing.T) {
	r := newRig(t)
	ann, bo, cy := r.join(100*ms, netplay.Config{}), r.join(100*ms, netplay.Config{}), r.join(100*ms, netplay.Config{})
	say.Observe(bo.world(), func(events.Effect[remark]) { panic("no such glyph") })
	ann.say(1)
	r.wantCrashed(bo, "no such glyph")
	r.agree(ann, cy)

	ann.line.Stall(time.Minute)
	ann.Submit(shoot.For(ann.hero(), attack{}))
	tick := r.wantCrashed(ann, "index out of range")
	assert.Equal(t, tick > ann.Confirmed().World().Tick(), true)
	assert.Equal(t, ann.Game().Hash(), ann.Confirmed().Hash())
	ann.wantDropped(t, netplay.ErrEnded)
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
	for i, data := range []string{"\x00\x00\x00\x80", "\x00\x00\x00\x81\xf5"} {
		conn.Conn.Send(wire.Encode(&wire.Command{Sequence: int64(i + 1), Data: []byte(data)}))
	}
	ann.Submit(ask.For(events.Broadcast, nil))
	r.run(time.Second)
	assert.Equal(t, heard, []careless{{true}})
	ann.wantDropped(t, netplay.ErrInvalid)
	r.wantUnharmed(ann)
}
