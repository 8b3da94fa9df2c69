package script

import (
	"fmt"
	"slices"
	"time"
	"unsafe"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/runner"
)

// A stepList is [Steps] without the type of the locals.
type stepList struct {
	name   string
	steps  []runner.Step
	needs  []core.Definer
	blocks int // how many If, Else and While bodies are open in this branch
	scope  int // the first step of the branch that is open, or 0
	built  bool
}

// A place is one step of a list.
type place struct {
	list  *stepList
	index int
}

func (p place) step() *runner.Step { return &p.list.open().steps[p.index] }

func (l *stepList) refuse(format string, args ...any) {
	panic(fmt.Sprintf("script: %q: ", l.name) + fmt.Sprintf(format, args...))
}

func (l *stepList) open() *stepList {
	if l.built {
		l.refuse("a step was changed while the script was running; list steps in the function given to New, and choose between them with If")
	}
	return l
}

func (l *stepList) add(step runner.Step) place {
	step.Scope = l.scope
	l.steps = append(l.open().steps, step)
	return place{l, len(l.steps) - 1}
}

func (l *stepList) block(body func()) {
	l.blocks++
	body()
	l.blocks--
}

// leadHere makes a jump lead to the next step that is added.
func (p place) leadHere() { p.step().To = len(p.list.steps) }

func (l *stepList) use(definitions ...ecs.Definition) {
	for _, d := range definitions {
		l.needs = append(l.open().needs, d)
	}
}

func (l *stepList) do(op runner.Op, f function) {
	if op == runner.Defer && l.blocks > 0 {
		l.refuse("Defer is inside If or While; move that body into a script of its own, and Call it")
	}
	l.add(runner.Step{Op: op, Do: asAction(f)})
}

func (l *stepList) require(condition function, reason string) {
	holds := asTest(condition)
	l.add(runner.Step{Op: runner.Do, Do: func(f runner.Frame) {
		if !holds(f) {
			runner.Of(f.World).Conclude(f.Run, runner.Failed, reason)
		}
	}})
}

func (l *stepList) branch(condition function, body func()) Branch {
	test := l.add(runner.Step{Op: runner.JumpUnless, Test: asTest(condition)})
	l.block(body)
	test.leadHere()
	return Branch{test}
}

func (l *stepList) while(condition function, body func()) {
	test := l.add(runner.Step{Op: runner.JumpUnless, Test: asTest(condition)})
	l.loop(test.index, body)
	test.leadHere()
}

func (l *stepList) loop(start int, body func()) {
	l.block(body)
	l.add(runner.Step{Op: runner.Jump, To: start})
}

func (l *stepList) fork(op runner.Op, branches []func()) place {
	if len(branches) == 0 {
		l.refuse("All or First has no branches; pass at least one")
	}
	wait := l.add(runner.Step{Op: op})
	scope, blocks := l.scope, l.blocks
	for _, branch := range branches {
		l.scope, l.blocks = len(l.steps), 0
		wait.step().Branches = append(wait.step().Branches, l.scope)
		branch()
		l.add(runner.Step{Op: runner.End, To: wait.index})
	}
	l.scope, l.blocks = scope, blocks
	wait.leadHere()
	return wait
}

// sleep lasts d unless duration is set.
func (l *stepList) sleep(d time.Duration, duration function) place {
	wait := l.add(runner.Step{Op: runner.Sleep})
	wait.setDelay(d, duration)
	return wait
}

//go:noinline
func (l *stepList) until(condition function) place {
	return l.add(runner.Step{Op: runner.Until, Test: asTest(condition)})
}

func (l *stepList) await(event *def, accept func(runner.Frame, unsafe.Pointer) bool) place {
	l.use(event)
	return l.add(runner.Step{Op: runner.Await, Uses: event, Accept: accept})
}

func (l *stepList) awaitRun(run function) place {
	wait := l.await(core.DefOf(joined), nil)
	wait.step().Joins = asHandle(run)
	return wait
}

func (l *stepList) call(callee *def, arguments func(runner.Frame, *core.Pool) uint32) place {
	l.use(callee)
	return l.add(runner.Step{Op: runner.Call, Uses: callee, Arguments: arguments})
}

func (p place) setDelay(d time.Duration, duration function) {
	if s := p.step(); duration != nil {
		s.Delay, s.Fixed = asDelay(duration), false
	} else {
		s.Delay, s.Fixed = func(runner.Frame) time.Duration { return d }, true
	}
}

func (p place) label(label string) {
	if slices.ContainsFunc(p.list.steps, func(s runner.Step) bool { return s.Label == label }) {
		p.list.refuse("the label %q is empty or used twice; give each wait its own", label)
	}
	p.step().Label = label
}

// timeout is d unless duration is set.
func (p place) timeout(d time.Duration, duration function) {
	if p.step().Op == runner.Sleep {
		p.list.refuse("a sleep has a Timeout; sleep for the shorter time")
	}
	p.setDelay(d, duration)
}

//go:noinline
func (p place) onFail(handler function) { p.step().OnFail = asFailureHandler(handler) }
