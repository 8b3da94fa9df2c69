package systems_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"
	"weak"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/plain"
	"github.com/tickwork/tickwork/systems"
)

const sixtieth = time.Second / 60

var alarm = events.New[string]("alarm")

// A clockRig is a game and a log of "what@tick".
type clockRig struct {
	*engine.Game
	t   *testing.T
	w   *ecs.World
	log []string
}

func newClockRig(t *testing.T) *clockRig {
	r := &clockRig{Game: engine.New(engine.Config{}), t: t}
	r.w = r.World()
	r.w.Use(alarm)
	alarm.On(r.w, 0, func(_ *ecs.World, e *events.Event[string]) { r.note(e.Data) })
	return r
}

func (r *clockRig) note(what string) { r.log = append(r.log, fmt.Sprint(what, "@", r.w.Tick())) }

func (r *clockRig) after(d time.Duration, name string) systems.Task {
	return systems.After(r.w, d, alarm.To(0, name))
}

func (r *clockRig) run(ticks int) {
	for range ticks {
		r.Step()
	}
}

func (r *clockRig) equal(got, want any) {
	r.t.Helper()
	if !reflect.DeepEqual(got, want) {
		r.t.Fatalf("at tick %d: got %v, want %v", r.w.Tick(), got, want)
	}
}

func (r *clockRig) heard(want string) {
	r.t.Helper()
	r.equal(strings.Join(r.log, " "), want)
	r.log = nil
}

func (r *clockRig) reload() {
	r.t.Helper()
	var file bytes.Buffer
	hash := r.Hash()
	r.equal(r.Save(&file), nil)
	r.equal(r.Load(&file), nil)
	r.equal(r.Hash(), hash)
}

// skipTo gives an empty world another tick, as loading a save would.
func (r *clockRig) skipTo(tick int64) {
	r.t.Helper()
	type state = map[string]struct{ Tick, Rate int64 }
	var e plain.Encoder
	plain.Encode(&e, plain.MustOf[state](), &state{core.WorldKey: {tick, 60}})
	w := (*core.World)(r.w)
	s, _, err := core.Loader{Decoder: plain.Decoder{Budget: 1 << 20}, World: w}.Decode(e.Bytes, nil)
	r.equal(err, nil)
	r.equal(w.Restore(s, core.Loaded), nil)
}

func TestSecondsAreDerivedFromTheTickCount(t *testing.T) {
	r := newClockRig(t)
	r.run(6030)
	r.equal(fmt.Sprint(r.w.Tick(), r.w.Seconds()), "6030 100.5")
}

func TestTicksUndoesDurationAtEveryRate(t *testing.T) {
	for _, rate := range []int{1, 7, 60, 144, 10_000} {
		w := engine.New(engine.Config{Rate: rate}).World()
		for n := range int64(500) {
			if d := systems.Duration(w, n); systems.Ticks(w, d) != n || systems.Ticks(w, d+1) != n+1 || systems.Ticks(w, -d) != 0 {
				t.Fatalf("%d ticks at %d a second take %v", n, rate, d)
			}
		}
	}
}

func TestDelaysOf3s100msAnd300sFireAtTicks180And6And18000(t *testing.T) {
	r := newClockRig(t)
	r.after(3*time.Second, "a")
	systems.AfterFunc(r.w, 100*time.Millisecond, func() { r.note("b") })
	r.after(300*time.Second, "c")
	r.run(20_000)
	r.heard("b@6 a@180 c@18000")
}

func TestTasksDueTogetherFireInTheOrderScheduledHoweverLongAgo(t *testing.T) {
	r := newClockRig(t)
	for _, seconds := range []int{200, 100, 50, 1} {
		r.run((200-seconds)*60 - int(r.w.Tick()))
		r.after(time.Duration(seconds)*time.Second, fmt.Sprint(seconds))
	}
	r.run(60)
	r.heard("200@12000 100@12000 50@12000 1@12000")
}

func TestEvery125msFires80TimesIn600Ticks(t *testing.T) {
	r := newClockRig(t)
	systems.Every(r.w, 125*time.Millisecond, alarm.To(0, ""))
	r.run(600)
	r.equal(append(r.log[:4:4], r.log[79:]...), []string{"@8", "@15", "@23", "@30", "@600"})
}

func TestEvery5msFires200TimesIn60Ticks(t *testing.T) {
	r := newClockRig(t)
	systems.EveryFunc(r.w, 5*time.Millisecond, func() { r.note("") })
	r.run(60)
	r.equal(len(r.log), 200)
}

