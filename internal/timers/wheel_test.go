package timers

import (
	"slices"
	"testing"
	"time"

	"github.com/tickwork/tickwork/internal/core"
)

func newTimers() (*Timers, func()) {
	w := core.NewWorld(60, 0)
	w.Use(Def)
	t := Of(w)
	t.Prefetch = func([]uint32) uint32 { return 0 }
	return t, func() {
		w.Advance()
		t.Turn()
		t.FireDue()
	}
}

func TestATickDoesNotLookAtTasksThatAreNotDue(t *testing.T) {
	timers, tick := newTimers()
	fired := 0
	timers.Wake = func(uint32) { fired++ }
	for seconds := range time.Duration(100) {
		timers.WakeAfter((100+seconds)*time.Second, 0, Game)
	}
	// Without the table, reading any task panics.
	tasks := timers.tasks
	timers.tasks = nil
	for range 5999 {
		tick()
	}
	timers.tasks = tasks
	tick()
	if fired != 1 {
		t.Fatalf("%d tasks fired by 100 s, want 1", fired)
	}
}

func TestACrowdedTickKeepsItsOrderWhateverIsCancelled(t *testing.T) {
	timers, tick := newTimers()
	var got []uint32
	timers.Wake = func(run uint32) { got = append(got, run) }
	for from := 0; from < 60; from += 3 {
		for to := from; to <= 60; to += 4 {
			var handles []core.Handle
			var want []uint32
			for i := range 60 {
				handles = append(handles, timers.WakeAfter(0, uint32(i), Game))
				if i < from || i >= to {
					want = append(want, uint32(i))
				}
			}
			for _, h := range handles[from:to] {
				timers.Cancel(h)
			}
			timers.WakeAfter(0, 60, Game)
			got = got[:0]
			tick()
			if !slices.Equal(got, append(want, 60)) {
				t.Fatalf("with %d to %d cancelled, the order is %v", from, to, got)
			}
		}
	}
}
