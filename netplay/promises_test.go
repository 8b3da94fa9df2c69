package netplay_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/systems"
)

func (p *peer) wantDropped(t testing.TB, want ...error) {
	t.Helper()
	assert.Equal(t, len(p.dropped), len(want))
	for i := range want {
		if !errors.Is(p.dropped[i], want[i]) {
			t.Fatalf("drop %d is for %q, want %q", i, p.dropped[i], want[i])
		}
	}
	p.dropped = nil
}

func warWith(plugin func(*ecs.World)) func() *engine.Game {
	return func() *engine.Game { return engine.New(engine.Config{}, war, plugin) }
}

func TestAnOrderForAnothersUnitIsRefusedAndItsSenderTold(t *testing.T) {
	r := newRig(t)
	r.newGame = warWith(func(w *ecs.World) {
		behaviors.Walking(w)
		netplay.AllowOrders(w, behaviors.Walk, behaviors.Steer)
	})
	ann, bo := r.join(50*ms, netplay.Config{}), r.join(50*ms, netplay.Config{})
	var obeyed []string
	behaviors.Walk.Observe(ann.Confirmed().World(), func(e events.Effect[systems.Order]) { obeyed = append(obeyed, fmt.Sprint(e.Target, e.Data)) })
	order := systems.Order{Goal: nav.To(nav.Cell{X: 3, Y: 4}).OrNearest()}
	bo.Submit(
		behaviors.Walk.For(ann.hero(), order),
		behaviors.Steer.For(events.Broadcast, geom.V(1, 0)), // would reach every steered unit
		say.For(bo.hero(), remark{}),
		behaviors.Walk.For(ann.hero(), order).From(ann.Player()),
		behaviors.Walk.For(bo.hero(), order),
	)
	r.agree(ann, bo)
	assert.Equal(t, obeyed, []string{fmt.Sprint(bo.hero(), order)})
	bo.wantDropped(t, netplay.ErrRefused, netplay.ErrRefused, netplay.ErrRefused, netplay.ErrRefused)
	assert.Panics(t, `may not send "retire"`, func() { bo.Submit(retire.For(bo.hero(), ecs.Tag{})) })
}

func TestTheRulesHoldOfflineAndInARecording(t *testing.T) {
	newGame := warWith(func(w *ecs.World) {
		netplay.Authorize(w, func(_ *ecs.World, c events.Command) bool { return c.Sender() != 2 })
	})
	orders := func(w *ecs.World) []events.Command {
		n := remark{Number: int(w.Tick()) + 1}
		return []events.Command{say.For(events.Broadcast, n).From(1), say.For(events.Broadcast, n).From(2), say.For(events.Broadcast, n)}
	}
	assert.NoError(t, enginetest.Sync(enginetest.SyncConfig{New: newGame, Duration: 2 * time.Second, Commands: orders}))

	game, file := newGame(), new(bytes.Buffer)
	recorder, err := game.Record(file, engine.RecordConfig{})
	assert.NoError(t, err)
	game.Step(orders(game.World())...)
	assert.NoError(t, recorder.Close())
	assert.Equal(t, score.Get(game.World()).Last, map[events.Player]int{0: 1, 1: 1})
	assert.Equal(t, events.Sender(game.World()), 0)

	playback, err := newGame().Replay(file)
	assert.NoError(t, err)
	var senders []events.Player
	for _, c := range playback.Commands() {
		senders = append(senders, c.Sender())
	}
	assert.Equal(t, senders, []events.Player{1, 2, 0})
	assert.Equal(t, playback.Next(), true)
	assert.NoError(t, playback.Err())
}

func TestListingCommandsChangesNoHash(t *testing.T) {
	play := func(plugin func(*ecs.World)) engine.Hash {
		g := engine.New(engine.Config{}, plugin)
		g.Step(say.For(events.Broadcast, remark{}))
		return g.Hash()
	}
	assert.Equal(t, play(func(w *ecs.World) { netplay.AllowBroadcasts(w, say) }), play(func(w *ecs.World) { w.Use(say) }))
}

