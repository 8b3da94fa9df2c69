package script

import "github.com/tickwork/tickwork/internal/runner"

// ReasonLost is what the clean-ups of a branch are told when another has ended
// its [Steps.First].
const ReasonLost = runner.Lost

// All adds a wait that runs several lists of steps at once, and ends when all
// have ended. They begin in the order given, each going as far as its first
// wait, and they share the run's locals.
//
// A branch may have clean-ups of its own, which run when it ends. [Run.Finish]
// ends only the branch. If one fails, the others are interrupted and the wait
// fails with its reason.
func (s *Steps[L]) All(branches ...func()) Wait[L] { return Wait[L]{s.list.fork(runner.All, branches)} }

// First is [Steps.All] that ends as soon as one branch has. The others are
// interrupted with [ReasonLost], and their clean-ups run before the next step.
// Of two that could end on one tick, the one that is woken first wins. To learn
// which did, end each with a step that writes to the locals.
func (s *Steps[L]) First(branches ...func()) Wait[L] {
	return Wait[L]{s.list.fork(runner.First, branches)}
}
