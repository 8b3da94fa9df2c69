package ecs

import (
	"fmt"
	"slices"

	"github.com/tickwork/tickwork/internal/core"
)

// AddSystem adds a function that runs once a tick, after those added before it.
// The name appears in the inspector and must be unique. A system keeps its
// state in components and resources: captured variables are not saved. It panics
// in a tick: to switch a system on and off, give it a [System.If].
func (w *World) AddSystem(name string, system func(w *World)) {
	w.Schedule(System{Name: name, Run: system})
}

// A System is a system with its place in the tick and its condition.
type System struct {
	// Name appears in the inspector and must be unique.
	Name string
	Run  func(w *World)
	// Before and After name other systems, which may be added later. This one
	// moves as little as it must, and the rest keep the order of adding.
	Before, After []string
	// If is asked on each tick, at the system's turn. Nil means always.
	If func(w *World) bool
	// Last puts it after all systems without Last, whenever they are added,
	// unless a Before or an After says otherwise.
	Last bool
	// WhileFrozen has it run on frozen ticks too, as the system of a menu must.
	// See scene.Freeze.
	WhileFrozen bool
}

// Schedule is [World.AddSystem] for a system that runs before or after others,
// or under a condition. An unknown name or a cycle panics in the next tick.
func (w *World) Schedule(s System) {
	if s.Run == nil {
		panic(fmt.Sprintf("ecs: system %q has nothing to run; give it a function", s.Name))
	}
	run := func() {
		if s.If == nil || s.If(w) {
			s.Run(w)
		}
	}
	w.core().AddSystem(core.System{
		Name: s.Name, Run: run, Before: slices.Clone(s.Before), After: slices.Clone(s.After),
		Last: s.Last, WhileFrozen: s.WhileFrozen,
	})
}
