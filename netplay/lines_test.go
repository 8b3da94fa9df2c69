package netplay_test

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/internal/net/wire"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/netplay/nettest"
	"github.com/tickwork/tickwork/systems"
)

const megabit = 1_000_000

var (
	cargo = ecs.NewResource[[]byte]("cargo")
	load  = events.New[int]("load")
)

// freight lets a player give the state any size. Its checksum is quick, but its
// bytes cannot be compressed.
func freight(size int) func(w *ecs.World) {
	fill := func(w *ecs.World, size int) {
		*cargo.Get(w) = make([]byte, size)
		_, _ = rand.NewChaCha8([32]byte{}).Read(*cargo.Get(w))
	}
	return func(w *ecs.World) {
		w.Use(cargo)
		fill(w, size)
		netplay.AllowBroadcasts(w, load)
		load.On(w, events.Default, func(w *ecs.World, e *events.Event[int]) { fill(w, e.Data) })
	}
}

// confirmTime sends a command, and returns how long it takes to be confirmed.
func (r *rig) confirmTime(p *peer, each func()) time.Duration {
	began, number := r.Now(), p.tally().Last[p.Player()]+1
	for p.say(number); p.tally().Last[p.Player()] != number; r.frame() {
		assert.NoError(r, p.Err())
		each()
	}
	return r.Now() - began
}

// The sender is in lockstep, so that a command shows only when it is confirmed.
func TestAStateFillsTheLineAndHoldsNoCommandUp(t *testing.T) {
	for _, c := range []struct {
		size, rate        int
		roundTrip, jitter time.Duration
	}{
		{10_000_000, 4 * megabit, 100 * ms, 10 * ms},
		{3_000_000, 4 * megabit, 60 * ms, 0},
		{1_000_000, megabit, 100 * ms, 20 * ms},
		{3_000_000, 10 * megabit, 250 * ms, 50 * ms},
		{200_000, megabit / 8, 300 * ms, 0},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			r, line := newRig(t), nettest.Quality{RoundTrip: c.roundTrip, Jitter: c.jitter, Up: c.rate, Down: c.rate, Buffer: max(c.rate/32, 64<<10)}
			r.newGame = warWith(freight(c.size))
			ideal := time.Duration(c.size) * 8 * time.Second / time.Duration(c.rate)
			ann := r.add(0, netplay.Config{Lockstep: true, Transport: r.Line(line)})
			r.await(ann, netplay.Playing)
			founded := r.Now()
			r.run(11 * time.Second) // so that a joiner has her send a new one

			var idle, busy []time.Duration
			for range 20 {
				idle = append(idle, r.confirmTime(ann, func() {}))
			}
			began, sent := r.Now(), ann.Stats().BytesOut
			bo := r.add(0, netplay.Config{Lockstep: true, Transport: r.Line(line)})
			var joined time.Duration
			var shown []float64
			for joined == 0 || ann.Stats().BytesOut-sent < int64(c.size) {
				busy = append(busy, r.confirmTime(ann, func() {
					if bo.Status() == netplay.Loading {
						shown = append(shown, bo.Progress())
					} else if bo.Status() == netplay.Playing && joined == 0 {
						joined = r.Now() - began
						assert.Equal(t, ann.world().Tick()-bo.world().Tick() < 30, true)
					}
				}))
				assert.Equal(t, r.Now()-began < 3*ideal+10*time.Second, true)
			}
			t.Logf("the line needs %v: made in %v, joined in %v; a command takes up to %v, and %v beside the state",
				ideal, founded.Round(ms), joined.Round(ms), slices.Max(idle).Round(ms), slices.Max(busy).Round(ms))
			assert.Equal(t, slices.Max(busy) <= slices.Max(idle)+c.roundTrip, true)
			assert.Equal(t, slices.Max(busy) <= 2*c.roundTrip || c.size < 10_000_000, true)
			assert.Equal(t, max(founded, joined-3*time.Second) < ideal*13/10+14*c.roundTrip, true)
			assert.Equal(t, slices.IsSorted(shown) && len(slices.Compact(shown)) > 20 && slices.Max(shown) > .89, true)
			assert.Equal(t, ann.Stats().Reconnections+bo.Stats().Reconnections, 0)
		})
	}
}

