package timers

import "github.com/tickwork/tickwork/internal/core"

// spokes is how many ticks ahead the wheel reaches: over a minute at 60 Hz.
const spokes = 4096

// A wheel orders tasks by due tick, and by time of insertion within one.
//
// A task due within spokes ticks is in the list of its tick. Later ones wait in
// a heap and enter the wheel on the first tick that reaches them, before any
// task can be put there directly. So there is no cascading, and no tick pays
// for more than the tasks that enter or fire.
type wheel struct {
	ends   []ends // by due tick modulo spokes; nil until first used
	links  []link // by task
	far    []farEntry
	serial uint64
}

// In ends and link, a task is its index plus one, and zero is none.
type (
	ends struct{ first, last uint32 }
	link struct{ next, previous uint32 }
)

// inHeap in link.previous says that link.next is the task's place in the heap.
const inHeap = ^uint32(0)

type farEntry struct {
	due    int64
	serial uint64
	task   uint32
}

func (a farEntry) before(b farEntry) bool {
	return a.due < b.due || a.due == b.due && a.serial < b.serial
}

func (w *wheel) insert(task uint32, due, now int64) {
	core.Extend(&w.links, int(task)+1)
	if due-now < spokes {
		w.push(task, due)
		return
	}
	w.serial++
	w.far = append(w.far, farEntry{})
	w.sift(len(w.far)-1, farEntry{due, w.serial, task})
}

func (w *wheel) push(task uint32, due int64) {
	core.Extend(&w.ends, spokes)
	list := &w.ends[due&(spokes-1)]
	w.links[task] = link{previous: list.last}
	if list.last == 0 {
		list.first = task + 1
	} else {
		w.links[list.last-1].next = task + 1
	}
	list.last = task + 1
}

func (w *wheel) remove(task uint32, due int64) {
	at := w.links[task]
	if at.previous == inHeap {
		w.removeFar(int(at.next))
		return
	}
	list := &w.ends[due&(spokes-1)]
	if at.previous == 0 {
		list.first = at.next
	} else {
		w.links[at.previous-1].next = at.next
	}
	if at.next == 0 {
		list.last = at.previous
	} else {
		w.links[at.next-1].previous = at.previous
	}
}

// turn brings in the tasks that tick now has come within reach of.
func (w *wheel) turn(now int64) {
	for len(w.far) > 0 && w.far[0].due-now < spokes {
		nearest := w.far[0]
		w.removeFar(0)
		w.push(nearest.task, nearest.due)
	}
}

// pop removes the first task that is due on a tick within reach.
func (w *wheel) pop(due int64) (task uint32, ok bool) {
	if len(w.ends) == 0 || w.ends[due&(spokes-1)].first == 0 {
		return 0, false
	}
	task = w.ends[due&(spokes-1)].first - 1
	w.remove(task, due)
	return task, true
}

func (w *wheel) removeFar(at int) {
	last := w.far[len(w.far)-1]
	if w.far = w.far[:len(w.far)-1]; at < len(w.far) {
		w.sift(at, last)
	}
}

// sift puts entry into the heap, starting from the hole at.
func (w *wheel) sift(at int, entry farEntry) {
	for ; at > 0 && entry.before(w.far[(at-1)/2]); at = (at - 1) / 2 {
		w.place(at, w.far[(at-1)/2])
	}
	for child := 2*at + 1; child < len(w.far); at, child = child, 2*child+1 {
		if child+1 < len(w.far) && w.far[child+1].before(w.far[child]) {
			child++
		}
		if !w.far[child].before(entry) {
			break
		}
		w.place(at, w.far[child])
	}
	w.place(at, entry)
}

func (w *wheel) place(at int, entry farEntry) {
	w.far[at] = entry
	w.links[entry.task] = link{next: uint32(at), previous: inHeap}
}

func (w *wheel) copyFrom(src *wheel) int {
	w.serial = src.serial
	return core.CopySlice(&w.ends, src.ends) + core.CopySlice(&w.links, src.links) + core.CopySlice(&w.far, src.far)
}
