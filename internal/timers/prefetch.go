package timers

// prefetchBatch is about how many loads a processor can have under way.
const prefetchBatch = 64

// prefetch reads what the next due tasks will touch, in loops whose loads do not
// depend on one another, so that their cache misses overlap. With 100,000 tasks
// that more than halves the time of firing them. It changes no state.
func (t *Timers) prefetch(w *wheel, now int64) {
	// The last chunk is known without following the links to it.
	batch, sum := t.batch[:0], w.chunks[w.ends[now&(wheelTicks-1)].last].tasks[0]
	for index := range w.dueOn(now) {
		batch = append(batch, index)
		if len(batch) == prefetchBatch {
			break
		}
	}
	for _, index := range batch {
		sum += t.tasks[index].slot + t.slots.Generations[index]
	}
	// Neighbours are mostly of one kind, and each group takes one call.
	for len(batch) > 0 {
		first, n := &t.tasks[batch[0]], 0
		for ; n < len(batch); n++ {
			at := &t.tasks[batch[n]]
			if at.kind != first.kind || at.channel != first.channel {
				break
			}
			batch[n] = at.slot
		}
		switch first.kind {
		case kindEvent:
			sum += t.bus.Channels[first.channel].Values.Prefetch(batch[:n])
		case kindWake:
			sum += t.Prefetch(batch[:n])
		}
		batch = batch[n:]
	}
	t.prefetched = sum
}