// The download takes longer than any timeout, and than the relay keeps its ticks.
func TestATransferThatMovesIsNeverTimedOut(t *testing.T) {
	r, slow := newRig(t), nettest.Quality{RoundTrip: 40 * ms, Up: 24_000, Down: 24_000}
	r.newGame = warWith(freight(200_000))
	ann, bo := r.add(0, netplay.Config{Transport: r.Line(slow)}), r.add(0, netplay.Config{Transport: r.Line(slow)})
	r.run(50 * time.Second)
	assert.Equal(t, []any{ann.Status(), bo.Status()}, []any{netplay.Loading, netplay.Loading})
	assert.Equal(t, ann.Progress() > .4 && bo.Progress() > .2 && bo.Progress() < ann.Progress(), true)
	r.run(50 * time.Second)
	cy := r.join(0, netplay.Config{})
	r.run(15 * time.Second)
	r.join(0, netplay.Config{}) // who has the relay fetch a newer state
	cy.say(1)
	r.await(bo, netplay.Playing)
	r.agree(ann, bo, cy)
	assert.Equal(t, ann.Stats().Reconnections+bo.Stats().Reconnections, 0)
}

func TestASourceThatDawdlesMakesWayForAnother(t *testing.T) {
	r := newRig(t)
	r.newGame = warWith(freight(100_000))
	ann, bo := r.join(0, netplay.Config{}), r.join(100*ms, netplay.Config{})
	r.run(11 * time.Second)
	ann.line.SetQuality(nettest.Quality{Up: 16_000})
	r.join(0, netplay.Config{})
	r.run(20 * time.Second)
	assert.Equal(t, bo.Stats().BytesOut > 100_000, true)
}

func TestAPlayerWhoIsOutOfStepPlaysOnWhileTheStateComes(t *testing.T) {
	r := newRig(t)
	r.newGame = warWith(freight(500_000))
	ann, bo := r.join(0, netplay.Config{}), r.join(0, netplay.Config{})
	bo.line.SetQuality(nettest.Quality{RoundTrip: 100 * ms, Down: megabit})
	r.run(10 * time.Second)
	bo.corrupt(1)
	began := r.Now()
	for len(bo.desyncs) == 0 {
		assert.Equal(t, r.confirmTime(bo, func() {}) < 300*ms, true)
	}
	assert.Equal(t, r.Now()-began > 4*time.Second, true)
	r.agree(ann, bo)
	assert.Equal(t, bo.tally().Disordered, 0)
	bo.wantDropped(t)
}

func TestABurstOfOrdersGoesAtOnceAndAFloodIsHeldUpWithANotice(t *testing.T) {
	r := newRig(t)
	ann, number := r.join(40*ms, netplay.Config{}), 0
	order := func(seconds int) {
		for range seconds * 20 {
			for range 40 {
				number++
				ann.say(number)
			}
			r.run(49 * ms)
		}
		r.run(200 * ms)
	}
	order(3)
	assert.Equal(t, []any{ann.tally().Last[1], ann.Notice()}, []any{2400, ""})
	order(10)
	assert.Equal(t, ann.Notice(), "The connection is slow.")
	r.run(30 * time.Second)
	assert.Equal(t, []any{ann.tally().Last[1], ann.Notice(), ann.Stats().Reconnections}, []any{number, "", 0})
}

