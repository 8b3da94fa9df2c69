package timers

import (
	"cmp"
	"fmt"
	"iter"
	"runtime"
	"slices"

	"github.com/tickwork/tickwork/internal/core"
)

// inOrder yields the pending tasks of each clock in the order of firing, then
// the paused ones.
func (t *Timers) inOrder(yield func(index uint32) bool) {
	for c := range Clock(clocks) {
		w, now := &t.wheels[c], t.Now(c)
		for ahead := range int64(len(w.ends)) {
			for index := range w.dueOn(now + ahead) {
				if !yield(index) {
					return
				}
			}
		}
		t.farOrder = append(t.farOrder[:0], w.far...)
		slices.SortFunc(t.farOrder, func(a, b farEntry) int {
			return cmp.Or(cmp.Compare(a.due, b.due), cmp.Compare(a.serial, b.serial))
		})
		for _, entry := range t.farOrder {
			if !yield(entry.task) {
				return
			}
		}
	}
	for i := range uint32(len(t.tasks)) {
		if t.slots.Live(t.slots.At(i)) && t.tasks[i].phase == paused && !yield(i) {
			return
		}
	}
}

// An Info describes a task to a person.
type Info struct {
	// Event is the name of the event that it sends, if it sends one.
	Event string
	// Closure is the file and line that scheduled it, if it is a closure.
	Closure string
	// Run is the index of the script run that it wakes, if it does neither.
	Run           uint32
	Target, Owner core.Handle
	TicksLeft     int64
	Paused        bool
	Repeats       bool
}

// Count returns the number of pending and paused tasks.
func (t *Timers) Count() int { return len(t.slots.Generations) - len(t.slots.Free) }

// All yields the tasks, soonest first on each clock. The loop must not change them.
func (t *Timers) All() iter.Seq[Info] {
	return func(yield func(Info) bool) {
		for index := range t.inOrder {
			at := &t.tasks[index]
			info := Info{Target: at.target, Owner: at.owner, Repeats: at.repeats}
			info.TicksLeft, info.Paused, _ = t.Left(t.slots.At(index))
			switch at.kind {
			case kindOrphan:
				continue
			case kindEvent:
				info.Event = t.bus.Channels[at.channel].Def.Name()
			case kindClosure:
				info.Closure = t.closures[index].origin()
			case kindWake:
				info.Run = at.slot
			}
			if !yield(info) {
				return
			}
		}
	}
}

func (c Closure) origin() string {
	frame, _ := runtime.CallersFrames([]uintptr{c.PC}).Next()
	return fmt.Sprintf("%s:%d", frame.File, frame.Line)
}
