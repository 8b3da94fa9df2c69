package script

import (
	"fmt"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/runner"
)

// Steps collects the steps of a script while [New] builds it. Each method adds
// a step that runs later, so the code that builds a script never sees a world.
type Steps[L any] struct{ list stepList }

type stepList struct {
	name   string
	steps  []runner.Step
	needs  []core.Definer
	blocks int // how many If, Else and While bodies are open in this branch
	scope  int // the first step of the branch that is open, or 0
	built  bool
}

func (l *stepList) refuse(format string, args ...any) {
	panic(fmt.Sprintf("script: %q: ", l.name) + fmt.Sprintf(format, args...))
}

func (l *stepList) add(step runner.Step) int {
	step.Scope = l.scope
	l.steps = append(l.open().steps, step)
	return len(l.steps) - 1
}

func (l *stepList) open() *stepList {
	if l.built {
		l.refuse("a step was changed while the script was running; list steps in the function given to New, and choose between them with If")
	}
	return l
}

func (l *stepList) block(body func()) {
	l.blocks++
	body()
	l.blocks--
}

// land makes the jump at index lead to the next step that is added.
func (l *stepList) land(jump int) { l.steps[jump].To = len(l.steps) }

func action[L any](f func(Run[L])) func(runner.Frame) {
	return func(frame runner.Frame) { f(runOf[L](frame)) }
}

func question[L, T any](f func(Run[L]) T) func(runner.Frame) T {
	return func(frame runner.Frame) T { return f(runOf[L](frame)) }
}

// Use names definitions that the steps need, so that declaring the script
// declares them too.
func (s *Steps[L]) Use(definitions ...ecs.Definition) {
	for _, d := range definitions {
		s.list.needs = append(s.list.open().needs, d)
	}
}

// Do adds a step that calls f.
func (s *Steps[L]) Do(f func(r Run[L])) { s.list.add(runner.Step{Op: runner.Do, Do: action(f)}) }

// Defer adds a clean-up. If the run has passed this step, f is called once,
// however the run ends, and later clean-ups go first. A restore runs none.
// A clean-up that panics skips no other, and one that despawns the entity has
// the others run first. In a branch of [Steps.All] or [Steps.First], it is
// called when that branch ends.
//
// It panics inside If or While: move that body into a script of its own, and
// [Call] it.
func (s *Steps[L]) Defer(f func(r Run[L])) {
	if s.list.blocks > 0 {
		s.list.refuse("Defer is inside If or While; move that body into a script of its own, and Call it")
	}
	s.list.add(runner.Step{Op: runner.Defer, Do: action(f)})
}

// Require adds a step that fails the run with reason unless condition holds.
func (s *Steps[L]) Require(condition func(r Run[L]) bool, reason string) {
	s.Do(func(r Run[L]) {
		if !condition(r) {
			r.Fail(reason)
		}
	})
}

// If makes the steps that body adds run only if condition holds.
func (s *Steps[L]) If(condition func(r Run[L]) bool, body func()) Branch {
	test := s.list.add(runner.Step{Op: runner.JumpUnless, Test: question(condition)})
	s.list.block(body)
	s.list.land(test)
	return Branch{&s.list, test}
}

// A Branch is the result of [Steps.If].
type Branch struct {
	list *stepList
	test int
}

// Else makes the steps that body adds run only if the condition does not hold.
// It must follow its If directly.
func (b Branch) Else(body func()) {
	if b.list.steps[b.test].To != len(b.list.steps) {
		b.list.refuse("Else does not follow its If directly; write s.If(...).Else(...)")
	}
	skip := b.list.add(runner.Step{Op: runner.Jump})
	b.list.land(b.test)
	b.list.block(body)
	b.list.land(skip)
}

// While repeats the steps that body adds for as long as condition holds. A loop
// that never waits panics after [MaxSteps].
func (s *Steps[L]) While(condition func(r Run[L]) bool, body func()) {
	test := s.list.add(runner.Step{Op: runner.JumpUnless, Test: question(condition)})
	s.list.loop(test, body)
	s.list.land(test)
}

// Forever repeats the steps that body adds until the run is ended.
func (s *Steps[L]) Forever(body func()) { s.list.loop(len(s.list.steps), body) }

func (l *stepList) loop(start int, body func()) {
	l.block(body)
	l.add(runner.Step{Op: runner.Jump, To: start})
}