func TestAListThatCannotBeMeantPanics(t *testing.T) {
	w := newWar().World()
	assert.Panics(t, "not an event type", func() { netplay.AllowOrders(w, badges) })
	assert.Panics(t, "only the relay", func() { netplay.AllowBroadcasts(w, netplay.Joined) })
	assert.Panics(t, "both", func() { netplay.AllowBroadcasts(w, steer) })
}

func TestAPayloadThatFailsItsChecksIsNotSent(t *testing.T) {
	r := newRig(t)
	ann := r.join(0, netplay.Config{})
	ann.Submit(
		say.For(events.Broadcast, remark{1, "rude"}),
		say.For(events.Broadcast, remark{2, strings.Repeat("a", 33000)}),
		steer.For(ann.hero(), geom.V(math.NaN(), 0)),
		steer.For(ann.hero(), geom.V(0, math.Inf(1))),
		say.For(events.Broadcast, remark{3, "fine"}),
	)
	r.agree(ann)
	ann.wantDropped(t, netplay.ErrInvalid, netplay.ErrInvalid, netplay.ErrInvalid, netplay.ErrInvalid)
	assert.Equal(t, ann.tally().Last[1], 3)
}

func TestAPlayerSeesTheirOwnCommandWithinThreeTicksAtAHundredMilliseconds(t *testing.T) {
	for _, c := range []struct {
		roundTrip   time.Duration
		lockstep    bool
		least, most int64
	}{{0, false, 1, 1}, {100 * ms, false, 1, 3}, {250 * ms, false, 7, 12}, {100 * ms, true, 7, 11}} {
		r := newRig(t)
		ann := r.join(c.roundTrip, netplay.Config{Lockstep: c.lockstep})
		before := ann.Stats().Corrections
		for n := 1; n <= 100; n++ {
			given := ann.world().Tick()
			ann.say(n)
			for score.Get(ann.world()).Last[1] != n {
				r.frame()
			}
			if took := ann.world().Tick() - given; took < c.least || took > c.most {
				t.Fatalf("%+v: command %d showed after %d ticks", c, n, took)
			}
			r.run(50 * ms)
		}
		if late := ann.Stats().Corrections - before; late > 10 {
			t.Errorf("%+v: %d of 100 commands came late", c, late)
		}
	}
}

func TestTheDelayFollowsTheLineAndTheClockNeverJumps(t *testing.T) {
	r := newRig(t)
	ann := r.join(40*ms, netplay.Config{})
	for _, c := range []struct {
		roundTrip   time.Duration
		least, most int
	}{{250 * ms, 7, 9}, {40 * ms, 0, 0}} {
		ann.line.SetQuality(quality(c.roundTrip))
		for range 15 * 60 {
			before := float64(ann.world().Tick()) + ann.Fraction()
			r.frame()
			if step := float64(ann.world().Tick()) + ann.Fraction() - before; step < 0.949 || step > 1.051 {
				t.Fatalf("the drawn time went on by %.3f ticks in a frame", step)
			}
		}
		if stats := ann.Stats(); stats.Delay < c.least || stats.Delay > c.most || (stats.RoundTrip-c.roundTrip).Abs() > 20*ms {
			t.Errorf("at %v: %+v", c.roundTrip, stats)
		}
	}
}

func TestAFrameWithNoCorrectionRestoresNothing(t *testing.T) {
	r := newRig(t)
	ann, bo := r.add(0, netplay.Config{Players: 2}), r.join(100*ms, netplay.Config{})
	bo.line.SetQuality(quality(100 * ms))
	r.run(10 * time.Second)
	epoch := bo.world().Epoch()
	for n := range 100 {
		bo.say(n + 1)
		r.run(50 * ms)
	}
	assert.Equal(t, bo.world().Epoch(), epoch)
	ann.say(1)
	r.agree(ann, bo)
	assert.Equal(t, bo.world().Epoch(), epoch+1)
}

// rivals returns a near and a far player, whose commands of one frame reach the
// far one's game in the other order than the relay's.
func rivals(r *rig) (near, far *peer) {
	return r.join(0, netplay.Config{}), r.join(120*ms, netplay.Config{})
}