func TestAPeerWithRareFramesKeepsUpOrIsTold(t *testing.T) {
	for _, c := range []struct {
		frame, lasting time.Duration
		notice         string
	}{
		{2 * time.Second, 2 * time.Minute, ""},
		{6 * time.Second, 30 * time.Second, "Catching up with the match…"},
		{6 * time.Second, 4 * time.Minute, "This device is too slow to keep up with the match."},
	} {
		r := newRig(t)
		ann, bo := r.join(40*ms, netplay.Config{}), r.join(40*ms, netplay.Config{Lockstep: true})
		bo.asleep = true
		for range c.lasting / c.frame {
			before := r.Now()
			r.run(c.frame)
			bo.Advance(r.Now() - before)
		}
		assert.Equal(t, bo.Notice(), c.notice)
		assert.Equal(t, ann.world().Tick()-bo.world().Tick() < 30, c.notice == "")
		assert.Equal(t, ann.Notice(), "")
	}
}

type checked struct{ Fault string }

func (c *checked) Validate() error {
	if c.Fault == "panic" {
		panic("in Validate")
	}
	if c.Fault != "" {
		return errors.New(c.Fault)
	}
	return nil
}

type nested struct{ Inner []nested }

func TestAStateThatCannotBeSharedHarmsNoOneAndIsLogged(t *testing.T) {
	check, deep := ecs.NewResource[checked]("check"), ecs.NewResource[nested]("deep")
	for cause, spoil := range map[string]func(w *ecs.World){
		"the limit is":  func(w *ecs.World) { *cargo.Get(w) = make([]byte, wire.MaxState) },
		"lines_test.go": func(w *ecs.World) { systems.AfterFunc(w, time.Hour, func() {}) },
		"out of range":  func(w *ecs.World) { check.Get(w).Fault = "out of range" },
		"in Validate":   func(w *ecs.World) { check.Get(w).Fault = "panic" },
		"deep": func(w *ecs.World) {
			for range 2000 {
				*deep.Get(w) = nested{[]nested{*deep.Get(w)}}
			}
		},
	} {
		t.Run(cause, func(t *testing.T) {
			r := newRig(t)
			r.newGame = warWith(func(w *ecs.World) {
				w.Use(check, deep, cargo)
				train.On(w, events.Default, func(w *ecs.World, _ *events.Event[drill]) { spoil(w) })
			})
			var logged bytes.Buffer
			ann, bo := r.join(0, netplay.Config{Log: log.New(&logged, "", 0)}), r.join(100*ms, netplay.Config{})
			heard := 0
			say.Observe(bo.world(), func(events.Effect[remark]) { heard++ })
			r.run(10 * time.Second)
			ann.Submit(train.For(events.Broadcast, drill{}))
			r.run(300 * ms)
			ann.say(1)
			cy := r.join(20*ms, netplay.Config{})
			for _, p := range []*peer{ann, bo, cy} {
				assert.Equal(t, []any{p.Status(), score.Get(p.world()).Last[1], len(p.desyncs)}, []any{netplay.Playing, 1, 0})
			}
			assert.Equal(t, heard, 1)
			assert.Mentions(t, &logged, "cannot be shared", cause)
		})
	}
}

func TestALogThatOutgrowsItsLimitKeepsJoinersOutAndThePlayersIn(t *testing.T) {
	r := newRig(t)
	r.Network = nettest.New(nettest.Config{Frame: 100 * ms})
	r.newGame = warWith(func(w *ecs.World) {
		train.On(w, events.Default, func(w *ecs.World, _ *events.Event[drill]) { systems.AfterFunc(w, time.Hour, func() {}) })
	})
	ann := r.join(0, netplay.Config{Lockstep: true})
	ann.Submit(train.For(events.Broadcast, drill{}))
	for ann.Stats().BytesOut < 33<<20 {
		ann.Submit(say.For(events.Broadcast, remark{Text: string(make([]byte, 24_000))}))
		r.run(time.Second)
	}
	r.wantRefused(r.add(0, netplay.Config{}), "full", "cannot save")
	r.confirmTime(ann, func() {})
}