func TestAZeroOrNegativeDelaySetAtTick5FiresOnceAtTick6(t *testing.T) {
	r := newClockRig(t)
	r.run(4)
	systems.AfterFunc(r.w, 0, func() { r.after(0, "zero"); r.after(-time.Hour, "negative") })
	r.run(20)
	r.heard("zero@6 negative@6")
}

func TestAZeroPeriodIsRefused(t *testing.T) {
	r := newClockRig(t)
	assert.Panics(r.t, "add a system", func() { systems.Every(r.w, 0, alarm.To(0, "")) })
	assert.Panics(r.t, "add a system", func() { systems.EveryFunc(r.w, systems.MinPeriod-1, func() {}) })
}

func TestTenTasksDueTogetherMakeOneCallIfTheFirstCancelsAll(t *testing.T) {
	r := newClockRig(t)
	var tasks [10]systems.Task
	for i := range tasks {
		tasks[i] = systems.AfterFunc(r.w, time.Second, func() {
			r.note(fmt.Sprint(i))
			for j, task := range tasks {
				r.equal(task.Cancel(r.w), j > 0)
			}
		})
	}
	r.run(100)
	r.heard("0@60")
}

func TestATenTickTaskThatRestartsItselfTwiceFiresAt10And20And30(t *testing.T) {
	for _, closure := range []bool{false, true} {
		r := newClockRig(t)
		var task systems.Task
		again := func() {
			if len(r.log) < 3 {
				r.equal(task.Restart(r.w), true)
			}
		}
		if closure {
			task = systems.AfterFunc(r.w, 10*sixtieth, func() { r.note("x"); again() })
		} else {
			task = r.after(10*sixtieth, "x")
			alarm.On(r.w, 1, func(*ecs.World, *events.Event[string]) { again() })
		}
		r.run(100)
		r.heard("x@10 x@20 x@30")
	}
}

func TestAOneShotTaskPausedFromItsOwnCallbackThenResumedFiresOnce(t *testing.T) {
	r := newClockRig(t)
	var task systems.Task
	task = systems.AfterFunc(r.w, 0, func() { r.note("x"); r.equal(task.Pause(r.w), false) })
	r.run(5)
	r.equal(task.Resume(r.w), false)
	r.run(5)
	r.heard("x@1")
}

func TestAfterAYearOfTicksASecondIs60TicksAndTheLargestDurationDoesNotOverflow(t *testing.T) {
	const year = 365 * 24 * 3600 * 60
	r := newClockRig(t)
	r.skipTo(year)
	r.after(time.Second, "second")
	longest := r.after(math.MaxInt64, "never")
	r.equal(longest.Remaining(r.w), time.Duration(math.MaxInt64))
	r.reload()
	r.run(5000)
	r.heard(fmt.Sprint("second@", year+60))
	r.equal(longest.Remaining(r.w) > 290*365*24*time.Hour, true)
}

func TestATaskTellsItsStateAndRemainingTimeThroughPauseResumeAndRestart(t *testing.T) {
	r := newClockRig(t)
	task := r.after(time.Second, "x")
	status := func(want string) { t.Helper(); r.equal(fmt.Sprint(task.State(r.w), task.Remaining(r.w)), want) }
	r.run(30)
	status("pending 500ms")
	r.equal([]bool{task.Resume(r.w), task.Pause(r.w), task.Pause(r.w)}, []bool{false, true, false})
	r.run(100)
	status("paused 500ms")
	task.Resume(r.w)
	r.run(15)
	status("pending 250ms")
	task.Pause(r.w)
	task.Restart(r.w)
	status("pending 1s")
	r.run(100)
	status("ended 0s")
	r.heard("x@205")
}

func TestAStaleOrZeroTaskDoesNothing(t *testing.T) {
	r := newClockRig(t)
	stale := r.after(0, "old")
	r.run(1)
	r.after(time.Second, "new")
	for _, task := range []systems.Task{stale, 0, math.MaxUint64} {
		r.equal(task.OwnedBy(r.w, 0).Cancel(r.w) || task.Pause(r.w) || task.Resume(r.w) || task.Restart(r.w), false)
		r.equal(task.State(r.w), systems.TaskEnded)
	}
	r.run(60)
	r.heard("old@1 new@61")
}

func TestATaskEndsWithItsLatestOwner(t *testing.T) {
	r := newClockRig(t)
	gone, stays := r.w.Spawn(), r.w.Spawn()
	r.after(0, "owned").OwnedBy(r.w, gone)
	r.after(0, "handed over").OwnedBy(r.w, gone).OwnedBy(r.w, stays)
	r.reload()
	r.w.Despawn(gone)
	r.equal(r.after(0, "late").OwnedBy(r.w, gone).State(r.w), systems.TaskEnded)
	r.run(5)
	r.heard("handed over@1")
}

