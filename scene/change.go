package scene

import (
	"cmp"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
)

// maxStages stops changes that never settle at the same point on every machine.
const maxStages = 1000

// proceed counts the stages of this tick. It leaves the queue last, so each
// stage finds all the events of the one before it delivered.
var proceed = events.New[int]("tickwork.scene.proceed")

func takeStage(w *ecs.World, stages int) {
	if nextStage(w) {
		checkStages(stages)
		events.Send(w, proceed.To(events.Broadcast, stages+1).WithPriority(events.Last))
	}
}

func checkStages(stages int) {
	if stages >= maxStages {
		panic(`scene: a change never settles; break the cycle of levels or states that ask for one another, ` +
			`or have the hooks and listeners that spawn do nothing while scene.CurrentLevel is ""`)
	}
}

// nextStage does one part of what has been asked for, and reports false if
// nothing is left. The order is: leave the state, clear the level or the game,
// start the game, build the level, enter the state.
func nextStage(w *ecs.World) bool {
	p := progresses.Get(w)
	if p.Asked == (request{}) && !p.Clearing {
		return false
	}
	switch asked := p.Asked; {
	case p.Clearing:
		if !sweep(w, p) {
			finishClearing(w, p)
		}
	case asked.State != "" && asked.State == p.State && !asked.Restart:
		p.Asked.State = ""
	case p.State != "" && (asked.State != "" || asked.Restart):
		leaveState(w, p)
	case asked.Restart || asked.Level != "" && p.Level != "":
		p.Level, p.Clearing = "", true
	case asked.Level != "":
		buildLevel(w, p)
	default:
		enterState(w, p)
	}
	return true
}

func finishClearing(w *ecs.World, p *progress) {
	if p.InLevels {
		resetLevel(w)
	}
	p.Clearing = false
	if !p.Asked.Restart {
		return
	}
	asked, wired := p.Asked, wirings.Get(w)
	*p = progress{Fixed: p.Fixed}
	applyFreezes(w)
	if w.Uses(speeches) {
		*speeches.Get(w) = speech{}
	}
	if wired.start != nil { // a save may ask for what an update has taken away
		wired.resetResources()
		wired.start(w)
	}
	p.Asked.Level, p.Asked.State = cmp.Or(asked.Level, p.Asked.Level), cmp.Or(asked.State, p.Asked.State)
}
