package script

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/internal/runner"
)

// Steps collects the steps of a script while [New] builds it. Each method adds
// a step that runs later, so the code that builds a script never sees a world.
type Steps[L any] struct{ list stepList }

// Use names definitions that the steps need, so that declaring the script
// declares them too.
func (s *Steps[L]) Use(definitions ...ecs.Definition) { s.list.use(definitions...) }

// Do adds a step that calls f.
func (s *Steps[L]) Do(f func(r Run[L])) { s.list.do(runner.Do, function(&f)) }

// Defer adds a clean-up. If the run has passed this step, f is called once,
// however the run ends, and later clean-ups go first. A restore runs none.
// A clean-up that panics skips no other, and one that despawns the entity has
// the others run first. In a branch of [Steps.All] or [Steps.First], it is
// called when that branch ends.
//
// It panics inside If or While: move that body into a script of its own, and
// [Call] it.
func (s *Steps[L]) Defer(f func(r Run[L])) { s.list.do(runner.Defer, function(&f)) }

// Require adds a step that fails the run with reason unless condition holds.
func (s *Steps[L]) Require(condition func(r Run[L]) bool, reason string) {
	s.list.require(function(&condition), reason)
}

// If makes the steps that body adds run only if condition holds.
func (s *Steps[L]) If(condition func(r Run[L]) bool, body func()) Branch {
	return s.list.branch(function(&condition), body)
}

// A Branch is the result of [Steps.If].
type Branch struct{ test place }

// Else makes the steps that body adds run only if the condition does not hold.
// It must follow its If directly.
func (b Branch) Else(body func()) {
	l := b.test.list
	if b.test.step().To != len(l.steps) {
		l.refuse("Else does not follow its If directly; write s.If(...).Else(...)")
	}
	skip := l.add(runner.Step{Op: runner.Jump})
	b.test.leadHere()
	l.block(body)
	skip.leadHere()
}

// While repeats the steps that body adds for as long as condition holds. A loop
// that never waits panics after [MaxSteps].
func (s *Steps[L]) While(condition func(r Run[L]) bool, body func()) {
	s.list.while(function(&condition), body)
}

// Forever repeats the steps that body adds until the run is ended.
func (s *Steps[L]) Forever(body func()) { s.list.loop(len(s.list.steps), body) }
