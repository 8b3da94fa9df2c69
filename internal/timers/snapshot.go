package timers

import "github.com/tickwork/tickwork/internal/core"

// A snapshot is a copy of the tables or, when they are mostly empty, a list of
// the tasks from which a restore builds them again.
type snapshot struct {
	state
	sparse bool
	tick   int64
	listed []listedTask // in the order of firing
}

type listedTask struct {
	index uint32
	task  task
}

func (s *state) copyFrom(src *state) int {
	s.freeze = src.freeze
	return s.slots.CopyFrom(&src.slots) + core.CopySlice(&s.tasks, src.tasks) + s.owned.CopyFrom(&src.owned) +
		s.wheels[Game].copyFrom(&src.wheels[Game]) + s.wheels[Unfrozen].copyFrom(&src.wheels[Unfrozen])
}

// Snapshot implements [core.Store].
func (t *Timers) Snapshot(reuse any) (any, int) {
	s := core.Reuse[snapshot](reuse)
	if !t.slots.Sparse() {
		s.sparse, s.listed = false, nil
		return s, s.copyFrom(&t.state)
	}
	*s = snapshot{state{slots: s.slots, freeze: t.freeze}, true, t.world.Tick(), s.listed[:0]}
	t.inOrder(func(index uint32) bool {
		s.listed = append(s.listed, listedTask{index, t.tasks[index]})
		return true
	})
	return s, s.slots.CopyFrom(&t.slots) + core.BufferSize(s.listed)
}

// Lend implements [core.Lender].
func (t *Timers) Lend() any {
	if t.slots.Sparse() {
		return nil
	}
	return t
}

// Restore implements [core.Store].
func (t *Timers) Restore(from any) {
	clear(t.closures)
	if other, ok := from.(*Timers); ok {
		t.copyFrom(&other.state)
		return
	}
	s := core.Reuse[snapshot](from)
	table := t.tasks
	t.copyFrom(&s.state)
	if !s.sparse {
		return
	}
	// What the free slots hold does not matter.
	core.Extend(&table, len(s.slots.Generations))
	t.tasks = table[:len(s.slots.Generations)]
	for _, listed := range s.listed {
		at := &t.tasks[listed.index]
		*at = listed.task
		if at.phase == pending {
			t.wheels[at.clock].insert(listed.index, at.due, t.freeze.at(s.tick, at.clock))
		}
		if at.owner != 0 {
			t.owned.Add(core.OwnerList(at.owner), listed.index)
		}
	}
}
