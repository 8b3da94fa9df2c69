package runner

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/plain"
)

func (s *state) copyFrom(src *state) int {
	return s.slots.CopyFrom(&src.slots) + core.CopySlice(&s.runs, src.runs) +
		s.byEntity.CopyFrom(&src.byEntity) + s.byEvent.CopyFrom(&src.byEvent)
}

// Snapshot implements [core.Store].
func (r *Runner) Snapshot(reuse any) (any, int) {
	s := core.Reuse[state](reuse)
	return s, s.copyFrom(&r.state)
}

// Restore implements [core.Store].
func (r *Runner) Restore(snapshot any) { r.copyFrom(core.Reuse[state](snapshot)) }

// Busy reports whether a step is executing.
func (r *Runner) Busy() bool { return r.depth > 0 }

// The field names of these types are part of the save format.
type (
	record struct {
		Slots core.Slots
		Runs  []runRecord // each followed by the run that it has called
	}
	runRecord struct {
		Run    core.Handle
		Entity core.Handle
		Script string
		Called bool // by the run before it
		Locals plain.Raw

		Wait  string
		Label string
		Step  int32  // only without a label
		Shape uint32 // only without a label
		Event string
		Task  core.Handle
		Mark  uint64
	}
)

var recordType = plain.MustOf[record]()

// Encode implements [core.Section].
func (r *Runner) Encode(e *core.Encoder) {
	saved := record{Slots: r.slots.Saved(), Runs: slices.Grow([]runRecord(nil), r.slots.Count())}
	for i := range uint32(len(r.runs)) {
		if r.runs[i].parent != 0 {
			continue
		}
		for h := r.slots.At(i); r.slots.Live(h); h = r.runs[h.Index()].child {
			saved.Runs = append(saved.Runs, r.record(e, h))
		}
	}
	if saved.Slots.Generations != nil {
		plain.Encode(&e.Encoder, recordType, &saved)
	}
}

func (r *Runner) record(e *core.Encoder, h core.Handle) runRecord {
	at := &r.runs[h.Index()]
	script, s := r.scripts[at.script], r.stepOf(at)
	saved := runRecord{
		Run: h, Entity: at.entity, Script: script.def.Name(), Called: at.parent != 0,
		Locals: script.locals.Encode(e, at.locals),
		Wait:   s.Op.String(), Label: s.Label, Task: at.task, Mark: at.mark,
	}
	if s.Label == "" {
		saved.Step, saved.Shape = at.step, script.shape
	}
	if s.Op == Await {
		saved.Event = s.Uses.Name()
	}
	return saved
}

// Decode implements [core.Section].
func (r *Runner) Decode(l *core.Loader, raw plain.Raw) error {
	var saved record
	if err := plain.Decode(&l.Decoder, recordType, raw, &saved); err != nil {
		return err
	}
	r.slots = saved.Slots
	if err := r.slots.Check(len(saved.Runs), func(i int) core.Handle { return saved.Runs[i].Run }); err != nil {
		return err
	}
	r.runs = make([]run, len(r.slots.Generations))
	for rest := saved.Runs; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].Called {
			n++
		}
		if err := r.loadChain(l, rest[:n]); err != nil {
			return err
		}
		rest = rest[n:]
	}
	return nil
}

// loadChain loads a run and those that it has called, or drops them together.
func (r *Runner) loadChain(l *core.Loader, chain []runRecord) error {
	entity := chain[0].Entity
	if d, _, err := l.Resolve(core.KindScript, chain[0].Script); d == nil {
		for i := range chain {
			r.slots.Release(chain[i].Run.Index())
		}
		return err
	}
	if entity != 0 && !r.world.Alive(entity) {
		return fmt.Errorf("script %q: entity %v does not exist", chain[0].Script, entity)
	}
	var parent core.Handle
	for i := range chain {
		if err := r.load(l, &chain[i], entity, parent, i < len(chain)-1); err != nil {
			return fmt.Errorf("script %.80q on entity %v: %w", chain[i].Script, entity, err)
		}
		parent = chain[i].Run
	}
	r.byEntity.Add(core.OwnerList(entity), chain[0].Run.Index())
	return nil
}

func (r *Runner) load(l *core.Loader, saved *runRecord, entity, parent core.Handle, calls bool) error {
	d, store, err := l.Resolve(core.KindScript, saved.Script)
	if err != nil {
		return err
	}
	if parent != 0 {
		caller := &r.runs[parent.Index()]
		if d != r.stepOf(caller).Uses {
			return fmt.Errorf("script %q no longer calls it there", r.Name(parent))
		}
		caller.child = saved.Run
	}
	script := store.(interface{ script() *Script }).script()
	step, err := script.locate(saved)
	if err != nil {
		return err
	}
	s, index := &script.steps[step], saved.Run.Index()
	timed := s.Op == Sleep || s.Op == Until
	if calls != (s.Op == Call) || (timed || saved.Task != 0) && !r.timers.Claim(saved.Task, index) {
		return errors.New("nothing would wake it")
	}
	at := &r.runs[index]
	*at = run{entity: entity, parent: parent, task: saved.Task, mark: saved.Mark, script: script.index, step: int32(step)}
	if s.Op == Await {
		if event, _, err := l.Resolve(core.KindEvent, saved.Event); err != nil || event != s.Uses {
			return fmt.Errorf("it awaited %.80q where it now awaits %q", saved.Event, s.Uses.Name())
		}
		at.awaiting = true
		r.byEvent.Add(r.channelOf(s).Index, index)
	}
	at.locals, err = script.locals.Decode(l, saved.Locals)
	return err
}

// locate finds the wait at which a saved run resumes.
func (s *Script) locate(saved *runRecord) (step int, err error) {
	step = int(saved.Step)
	if saved.Label != "" {
		step = slices.IndexFunc(s.steps, func(s Step) bool { return s.Label == saved.Label })
		if step < 0 {
			return 0, fmt.Errorf("it has no wait labelled %.80q any more", saved.Label)
		}
	} else if saved.Shape != s.shape || step < 0 || step >= len(s.steps) {
		return 0, fmt.Errorf("its steps have changed, and the %.20s at step %d, where it was saved, had no Label; keep the old script under this name, or engine.Drop it",
			saved.Wait, saved.Step)
	}
	if op := s.steps[step].Op; op < Sleep || op.String() != saved.Wait {
		return 0, fmt.Errorf("it was saved at a %.20q step that is now %q", saved.Wait, op)
	}
	return step, nil
}
