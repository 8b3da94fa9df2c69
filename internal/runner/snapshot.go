package runner

import "github.com/tickwork/tickwork/internal/core"

// A snapshot is a copy of the tables or, when they are mostly empty, a list of
// the runs from which a restore builds them again.
type snapshot struct {
	state
	sparse bool
	listed []listedRun
}

type listedRun struct {
	index, channel uint32 // the channel is that of an await
	run            run
}

func (s *state) copyFrom(src *state) int {
	return s.slots.CopyFrom(&src.slots) + core.CopySlice(&s.runs, src.runs) + core.CopySlice(&s.held, src.held) +
		s.byEntity.CopyFrom(&src.byEntity) + s.byEvent.CopyFrom(&src.byEvent) + s.byTarget.CopyFrom(&src.byTarget)
}

// Snapshot implements [core.Store].
func (r *Runner) Snapshot(reuse any) (any, int) {
	s := core.Reuse[snapshot](reuse)
	if !r.slots.Sparse() {
		s.sparse, s.listed = false, nil
		return s, s.copyFrom(&r.state)
	}
	*s = snapshot{state{slots: s.slots, held: s.held}, true, s.listed[:0]}
	for i := range uint32(len(r.runs)) {
		if !r.slots.Live(r.slots.At(i)) {
			continue
		}
		listed := listedRun{index: i, run: r.runs[i]}
		if listed.run.awaiting {
			listed.channel = r.channelOf(r.stepOf(&listed.run)).Index
		}
		s.listed = append(s.listed, listed)
	}
	return s, s.slots.CopyFrom(&r.slots) + core.CopySlice(&s.held, r.held) + core.BufferSize(s.listed)
}

// Lend implements [core.Lender].
func (r *Runner) Lend() any {
	if r.slots.Sparse() {
		return nil
	}
	return r
}

// Restore implements [core.Store].
func (r *Runner) Restore(from any) {
	if other, ok := from.(*Runner); ok {
		r.copyFrom(&other.state)
		return
	}
	s := core.Reuse[snapshot](from)
	table := r.runs
	r.copyFrom(&s.state)
	if !s.sparse {
		return
	}
	// What the free slots hold does not matter.
	core.Extend(&table, len(s.slots.Generations))
	r.runs = table[:len(s.slots.Generations)]
	for _, listed := range s.listed {
		at := &r.runs[listed.index]
		*at = listed.run
		if at.parent == 0 {
			r.byEntity.Add(core.OwnerList(at.entity), listed.index)
		}
		if at.awaiting {
			r.byEvent.Add(listed.channel, listed.index)
		}
		if at.joins != 0 {
			r.byTarget.Add(uint32(at.joins)-1, listed.index)
		}
	}
}
