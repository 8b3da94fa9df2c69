package core

import (
	"cmp"
	"slices"
)

// A Callback is one function in a list of [Callbacks].
type Callback struct {
	// Call is of the type that its list holds, or nil once it is cancelled.
	Call     any
	Priority int

	order  uint64
	listed bool // it is in the list, cancelled or not
}

// Callbacks is a list of listeners, hooks, trackers or observers. Its slice is appended to
// or replaced, and never changed otherwise, so a loop may add and cancel any: it keeps the
// slice that it began with, and must skip those that are cancelled. Sorting waits for the
// next loop, which makes adding and cancelling cheap.
//
// It has no type parameter, as every package that sees a world would compile it again.
type Callbacks struct {
	all    []*Callback
	live   int
	untidy bool // all is out of order, or holds cancelled ones
	added  uint64
}

// Len returns the number that are not cancelled.
func (list *Callbacks) Len() int { return list.live }

// Current returns the callbacks by priority, and in order of adding within one.
func (list *Callbacks) Current() []*Callback {
	if list.untidy {
		list.tidy()
	}
	return list.all
}

// Add adds one that is no part of the simulation, and returns the function that cancels it.
func (list *Callbacks) Add(call any) (cancel func()) {
	c := list.make(0)
	list.set(c, call)
	return func() { list.set(c, nil) }
}

// Wire is Add for one that is part of the simulation: see [wiring]. changed, unless it is
// nil, is called whenever it has come or gone.
func (list *Callbacks) Wire(w *World, priority int, call any, changed func()) (cancel func()) {
	c := list.make(priority)
	return w.wire(func(connected bool) {
		if connected {
			list.set(c, call)
		} else {
			list.set(c, nil)
		}
		if changed != nil {
			changed()
		}
	})
}

// CancelAll is for a list whose callbacks come from Add.
func (list *Callbacks) CancelAll() {
	for _, c := range list.Current() {
		list.set(c, nil)
	}
}

func (list *Callbacks) make(priority int) *Callback {
	list.added++
	return &Callback{Priority: priority, order: list.added}
}

func (list *Callbacks) set(c *Callback, call any) {
	if (c.Call == nil) == (call == nil) {
		return
	}
	c.Call = call
	if call == nil {
		list.live, list.untidy = list.live-1, true
		if 2*list.live <= len(list.all) {
			list.tidy()
		}
		return
	}
	list.live++
	if !c.listed {
		list.untidy = list.untidy || len(list.all) > 0 && list.all[len(list.all)-1].compare(c) > 0
		list.all, c.listed = append(list.all, c), true
	}
}

func (c *Callback) compare(other *Callback) int {
	return cmp.Or(cmp.Compare(c.Priority, other.Priority), cmp.Compare(c.order, other.order))
}

func (list *Callbacks) tidy() {
	list.all = slices.DeleteFunc(slices.Clone(list.all), func(c *Callback) bool {
		c.listed = c.Call != nil
		return !c.listed
	})
	slices.SortFunc(list.all, (*Callback).compare)
	list.untidy = false
}
