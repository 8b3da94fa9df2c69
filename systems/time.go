package systems

import (
	"fmt"
	"runtime"
	"time"
	"unsafe"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/timers"
)

// MinPeriod is the shortest period of a repeating task.
const MinPeriod = timers.MinPeriod

// Ticks returns d in ticks, rounded up. A negative d is 0.
func Ticks(w *ecs.World, d time.Duration) int64 { return (*core.World)(w).Ticks(d) }

// Duration returns the time that a number of ticks takes. [Ticks] turns the
// result into the same number again.
func Duration(w *ecs.World, ticks int64) time.Duration { return (*core.World)(w).Duration(ticks) }

// After sends m once d has passed, rounded up to a whole tick and never on the
// current one. Tasks due together fire in the order they were scheduled. It
// does not allocate, and a task costs nothing until it is due.
//
// If m's target is alive, it owns the task, and the task ends with it, even
// in a despawn that is under way: see [Task.OwnedBy].
func After[T any](w *ecs.World, d time.Duration, m events.Message[T]) Task {
	return sendLater(w, d, false, unsafe.Pointer(&m))
}

// Every sends m again and again, the n-th time once n periods have passed,
// rounded up to a whole tick, so it neither drifts nor loses a firing. Each
// firing schedules the next. A living target owns the task. It panics if period
// is less than [MinPeriod].
func Every[T any](w *ecs.World, period time.Duration, m events.Message[T]) Task {
	return sendLater(w, checkPeriod(period), true, unsafe.Pointer(&m))
}

func sendLater(w *ecs.World, d time.Duration, repeats bool, message unsafe.Pointer) Task {
	c, header, data := bus.Open((*core.World)(w), message)
	return Task(timersOf(w).SendAfter(d, repeats, c, header, c.Values.Put(data)))
}

// AfterFunc is [After] with a closure in place of an event.
//
// Captured variables cannot be saved. While the task is pending, a snapshot or
// save is an error that names the caller's file and line; a restore drops it.
func AfterFunc(w *ecs.World, d time.Duration, f func()) Task { return callLater(w, d, false, f) }

// EveryFunc is [Every] with a closure, which has the limits of [AfterFunc].
func EveryFunc(w *ecs.World, period time.Duration, f func()) Task {
	return callLater(w, checkPeriod(period), true, f)
}

func callLater(w *ecs.World, d time.Duration, repeats bool, f func()) Task {
	var caller [1]uintptr
	runtime.Callers(3, caller[:])
	return Task(timersOf(w).CallAfter(d, repeats, timers.Closure{Call: f, PC: caller[0]}))
}

func checkPeriod(period time.Duration) time.Duration {
	if period < MinPeriod {
		panic(fmt.Sprintf("systems: a period of %v is below the least, %v; for work on every tick, add a system", period, MinPeriod))
	}
	return period
}

func timersOf(w *ecs.World) *timers.Timers { return timers.Of((*core.World)(w)) }

// Tasks returns the pending and paused tasks that an entity owns or, for
// [ecs.None], those with no owner, which takes a look at every task. The waits
// of scripts are not among them.
func Tasks(w *ecs.World, owner ecs.Entity) (tasks []Task) {
	for _, h := range timersOf(w).AppendOwned(nil, core.Handle(owner)) {
		if Task(h).State(w) != TaskEnded {
			tasks = append(tasks, Task(h))
		}
	}
	return tasks
}

// A Task is a handle to a delay task. It is plain data, so a component may hold
// it. On a task that has ended, and on the zero Task, every method does nothing.
type Task uint64

// String gives the task's slot and how many tasks have used it, as "3v1".
func (t Task) String() string { return core.Handle(t).String() }

// A TaskState tells whether a task will fire.
type TaskState uint8

// The states of a task.
const (
	// TaskEnded has fired for the last time or been cancelled.
	TaskEnded TaskState = iota
	TaskPending
	TaskPaused
)

// String returns "ended", "pending" or "paused".
func (s TaskState) String() string {
	switch s {
	case TaskPending:
		return "pending"
	case TaskPaused:
		return "paused"
	}
	return "ended"
}

// OwnedBy makes the task end when owner is despawned, or now if owner is not
// alive. It replaces any earlier owner, and [ecs.None] leaves the task with none.
// It returns the task.
func (t Task) OwnedBy(w *ecs.World, owner ecs.Entity) Task {
	timersOf(w).SetOwner(core.Handle(t), core.Handle(owner))
	return t
}

// Cancel ends the task, and reports whether it was still to fire.
func (t Task) Cancel(w *ecs.World) bool { return timersOf(w).Cancel(core.Handle(t)) }

// Pause stops the task's clock, and reports whether it was pending.
func (t Task) Pause(w *ecs.World) bool { return timersOf(w).Pause(core.Handle(t)) }

// Resume lets the remaining time run, and reports whether the task was paused.
// It fires no sooner than the next tick, unless a command resumes it with no time
// left: this tick's timers are then still to come.
func (t Task) Resume(w *ecs.World) bool { return timersOf(w).Resume(core.Handle(t)) }

// Restart begins the whole delay again, of a paused task too. It also works from
// the task's own closure or listeners, and reports false after that.
func (t Task) Restart(w *ecs.World) bool { return timersOf(w).Restart(core.Handle(t)) }

// State tells whether the task will fire.
func (t Task) State(w *ecs.World) TaskState {
	switch _, paused, ok := timersOf(w).Left(core.Handle(t)); {
	case !ok:
		return TaskEnded
	case paused:
		return TaskPaused
	}
	return TaskPending
}

// Remaining returns the time until the task next fires, or 0 if it has ended.
func (t Task) Remaining(w *ecs.World) time.Duration {
	ticks, _, _ := timersOf(w).Left(core.Handle(t))
	return Duration(w, ticks)
}