func TestACommandFollowsAPredictedEntityToItsNewHandle(t *testing.T) {
	r := newRig(t)
	near, far := rivals(r)
	near.Submit(train.For(events.Broadcast, drill{Number: 1}))
	far.Submit(train.For(events.Broadcast, drill{Number: 1}))
	own := badge{far.Player(), 1}
	for unitOf(far.world(), own) == ecs.None {
		r.frame()
	}
	seen := unitOf(far.world(), own)
	selected := seen
	far.OnCorrection(func(now func(ecs.Entity) ecs.Entity) { selected = now(selected) })
	far.shoot(2, seen, seen)
	r.run(500 * ms)
	assert.Equal(t, *badges.Get(far.world(), seen), badge{near.Player(), 1}) // the handle went to the rival's unit
	assert.Equal(t, selected, unitOf(far.world(), own))
	assert.Equal(t, far.tally().Last[far.Player()], 2)
	assert.Equal(t, far.tally().Misled, 0)
	far.wantDropped(t)
}

// ban lets one player stop the next command of all others.
func ban(w *ecs.World) {
	netplay.Authorize(w, func(w *ecs.World, c events.Command) bool { return c.Sender() == 1 || score.Get(w).Last[1] == 0 })
}

func TestWhatWasOnlyPredictedIsRevokedAndTakesItsOrdersWithIt(t *testing.T) {
	r := newRig(t)
	r.newGame = warWith(ban)
	near, far := rivals(r)
	var fates []string
	netplay.Observe(far.Session, trained, func(e events.Effect[badge], fate netplay.Fate) { fates = append(fates, fmt.Sprint(e.Data, fate)) })
	far.Submit(train.For(events.Broadcast, drill{Number: 1}))
	r.run(500 * ms)
	near.Submit(train.For(events.Broadcast, drill{Number: 1}))
	far.Submit(train.For(events.Broadcast, drill{Number: 2}))
	for unitOf(far.world(), badge{2, 2}) == ecs.None {
		r.frame()
	}
	phantom := unitOf(far.world(), badge{2, 2})
	far.shoot(3, far.hero(), phantom)
	far.Submit(steer.For(phantom+1<<32, geom.Vec{})) // a handle that no one has seen
	r.agree(near, far)
	assert.Equal(t, fates, []string{"{2 1} predicted", "{2 1} confirmed", "{2 2} predicted", "{1 1} confirmed", "{2 2} revoked"})
	far.wantDropped(t, netplay.ErrEntityGone, netplay.ErrEntityGone, netplay.ErrRefused)
}

func TestAnObserverThatAPluginAddsHearsEachEffectOnce(t *testing.T) {
	r, heard := newRig(t), 0
	r.newGame = warWith(func(w *ecs.World) { say.Observe(w, func(events.Effect[remark]) { heard++ }) })
	near, far := rivals(r)
	near.say(1)
	far.say(1)
	far.say(1)
	far.line.Stall(100 * ms) // so that they come late
	r.agree(near, far)
	assert.Equal(t, heard, 2*3)
}

func TestACorrectionKeepsThePicturesOfSurvivingEntities(t *testing.T) {
	picture := ecs.NewViewComponent[*int]("picture")
	r := newRig(t)
	r.newGame = warWith(func(w *ecs.World) { w.Use(picture) })
	near, far := rivals(r)
	painted := 0
	for frame := range 100 {
		near.say(frame + 1)
		if frame%10 == 0 {
			far.Submit(train.For(events.Broadcast, drill{Number: frame + 1}))
		}
		r.frame()
		for e := range units.Entities(far.world()) {
			if picture.Add(far.world(), e, new(int)) {
				painted++
			}
		}
	}
	assert.Equal(t, painted, 2+10)
	assert.Equal(t, far.Stats().Corrections > 50, true)
}

