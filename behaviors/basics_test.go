package behaviors_test

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/internal/check/assert"
)

func newScriptRig(t *testing.T) *rig {
	r := newRig(t)
	note(r, script.Ended, func(e script.Result) string { return e.Script + " " + e.Outcome.String() + e.Reason })
	note(r, behaviors.Counted, func(c behaviors.Count) string { return fmt.Sprint(c.Seconds) })
	note(r, behaviors.Expired, func(behaviors.Count) string { return "expired" })
	return r
}

func (r *rig) start(name string, d time.Duration) script.Handle {
	r.t.Helper()
	h, err := script.StartByName(r.w, r.hero, script.Request{Name: name, Duration: d})
	r.equal(err, nil)
	return h
}

func TestBasicsAreRegisteredByName(t *testing.T) {
	r := newRig(t)
	r.equal(script.Names(r.w), "[countdown rollcall wait]")
	w := engine.New(engine.Config{}).World()
	r.equal(script.Register(w, behaviors.Wait, nil), nil)
	assert.Panics(r.t, `"wait" is registered already`, func() { behaviors.Basics(w) })
}

func TestCancellingOneWaitLeavesTheOther(t *testing.T) {
	r := newScriptRig(t)
	first := r.start("wait", time.Second)
	behaviors.Wait.Start(r.w, r.hero, behaviors.Span{Duration: 2 * time.Second})
	first.Cancel(r.w)
	r.run(3 * time.Second)
	r.heard("wait interruptedcancelled@1, wait completed@120")
}

func TestWaitOfADespawnedEntityNeverResumes(t *testing.T) {
	r := newScriptRig(t)
	ended := enginetest.Record(r.Game, script.Ended)
	r.start("wait", time.Second)
	r.run(time.Second / 2)
	r.w.Despawn(r.hero)
	r.Step()
	r.unit(1, 1)
	r.run(time.Second)
	r.heard("wait interrupteddespawned@31")
	r.equal(len(ended.Events), 1)
}

func TestCountdownReportsEachSecondLeftThenExpires(t *testing.T) {
	for d, want := range map[time.Duration]string{
		3 * time.Second:         "3@1, 2@60, 1@120, expired@180, countdown completed@180",
		1500 * time.Millisecond: "2@1, 1@30, expired@90, countdown completed@90",
		0:                       "expired@1, countdown completed@1",
		math.MinInt64:           "expired@1, countdown completed@1",
	} {
		r := newScriptRig(t)
		r.start("countdown", d)
		r.run(4 * time.Second)
		r.heard(want)
	}
}

func TestCancelledCountdownNeverExpires(t *testing.T) {
	r := newScriptRig(t)
	r.start("countdown", 3*time.Second)
	r.run(1500 * time.Millisecond)
	r.Step(script.Stop.For(r.hero, script.Request{Name: "countdown"}))
	r.run(3 * time.Second)
	r.heard("3@1, 2@60, countdown interruptedcancelled@91")
}

func TestRollCallKeepsItsWordAndCanNameAnyLivingMember(t *testing.T) {
	r := newRig(t)
	room := []ecs.Entity{r.w.Spawn(), r.w.Spawn(), r.w.Spawn(), r.w.Spawn()}
	behaviors.Room.Add(r.w, r.hero, room)
	r.w.Despawn(room[1])
	announced, called := enginetest.Record(r.Game, behaviors.Announced), enginetest.Record(r.Game, behaviors.Called)
	counts, waits, named := map[int]bool{}, map[int]bool{}, map[ecs.Entity]bool{}
	for i := range 60 {
		last, run := r.w.Tick(), r.start("rollcall", time.Hour)
		enginetest.RunUntil(t, r.Game, time.Minute, func(w *ecs.World) bool { return !run.Running(w) })
		calls := announced.Events[i].Data.Calls
		r.equal(len(called.Events), calls)
		for j, call := range called.Events {
			r.equal(call.Tick-last, 60*call.Data.Waited)
			r.equal([]any{call.Data.Left, call.Data.Run}, []any{calls - 1 - j, run})
			last, waits[call.Data.Waited], named[call.Data.Member] = call.Tick, true, true
		}
		r.equal(r.w.Tick(), last)
		counts[calls], called.Events = true, nil
	}
	r.equal(slices.Sorted(maps.Keys(counts)), "[2 3]")
	r.equal(slices.Sorted(maps.Keys(waits)), "[4 5 6 7 8 9 10 11 12]")
	r.equal(slices.Sorted(maps.Keys(named)), slices.Delete(room, 1, 2))
}

func TestRollCallFailsInARoomThatIsOrBecomesEmpty(t *testing.T) {
	r := newScriptRig(t)
	r.start("rollcall", 0)
	member := r.w.Spawn()
	behaviors.Room.Add(r.w, r.hero, []ecs.Entity{member})
	behaviors.RollCall.Start(r.w, r.hero, behaviors.Roll{MinCalls: 5, MinWait: 1, MaxWait: -3})
	r.run(2 * time.Second)
	r.w.Despawn(member)
	r.run(2 * time.Second)
	r.heard("rollcall failedempty room@1, rollcall failedempty room@180")
}
