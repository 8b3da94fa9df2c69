package systems_test

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/systems"
)

// A listedTask is a task as the rules describe it: its n-th firing is
// ceil(n x delay x rate) ticks after it began.
type listedTask struct {
	handle   systems.Task
	delay    time.Duration
	repeats  bool
	owner    ecs.Entity
	state    systems.TaskState
	began, n int64
	left     int64 // while paused
	order    int
}

func (t *listedTask) due() int64 { return t.began + max(1, (t.n*int64(t.delay)*60+1e9-1)/1e9) }

// A taskList follows a world's tasks with a plain list.
type taskList struct {
	*clockRig
	rand   ecs.Rand
	tasks  []listedTask
	owners [3]ecs.Entity
	order  int
	firing int // the one-shot task whose listener is running, or -1
	fired  int
}

var listedAlarm = events.New[int]("listed")

func (l *taskList) enlist(t *listedTask) {
	l.order++
	t.state, t.order = systems.TaskPending, l.order
}

// first returns the task that fires next, or -1.
func (l *taskList) first() int {
	first := -1
	for i := range l.tasks {
		if t := &l.tasks[i]; t.state == systems.TaskPending &&
			(first < 0 || cmp.Or(cmp.Compare(t.due(), l.tasks[first].due()), t.order-l.tasks[first].order) < 0) {
			first = i
		}
	}
	return first
}

func (l *taskList) add() {
	// Delays lie on both sides of the wheel's reach, and many tasks fall due together.
	ticks := []int64{0, 3, 4094, 4096, 5000 - l.w.Tick()%5000, 8190}[l.rand.IntN(6)] + int64(l.rand.IntN(3))
	t := listedTask{delay: systems.Duration(l.w, ticks), repeats: l.rand.IntN(5) == 0, began: l.w.Tick(), n: 1}
	if m := listedAlarm.To(0, len(l.tasks)); t.repeats {
		t.delay += time.Duration(1+l.rand.IntN(30)) * 3 * time.Millisecond
		t.handle = systems.Every(l.w, t.delay, m)
	} else {
		t.handle = systems.After(l.w, t.delay, m)
	}
	l.enlist(&t)
	l.tasks = append(l.tasks, t)
}

func (l *taskList) change(i int) {
	t, now := &l.tasks[i], l.w.Tick()
	l.equal(t.handle.State(l.w), t.state)
	if t.state == systems.TaskPending {
		l.equal(systems.Ticks(l.w, t.handle.Remaining(l.w)), t.due()-now)
	}
	switch l.rand.IntN(12) {
	case 0:
		l.equal(t.handle.Cancel(l.w), t.state != systems.TaskEnded)
		l.end(i)
	case 1, 2:
		l.equal(t.handle.Pause(l.w), t.state == systems.TaskPending)
		if t.state == systems.TaskPending {
			t.state, t.left = systems.TaskPaused, t.due()-now
		}
	case 3, 4, 5:
		l.equal(t.handle.Resume(l.w), t.state == systems.TaskPaused)
		if t.state == systems.TaskPaused {
			t.began += now + max(t.left, 1) - t.due()
			l.enlist(t)
		}
	case 6:
		alive := t.state != systems.TaskEnded || i == l.firing
		l.equal(t.handle.Restart(l.w), alive)
		if alive {
			t.began, t.n = now, 1
			l.enlist(t)
		}
	case 7:
		t.owner = l.owners[l.rand.IntN(len(l.owners))]
		t.handle.OwnedBy(l.w, t.owner)
	case 8:
		owner := &l.owners[l.rand.IntN(len(l.owners))]
		for i := range l.tasks {
			if l.tasks[i].owner == *owner {
				l.end(i)
			}
		}
		l.w.Despawn(*owner)
		*owner = l.w.Spawn()
	default:
		l.add()
	}
}

func (l *taskList) end(i int) {
	l.tasks[i].state = systems.TaskEnded
	if i == l.firing {
		l.firing = -1
	}
}

func (l *taskList) hear(w *ecs.World, e *events.Event[int]) {
	t := &l.tasks[e.Data]
	l.equal([]int64{int64(e.Data), w.Tick()}, []int64{int64(l.first()), t.due()})
	l.fired++
	if t.repeats {
		t.n++
		l.enlist(t)
	} else {
		t.state, l.firing = systems.TaskEnded, e.Data
	}
	l.change(e.Data)
	l.change(l.rand.IntN(len(l.tasks)))
	l.firing = -1
}

func TestTasksAgreeWithAPlainListThroughRestoresAndLoads(t *testing.T) {
	seeds := 3
	if os.Getenv("TICKWORK_FULL") != "" {
		seeds = 100
	}
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			l := &taskList{clockRig: newClockRig(t), rand: ecs.Rand(seed), firing: -1}
			l.w.Use(listedAlarm)
			listedAlarm.On(l.w, 0, l.hear)
			l.owners = [...]ecs.Entity{l.w.Spawn(), l.w.Spawn(), l.w.Spawn()}
			var snapshot engine.Snapshot
			var kept taskList
			for round := 0; l.w.Tick() < 14_000; round++ {
				l.add()
				l.change(l.rand.IntN(len(l.tasks)))
				l.run(1 + l.rand.IntN(150))
				if first := l.first(); first >= 0 && l.tasks[first].due() <= l.w.Tick() {
					t.Fatalf("task %d did not fire at %d", first, l.tasks[first].due())
				}
				switch round % 9 {
				case 0:
					l.equal(l.Snapshot(&snapshot), nil)
					kept.tasks, kept.owners = slices.Clone(l.tasks), l.owners
				case 2:
					l.equal(l.Restore(&snapshot), nil)
					l.tasks, l.owners = kept.tasks, kept.owners
				case 5:
					l.reload()
				}
			}
			l.equal(l.fired > 300, true)
		})
	}
}