func TestAMatchsRecordingIsAboutTheSizeOfTheSamePlayOffline(t *testing.T) {
	r := newRig(t)
	var online, offline bytes.Buffer
	near, far := r.add(0, netplay.Config{Players: 2}), r.join(120*ms, netplay.Config{Record: &online})
	for n := range 200 {
		near.say(n + 1)
		far.Submit(steer.For(far.hero(), geom.V(float64(n%3), 0)))
		r.run(50 * ms)
	}
	assert.NoError(t, far.Close())

	playback, err := newWar().Replay(bytes.NewReader(online.Bytes()))
	assert.NoError(t, err)
	byTick := map[int64][]events.Command{}
	for tick, c := range playback.Commands() {
		byTick[tick] = append(byTick[tick], c.From(0))
	}
	alone := newWar()
	recorder, err := alone.Record(&offline, engine.RecordConfig{})
	assert.NoError(t, err)
	for tick := range playback.Info().Ticks {
		alone.Step(byTick[tick+1]...)
	}
	assert.NoError(t, recorder.Close())
	ratio := float64(online.Len()) / float64(offline.Len())
	t.Logf("%d bytes against %d: %.2f times", online.Len(), offline.Len(), ratio)
	assert.Equal(t, ratio > 1 && ratio <= 1.2, true)
}

func TestTwinsThatOneCommandSpawnsAreToldApartThroughACorrection(t *testing.T) {
	pair := events.New[ecs.Tag]("pair")
	r := newRig(t)
	r.newGame = warWith(func(w *ecs.World) {
		netplay.AllowBroadcasts(w, pair)
		pair.On(w, events.Default, func(w *ecs.World, _ *events.Event[ecs.Tag]) {
			spawn(w, badge{events.Sender(w), 1})
			spawn(w, badge{events.Sender(w), 2})
		})
	})
	near, far := rivals(r)
	near.Submit(train.For(events.Broadcast, drill{Number: 1})) // which takes the first twin's handle
	far.Submit(pair.For(events.Broadcast, ecs.Tag{}))
	twins := func() [2]ecs.Entity {
		return [2]ecs.Entity{unitOf(far.world(), badge{2, 1}), unitOf(far.world(), badge{2, 2})}
	}
	for twins()[0] == ecs.None {
		r.frame()
	}
	predicted := twins()
	selected := predicted
	far.OnCorrection(func(now func(ecs.Entity) ecs.Entity) { selected = [2]ecs.Entity{now(selected[0]), now(selected[1])} })
	r.run(500 * ms)
	assert.Equal(t, twins() != predicted, true)
	assert.Equal(t, selected, twins())
}

// The command comes late by the stall, and so does all that it leads to.
func TestAnEffectOnAPredictedEntityIsHeardOnceAfterAStall(t *testing.T) {
	for _, stall := range []time.Duration{100 * ms, 400 * ms, 2 * time.Second, 5 * time.Second} {
		for _, delay := range []time.Duration{0, 50 * ms, 250 * ms} {
			for _, slow := range []bool{false, true} {
				r := newRig(t)
				r.newGame = warWith(func(w *ecs.World) {
					trained.On(w, events.Default, func(w *ecs.World, e *events.Event[badge]) {
						systems.After(w, delay, shot.To(unitOf(w, e.Data), 1))
					})
				})
				ann := r.join(40*ms, netplay.Config{})
				var fates []netplay.Fate
				netplay.Observe(ann.Session, shot, func(_ events.Effect[int], fate netplay.Fate) { fates = append(fates, fate) })
				ann.line.Stall(stall)
				ann.Submit(train.For(events.Broadcast, drill{1, slow}))
				r.run(stall + 2*time.Second)
				if !slices.Equal(fates, []netplay.Fate{netplay.Predicted, netplay.Confirmed}) {
					t.Errorf("after a stall of %v, an effect %v after a spawn (by a timer: %v) is %v", stall, delay, slow, fates)
				}
			}
		}
	}
}

func TestAnOrderForAPredictedUnitOutlastsAStall(t *testing.T) {
	for _, stall := range []time.Duration{100 * ms, 400 * ms, 900 * ms} {
		r := newRig(t)
		ann := r.join(40*ms, netplay.Config{})
		ann.line.Stall(stall)
		ann.Submit(train.For(events.Broadcast, drill{Number: 1}))
		r.run(50 * ms)
		unit := unitOf(ann.world(), badge{1, 1})
		ann.shoot(2, unit, unit)
		r.run(stall + time.Second)
		ann.wantDropped(t)
		assert.Equal(t, [...]int{ann.tally().Last[1], ann.tally().Misled}, [...]int{2, 0})
	}
}
