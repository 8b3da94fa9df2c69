package core

import (
	"fmt"
	"math/bits"
	"slices"
	"time"
)

// Limits on time, which keep its arithmetic within 64 bits.
const (
	MaxRate = 10_000
	MaxTick = 1 << 60
)

// A World is a game's whole state, and the code that is wired to it.
type World struct {
	table    []binding
	declared []declared
	named    map[string]declared

	tick  int64
	rate  int
	rand  uint64
	epoch uint64
	edits uint64

	entities   Slots
	population int
	columns    []*Column
	storage    archetypes

	cursors []*Cursor // the first running ones are in use
	running int

	hooks       hooks
	transitions []transition
	holders     []holder

	systems []System
	probe   func(phase string)
}

// A System is code that runs once a tick.
type System struct {
	Name string
	Run  func()
}

// NewWorld returns an empty world at tick 0.
func NewWorld(rate int, seed uint64) *World {
	w := &World{table: make([]binding, 64), named: map[string]declared{}, rate: rate, rand: seed}
	w.storage.init()
	return w
}

// Tick returns the number of the running tick, or between ticks of the last.
func (w *World) Tick() int64 { return w.tick }

// Rate returns the ticks in a second.
func (w *World) Rate() int { return w.rate }

// Rand returns the state of the random generator.
func (w *World) Rand() *uint64 { return &w.rand }

// Epoch counts restores. It is not state.
func (w *World) Epoch() uint64 { return w.epoch }

// NoteEdit counts a change to the saved entities, components or tasks.
func (w *World) NoteEdit() { w.edits++ }

// Edits returns that count, which is not state.
func (w *World) Edits() uint64 { return w.edits }

// Advance begins the next tick.
func (w *World) Advance() { w.tick++ }

// Nano is the number of fractional units in a tick.
const Nano = uint64(time.Second)

// Span returns d in whole ticks and billionths of a tick. Negative is zero.
func (w *World) Span(d time.Duration) (ticks int64, fraction uint64) {
	hi, lo := bits.Mul64(uint64(max(d, 0)), uint64(w.rate))
	if hi == 0 {
		return int64(lo / Nano), lo % Nano
	}
	whole, fraction := bits.Div64(hi, lo, Nano)
	return int64(whole), fraction
}

// Ticks returns d in ticks, rounded up.
func (w *World) Ticks(d time.Duration) int64 {
	ticks, fraction := w.Span(d)
	if fraction > 0 {
		ticks++
	}
	return ticks
}

// Duration returns the longest duration that [World.Ticks] turns into ticks,
// or the largest there is.
func (w *World) Duration(ticks int64) time.Duration {
	const longest = 1<<63 - 1
	hi, lo := bits.Mul64(uint64(max(ticks, 0)), Nano)
	if hi >= uint64(w.rate) {
		return longest
	}
	d, _ := bits.Div64(hi, lo, uint64(w.rate))
	return time.Duration(min(d, longest))
}

// AddSystem appends a system to the tick.
func (w *World) AddSystem(s System) {
	if slices.ContainsFunc(w.systems, func(other System) bool { return other.Name == s.Name }) {
		panic(fmt.Sprintf("ecs: two systems are named %q; add the plugin once, or rename one", s.Name))
	}
	w.systems = append(w.systems, s)
}

// Systems returns the systems in the order in which they run.
func (w *World) Systems() []System { return w.systems }

// SetProbe sets a function that hears each phase of a tick as it begins, and
// "" when the tick is over. A profiler reads its own clock there.
func (w *World) SetProbe(probe func(phase string)) { w.probe = probe }

// Enter tells the probe that a phase begins.
func (w *World) Enter(phase string) {
	if w.probe != nil {
		w.probe(phase)
	}
}
