package core

import "github.com/tickwork/tickwork/internal/callstack"

// A transition is a change whose hooks are under way: an entity gains or loses a
// component, or is despawned. Hooks may change the world, so transitions nest.
// Knowing of the outer ones is what keeps attach and detach hooks paired.
type transition struct {
	entity       Handle
	column       *Column // nil for a despawn
	phase        phase
	started      bool        // a hook has been called
	own, general []*Callback // the hooks that are yet to be called
	outer        int32       // the position of this slot's transition before, plus one
}

type phase uint8

const (
	finished phase = iota
	arriving
	leaving
)

// transitions is the stack of them. Those of one entity slot are chained, so a
// search costs the same however many other entities are changing.
type transitions struct {
	stack     []transition
	innermost []int32 // by entity index: a position in the stack, plus one
}

// push returns the position of the new transition.
func (t *transitions) push(change transition) int {
	callstack.Descend(len(t.stack))
	index := change.entity.Index()
	Extend(&t.innermost, int(index)+1)
	change.outer = t.innermost[index]
	t.stack = append(t.stack, change)
	t.innermost[index] = int32(len(t.stack))
	return len(t.stack) - 1
}

// popTo removes all but the first n.
func (t *transitions) popTo(n int) {
	for i := len(t.stack) - 1; i >= n; i-- {
		t.innermost[t.stack[i].entity.Index()] = t.stack[i].outer
	}
	t.stack = t.stack[:n]
}

// find returns the position of a transition, or -1.
func (t *transitions) find(e Handle, c *Column, p phase) int {
	if int(e.Index()) >= len(t.innermost) {
		return -1
	}
	for i := t.innermost[e.Index()] - 1; i >= 0; i = t.stack[i].outer - 1 {
		if change := &t.stack[i]; change.entity == e && change.column == c && change.phase == p {
			return int(i)
		}
	}
	return -1
}

// runHooks calls the hooks that a transition has left. Each is taken off the list
// before it is called, so a hook that leads back here is not called again.
func (t *transitions) runHooks(position int) {
	for {
		change := &t.stack[position] // a hook may have moved the stack
		if len(change.own) == 0 {
			change.own, change.general = change.general, nil
		}
		if len(change.own) == 0 {
			return
		}
		hook := change.own[0]
		change.own, change.started = change.own[1:], true
		if hook.Call != nil {
			hook.Call.(Hook)(change.entity, change.column)
		}
	}
}

func (t *transitions) finishArrival(position int) {
	t.runHooks(position)
	t.stack[position].phase = finished
}

func (t *transitions) cancel(position int) {
	change := &t.stack[position]
	change.phase, change.own, change.general = finished, nil, nil
}
