package script

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/runner"
)

// A Run is what the code of a step gets. It is valid until that code returns,
// even if the run is interrupted meanwhile.
type Run[L any] struct {
	World  *ecs.World
	Entity ecs.Entity
	Locals *L

	handle core.Handle // the fields are those of a runner.Frame
}

// Handle returns the handle that Start gave for this run or, in a script that
// was called, for its outermost caller.
func (r Run[L]) Handle() Handle { return rootOf(r.World, r.handle) }

// Fail ends the script as [Failed] once the current step returns. In a clean-up,
// or after Fail or Finish, it does nothing. In a branch it ends that branch, and
// so fails the wait that has it.
func (r Run[L]) Fail(reason string) { conclude(r.World, r.handle, runner.Failed, reason) }

// Finish ends the script as [Completed] once the current step returns, as a
// return statement would. A caller then goes on with its next step. In a branch
// it ends only that branch.
func (r Run[L]) Finish() { conclude(r.World, r.handle, runner.Completed, "") }

// Outcome tells a clean-up how the script is ending, and why.
func (r Run[L]) Outcome() (outcome Outcome, reason string) { return outcomeOf(r.World, r.handle) }
