package timers

// A farEntry is a task beyond the wheel's reach, in a binary heap.
type farEntry struct {
	due    int64
	serial uint64
	task   uint32
}

func (a farEntry) before(b farEntry) bool {
	return a.due < b.due || a.due == b.due && a.serial < b.serial
}

// turn brings in the tasks that tick now has come within reach of.
func (w *wheel) turn(now int64) {
	for len(w.far) > 0 && w.far[0].due-now < wheelTicks {
		nearest := w.far[0]
		w.removeFar(0)
		w.push(nearest.task, nearest.due)
	}
}

func (w *wheel) pushFar(task uint32, due int64) {
	w.serial++
	w.far = append(w.far, farEntry{})
	w.sift(len(w.far)-1, farEntry{due, w.serial, task})
}

func (w *wheel) removeFar(at int) {
	last := w.far[len(w.far)-1]
	w.far = w.far[:len(w.far)-1]
	if at < len(w.far) {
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
	w.places[entry.task] = inHeap + uint32(at)
}
