package core

import (
	"fmt"
	"slices"
	"strings"
)

// A System is code that runs once a tick.
type System struct {
	Name              string
	Run               func()
	Before, After     []string
	Last, WhileFrozen bool
}

// AddSystem adds a system.
func (w *World) AddSystem(s System) {
	w.RequireSetup(fmt.Sprintf("ecs: system %q was added", s.Name))
	if w.findSystem(s.Name) >= 0 {
		panic(fmt.Sprintf("ecs: two systems are named %q; add the plugin once, or rename one", s.Name))
	}
	w.systems, w.ordered = append(w.systems, s), nil
}

func (w *World) findSystem(name string) int {
	return slices.IndexFunc(w.systems, func(s System) bool { return s.Name == name })
}

// Systems returns the systems in the order in which they run. It panics if one
// names an unknown system, or if no order suits them all.
func (w *World) Systems() []System {
	if len(w.ordered) != len(w.systems) {
		w.ordered = w.orderSystems()
	}
	return w.ordered
}

// orderSystems keeps the order of adding as far as it can. It is the system that
// makes a demand that moves: forward for Before, and back for After.
func (w *World) orderSystems() []System {
	waitsFor := make([][]int, len(w.systems))
	for i, s := range w.systems {
		for _, name := range s.After {
			waitsFor[i] = append(waitsFor[i], w.namedBy(s, name))
		}
		for _, name := range s.Before {
			other := w.namedBy(s, name)
			waitsFor[other] = append(waitsFor[other], i)
		}
	}
	var ordered []System
	done := make([]bool, len(w.systems))
	waiting := func(i int) bool { return !done[i] }
	candidates := w.preferredOrder()
	for len(candidates) > 0 {
		next := slices.IndexFunc(candidates, func(i int) bool { return !slices.ContainsFunc(waitsFor[i], waiting) })
		if next < 0 {
			panic(fmt.Sprintf("ecs: systems wait for one another: %s; remove one Before or After", w.cycle(candidates[0], waitsFor, waiting)))
		}
		done[candidates[next]] = true
		ordered = append(ordered, w.systems[candidates[next]])
		candidates = slices.Delete(candidates, next, next+1)
	}
	return ordered
}

// preferredOrder is the order of adding, with those that are Last at the end,
// and each system brought forward to just before the first that it must precede.
func (w *World) preferredOrder() (order []int) {
	seen := make([]bool, len(w.systems))
	var visit func(i int)
	visit = func(i int) {
		if seen[i] {
			return
		}
		seen[i] = true
		for earlier, s := range w.systems {
			if slices.Contains(s.Before, w.systems[i].Name) {
				visit(earlier)
			}
		}
		order = append(order, i)
	}
	for _, last := range [...]bool{false, true} {
		for i, s := range w.systems {
			if s.Last == last {
				visit(i)
			}
		}
	}
	return order
}

func (w *World) namedBy(s System, name string) int {
	i := w.findSystem(name)
	if i < 0 {
		var known []string
		for _, other := range w.systems {
			known = append(known, other.Name)
		}
		panic(fmt.Sprintf("ecs: system %q is ordered against %q, which no plugin has added; add that plugin, or name one of %q", s.Name, name, known))
	}
	return i
}

// cycle follows what a system waits for until it meets one again.
func (w *World) cycle(i int, waitsFor [][]int, waiting func(int) bool) string {
	var path []int
	for !slices.Contains(path, i) {
		path = append(path, i)
		i = waitsFor[i][slices.IndexFunc(waitsFor[i], waiting)]
	}
	var names []string
	for _, member := range append(path[slices.Index(path, i):], i) {
		names = append(names, fmt.Sprintf("%q", w.systems[member].Name))
	}
	return strings.Join(names, " after ")
}

// SetProbe sets a function that hears each phase of a tick as it begins, and
// "" when the tick is over. A profiler reads its own clock there.
func (w *World) SetProbe(probe func(phase string)) { w.probe = probe }

// Enter tells the probe that a phase begins.
func (w *World) Enter(phase string) {
	if w.probe != nil {
		w.probe(phase)
	}
}