func TestAFinishedOrCancelledTaskLetsGoOfItsClosure(t *testing.T) {
	r := newClockRig(t)
	hold := func(d time.Duration) (systems.Task, weak.Pointer[[64]int]) {
		captured := new([64]int)
		return systems.AfterFunc(r.w, d, func() { captured[0]++ }), weak.Make(captured)
	}
	_, fired := hold(0)
	task, cancelled := hold(time.Hour)
	_, pending := hold(time.Hour)
	task.Cancel(r.w)
	r.run(1)
	runtime.GC()
	r.equal([]bool{fired.Value() == nil, cancelled.Value() == nil, pending.Value() == nil}, []bool{true, true, false})
}

func TestAPendingClosureStopsASnapshotByFileAndLineAndARestoreDropsIt(t *testing.T) {
	r := newClockRig(t)
	var s engine.Snapshot
	r.equal(r.Snapshot(&s), nil)
	_, _, line, _ := runtime.Caller(0)
	systems.AfterFunc(r.w, 0, func() { r.note("x") })
	err := r.Snapshot(&s)
	r.equal(errors.Is(err, engine.ErrClosure) && strings.Contains(err.Error(), fmt.Sprint("time_test.go:", line+1)), true)
	r.equal(r.Restore(&s), nil)
	r.run(5)
	r.heard("")
}

func TestEachFiringGetsItsOwnCopyOfThePayload(t *testing.T) {
	r, list := newClockRig(t), events.New[[]string]("list")
	r.w.Use(list)
	list.On(r.w, 0, func(_ *ecs.World, e *events.Event[[]string]) { r.note(e.Data[0]); e.Data[0] = "listener" })
	data := []string{"x"}
	systems.Every(r.w, time.Second, list.To(0, data))
	data[0] = "sender"
	r.run(120)
	r.heard("x@60 x@120")
}

func TestTheQueueDrainsAfterEachTaskAndTasksFireBetweenCommandsAndSystems(t *testing.T) {
	r := newClockRig(t)
	r.w.AddSystem("system", func(*ecs.World) { r.note("system") })
	systems.AfterFunc(r.w, 0, func() { events.Send(r.w, alarm.To(0, "sent")) })
	r.after(0, "second")
	r.Step(alarm.For(0, "command"))
	r.heard("command@1 sent@1 second@1 system@1")
}

func TestTasksThatAPanicCutOffFireFirstOnTheNextTick(t *testing.T) {
	r := newClockRig(t)
	r.after(2*sixtieth, "next")
	systems.AfterFunc(r.w, 0, func() { panic("boom") })
	r.after(0, "late")
	assert.Panics(r.t, "boom", func() { r.Step() })
	r.reload()
	r.run(5)
	r.heard("late@2 next@2")
}

func TestSchedulingAndFiringDoNotAllocate(t *testing.T) {
	fired := 0
	g := engine.New(engine.Config{}, func(w *ecs.World) {
		w.Use(alarm)
		alarm.On(w, 0, func(*ecs.World, *events.Event[string]) { fired++ })
		systems.Every(w, sixtieth, alarm.To(0, "every"))
	})
	w := g.World()
	e := w.Spawn()
	allocations := testing.AllocsPerRun(9, func() {
		systems.After(w, 0, alarm.To(e, "near")).OwnedBy(w, e)
		systems.After(w, time.Hour, alarm.To(e, "far")).Cancel(w)
		g.Step()
	})
	if allocations != 0 || fired != 20 {
		t.Fatalf("%v allocations and %d firings", allocations, fired)
	}
}

func TestARepeatingTaskThatAPanicCutOffKeepsItsPeriod(t *testing.T) {
	r := newClockRig(t)
	systems.AfterFunc(r.w, time.Second, func() { panic("boom") })
	systems.Every(r.w, time.Second, alarm.To(0, "x"))
	assert.Panics(r.t, "boom", func() { r.run(60) })
	r.run(61)
	r.heard("x@61 x@121")
}

func TestALivingTargetOwnsItsTaskUnlessToldOtherwise(t *testing.T) {
	game := engine.New(engine.Config{}, func(w *ecs.World) { w.Use(alarm) })
	w, log := game.World(), enginetest.Record(game, alarm)
	e := w.Spawn()
	systems.Every(w, time.Second, alarm.To(e, "owned"))
	systems.After(w, time.Second, alarm.To(e, "released")).OwnedBy(w, ecs.None)
	w.Despawn(e)
	systems.After(w, time.Second, alarm.To(e, "posthumous"))
	enginetest.Run(game, 3*time.Second)
	if got := fmt.Sprint(log.Data()); got != "[released posthumous]" {
		t.Errorf("got %s", got)
	}
}
