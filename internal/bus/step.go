package bus

import (
	"github.com/zeebo/xxh3"

	"github.com/tickwork/tickwork/internal/core"
)

// A Stepper runs the ticks of a match, and reports what each did. It differs from
// the game's own Step in two ways: a panic while a player's command is carried out
// abandons only that command, and observers hear an effect only if it is played.
type Stepper struct {
	world  *core.World
	bus    *Bus
	report Report
}

// A Report is what one tick did. It holds until the next.
type Report struct {
	Refusals []Refusal
	// Spawns is empty unless [Stepper.ReportSpawns] has been called.
	Spawns  []Spawn
	Effects []Effect
	// Reached is how many of the commands were begun.
	Reached int
	// Crash is the panic that left the rest of the tick undone, or nil.
	Crash *Panic
	// Unsaveable is set while a pending task stops the game from being saved.
	Unsaveable error

	current int // the command that is being carried out, or NoCommand
}

// NoCommand stands in for the place of a command among those of its tick.
const NoCommand = -1

// A Panic is one of the game's code, recovered.
type Panic struct{ Message, Stack string }

// A Refusal is a command that was not carried out or, with a Panic, not to its end.
type Refusal struct {
	Command int
	Panic   *Panic
}

// A Spawn is an entity that the tick made.
type Spawn struct {
	Entity core.Handle
	// Command is the one that led to it at once, or [NoCommand].
	Command int
	// Components is a digest of which saved components it has at the end of the tick,
	// and Values one of the tick and of their values too.
	Components, Values uint64
}

// NewStepper returns a stepper for the world of a game.
func NewStepper(w *core.World) *Stepper {
	return &Stepper{world: w, bus: Of(w), report: Report{current: NoCommand}}
}

// ReportSpawns fills in [Report.Spawns] from now on. Call it for both of two games
// of which one is restored from the other.
func (s *Stepper) ReportSpawns() {
	s.world.NoteBirths()
	s.world.SetSpawnProbe(func(e core.Handle) {
		s.report.Spawns = append(s.report.Spawns, Spawn{Entity: e, Command: s.report.current})
	})
}

// DropObservers cancels those of every event type.
func (s *Stepper) DropObservers() {
	for _, c := range s.bus.Channels {
		c.observers.CancelAll()
	}
}

// Step runs one tick. It does not panic.
func (s *Stepper) Step(commands []Command) *Report {
	r := &s.report
	s.bus.DropEffects()
	*r = Report{Refusals: r.Refusals[:0], Spawns: r.Spawns[:0], current: NoCommand}
	s.bus.Step(commands, r)
	for i := range r.Spawns {
		spawn := &r.Spawns[i]
		spawn.Values = s.world.Birth(spawn.Entity)
		s.world.SavedComponents(spawn.Entity, func(d *core.Def) { spawn.Components += xxh3.HashString(d.Name()) })
	}
	r.Effects = s.bus.effects
	return r
}

// Begin notes that the tick has come to its next command.
func (r *Report) Begin() { r.current, r.Reached = r.Reached, r.Reached+1 }

// End notes what became of that command. cause is nil unless it was abandoned.
func (r *Report) End(taken bool, cause *Panic) {
	if !taken || cause != nil {
		r.Refusals = append(r.Refusals, Refusal{r.current, cause})
	}
	r.current = NoCommand
}
