package core

import (
	"fmt"
	"maps"
	"slices"
)

// Wiring is code and tables that plugins set up. It is not state, so a tick may not
// change it. Listeners and hooks are the exception: a game that is never saved may
// add and cancel them in play. Such a change is a rewiring, and as long as it
// stands the state cannot be captured. A restore undoes it.
type wiring struct {
	simulating bool
	switches   uint64 // how often that has been set
	serial     uint64
	rewirings  map[uint64]rewiring // by serial
	afterSetup []func()
}

type rewiring struct {
	undo   func()
	origin callers
}

// SetSimulating says whether a tick or a migration is running.
func (w *World) SetSimulating(running bool) {
	w.wiring.simulating = running
	w.wiring.switches++
}

// Simulating reports whether a tick or a migration is running.
func (w *World) Simulating() bool { return w.wiring.simulating }

// RequireSetup panics in a tick. call names the package and what was tried.
func (w *World) RequireSetup(call string) {
	if w.wiring.simulating {
		panic(call + " in a tick, and no save or rewind would keep that; do it in a plugin, and keep what changes during play in a component or a resource")
	}
}

// wire adds a listener or a hook by calling connect(true), and returns the function
// that cancels it. connect is called with true and false in turn.
func (w *World) wire(connect func(connected bool)) (cancel func()) {
	var connected bool
	var change uint64 // its rewiring, if it has one
	var toggle func()
	toggle = func() {
		connected = !connected
		connect(connected)
		if change != 0 {
			delete(w.wiring.rewirings, change)
			change = 0
		} else if w.wiring.simulating {
			change = w.rewire(toggle)
		}
	}
	toggle()
	return func() {
		if connected {
			toggle()
		} else if !w.wiring.simulating { // no restore is to bring it back
			delete(w.wiring.rewirings, change)
		}
	}
}

func (w *World) rewire(undo func()) uint64 {
	r, serial := rewiring{undo, here()}, w.wiring.serial+1
	w.wiring.serial++
	if w.wiring.rewirings == nil {
		w.wiring.rewirings = map[uint64]rewiring{}
	}
	w.wiring.rewirings[serial] = r
	return serial
}

// Rewired reports whether [World.RewiringError] would fail.
func (w *World) Rewired() bool { return len(w.wiring.rewirings) > 0 }

// RewiringError names the first rewiring, if there is one.
func (w *World) RewiringError() error {
	if !w.Rewired() {
		return nil
	}
	first := w.wiring.rewirings[slices.Min(slices.Collect(maps.Keys(w.wiring.rewirings)))]
	return fmt.Errorf("a listener or a hook was added or cancelled in a tick, at %s; add it in a plugin, and have it test a component or a resource",
		first.origin.user())
}

func (w *World) undoRewirings() {
	if w.Rewired() {
		for _, serial := range slices.Sorted(maps.Keys(w.wiring.rewirings)) {
			w.wiring.rewirings[serial].undo()
		}
	}
}

// SetRewiringsAside lets the rewirings outlive restores, until putBack is called.
func (w *World) SetRewiringsAside() (putBack func()) {
	aside := w.wiring.rewirings
	w.wiring.rewirings = nil
	return func() { w.wiring.rewirings = aside }
}
