package runner

import (
	"slices"

	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/plain"
)

// The field names of these types are part of the save format.
type (
	record struct {
		Slots core.Slots
		Runs  []runRecord // each followed by those that it has called or forked
		Held  []heldRecord
	}
	runRecord struct {
		Run    core.Handle
		Entity core.Handle
		Script string
		Called bool        // by the run before it
		Fork   core.Handle // the run that it is a branch of
		Locals plain.Raw   // a branch has none of its own

		Wait  string
		Label string
		Step  int32  // only without a label
		Shape uint32 // only without a label
		Event string
		Task  core.Handle
		Mark  uint64
		Limit int64       // the ticks from the start of an until to its deadline, if that is fixed
		Joins core.Handle // the run whose end it awaits
	}
	heldRecord struct {
		Serial  uint64
		Message bus.Record
	}
)

var recordType = plain.MustOf[record]()

// Encode implements [core.Section].
func (r *Runner) Encode(e *core.Encoder) {
	saved, count := record{Slots: r.slots.Saved()}, r.slots.Count()
	var tree []core.Handle
	for i := range uint32(len(r.runs)) {
		if !r.slots.Live(r.slots.At(i)) || r.runs[i].parent != 0 {
			continue
		}
		tree = r.appendTree(tree[:0], r.slots.At(i))
		for _, h := range tree {
			if e.Digest {
				r.digest(e, h)
			} else {
				saved.Runs = append(slices.Grow(saved.Runs, count-len(saved.Runs)), r.record(e, h))
			}
		}
	}
	for _, held := range r.held {
		message := r.bus.Channels[held.channel].Record(e, held.header.Target, 0, held.slot)
		saved.Held = append(saved.Held, heldRecord{held.header.Serial, message})
	}
	if saved.Slots.Generations != nil {
		plain.Encode(&e.Encoder, recordType, &saved)
	}
}

func (r *Runner) record(e *core.Encoder, h core.Handle) runRecord {
	at := &r.runs[h.Index()]
	script, s := r.scripts[at.script], r.stepOf(at)
	saved := runRecord{
		Run: h, Entity: at.entity, Script: script.def.Name(),
		Wait: s.Op.String(), Label: s.Label, Task: at.task, Joins: r.follow(at.joins),
	}
	if r.isBranch(at) {
		saved.Fork = at.parent
	} else {
		saved.Called, saved.Locals = at.parent != 0, script.locals.Encode(e, at.locals)
	}
	if s.Label == "" {
		saved.Step, saved.Shape = at.step, script.shape
	}
	if s.Branches == nil {
		saved.Mark = at.mark
	}
	if s.Op == Until && s.Fixed {
		saved.Limit = r.limitOf(s.Delay(Frame{}))
	}
	if s.Op == Await {
		saved.Event = s.Uses.Name()
	}
	return saved
}
