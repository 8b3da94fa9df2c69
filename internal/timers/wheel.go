package timers

import (
	"iter"
	"math/bits"

	"github.com/tickwork/tickwork/internal/core"
)

// wheelTicks is how many ticks ahead the wheel reaches: over a minute at 60 Hz.
const wheelTicks = 4096

// A wheel orders tasks by due tick, and by time of insertion within one.
//
// A task due within wheelTicks ticks is in the list of its tick. Later ones wait in
// a heap and enter the wheel on the first tick that reaches them, before any
// task can be put there directly. So there is no cascading, and no tick pays
// for more than the tasks that enter or fire.
type wheel struct {
	ends   []ends   // by due tick modulo wheelTicks; empty until first used
	chunks []chunk  // the first is unused, so that zero means none
	spare  uint32   // the first free chunk; the others follow by next
	places []uint32 // by task: chunk*chunkStride + position, or inHeap + position
	far    []farEntry
	serial uint64
}

// room is kept here and not in the last chunk, so that a push only writes to that
// chunk, and need not wait for it to come from memory.
type ends struct{ first, last, room uint32 }

// A chunk is two cache lines of a tick's list. With a link in each task instead,
// the tasks could be fetched from memory only one after another.
type chunk struct {
	tasks          [chunkSize]uint32
	vacated        uint32 // a bit for each position whose task has left
	next, previous uint32
}

const (
	chunkSize   = 29
	chunkStride = 32
	inHeap      = 1 << 31
)

// filled has a bit for each position of a list's chunk that holds a task.
func (c *chunk) filled(list *ends) uint32 {
	written := uint32(1<<chunkSize - 1)
	if c.next == 0 {
		written >>= list.room
	}
	return written &^ c.vacated
}

func (w *wheel) insert(task uint32, due, now int64) {
	core.Extend(&w.places, int(task)+1)
	if due-now < wheelTicks {
		w.push(task, due)
	} else {
		w.pushFar(task, due)
	}
}

func (w *wheel) push(task uint32, due int64) {
	if len(w.ends) == 0 {
		core.Extend(&w.ends, wheelTicks)
		w.chunks = append(w.chunks, chunk{})
	}
	list := &w.ends[due&(wheelTicks-1)]
	if list.room == 0 {
		w.extend(list)
	}
	position := chunkSize - list.room
	list.room--
	w.chunks[list.last].tasks[position] = task
	w.places[task] = list.last*chunkStride + position
}

func (w *wheel) extend(list *ends) {
	fresh := w.spare
	if fresh == 0 {
		fresh = uint32(len(w.chunks))
		w.chunks = append(w.chunks, chunk{})
	}
	c := &w.chunks[fresh]
	w.spare, c.next, c.previous, c.vacated = c.next, 0, list.last, 0
	if list.last == 0 {
		list.first = fresh
	} else {
		w.chunks[list.last].next = fresh
	}
	list.last, list.room = fresh, chunkSize
}

func (w *wheel) remove(task uint32, due int64) {
	if place := w.places[task]; place >= inHeap {
		w.removeFar(int(place - inHeap))
	} else {
		w.vacate(&w.ends[due&(wheelTicks-1)], place/chunkStride, place%chunkStride)
	}
}

func (w *wheel) vacate(list *ends, number, position uint32) {
	c := &w.chunks[number]
	c.vacated |= 1 << position
	if c.filled(list) != 0 {
		return
	}
	if c.previous == 0 {
		list.first = c.next
	} else {
		w.chunks[c.previous].next = c.next
	}
	if c.next == 0 {
		list.last, list.room = c.previous, 0
	} else {
		w.chunks[c.next].previous = c.previous
	}
	c.next, w.spare = w.spare, number
}

// pop removes the first task that is due on a tick within reach.
func (w *wheel) pop(due int64) (task uint32, ok bool) {
	if w.idle(due) {
		return 0, false
	}
	list := &w.ends[due&(wheelTicks-1)]
	c := &w.chunks[list.first]
	position := uint32(bits.TrailingZeros32(c.filled(list)))
	task = c.tasks[position]
	w.vacate(list, list.first, position)
	return task, true
}

func (w *wheel) idle(due int64) bool {
	return len(w.ends) == 0 || w.ends[due&(wheelTicks-1)].first == 0
}

// dueOn yields, in order, the tasks of a tick within reach.
func (w *wheel) dueOn(due int64) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		list := &w.ends[due&(wheelTicks-1)]
		for number := list.first; number != 0; number = w.chunks[number].next {
			c := &w.chunks[number]
			for left := c.filled(list); left != 0; left &= left - 1 {
				if !yield(c.tasks[bits.TrailingZeros32(left)]) {
					return
				}
			}
		}
	}
}

func (w *wheel) copyFrom(src *wheel) int {
	w.spare, w.serial = src.spare, src.serial
	return core.CopySlice(&w.ends, src.ends) + core.CopySlice(&w.chunks, src.chunks) +
		core.CopySlice(&w.places, src.places) + core.CopySlice(&w.far, src.far)
}
