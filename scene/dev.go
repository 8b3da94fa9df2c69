//go:build tickwork_dev

package scene

import "github.com/tickwork/tickwork/ecs"

// RebuildLevel is [ChangeLevel] to the current level, at once and between ticks. deliver
// empties the queue of events. It exists only in the builds of "tickwork dev".
func RebuildLevel(w *ecs.World, deliver func()) {
	if p := progressOf(w); p.Asked.Level == "" {
		ChangeLevel(w, p.Level)
	}
	for stages := 0; nextStage(w); stages++ {
		checkStages(stages)
		deliver()
	}
}
