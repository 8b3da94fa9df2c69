package runner

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/plain"
)

// A loading is the work of one Decode.
type loading struct {
	*Runner
	*core.Loader
	status []status // by slot
	// handlings are of the runs that a migration restarts or ends.
	handlings map[core.Handle]core.Handling
	// untimed are the runs at a wait that has gained a timeout.
	untimed []core.Handle
}

type status uint8

const (
	unread    status = iota
	resumed          // it waits as it did
	waitless         // its wait is gone, so it only stands where its clean-ups are right
	discarded        // it is no run any more
)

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
	work := loading{Runner: r, Loader: l, status: make([]status, len(r.runs)), handlings: map[core.Handle]core.Handling{}}
	if err := work.loadRuns(saved.Runs); err != nil {
		return err
	}
	work.scheduleRest()
	return work.loadHeld(saved.Held)
}

func (l *loading) loadRuns(records []runRecord) error {
	blame := func(saved *runRecord, err error) error {
		return fmt.Errorf("script %.80q on entity %v: %w", saved.Script, saved.Entity, err)
	}
	for i := range records {
		saved, parent := &records[i], records[i].Fork
		if saved.Called && i > 0 {
			parent = records[i-1].Run
		}
		if err := l.loadRun(saved, parent); err != nil {
			return blame(saved, err)
		}
	}
	for i := range records {
		if err := l.connect(&records[i]); err != nil {
			return blame(&records[i], err)
		}
	}
	for i := range records {
		if h := records[i].Run; l.status[h.Index()] == discarded {
			l.slots.Release(h.Index())
		}
	}
	return nil
}

var errStuck = errors.New("nothing would wake it")

func (l *loading) loadRun(saved *runRecord, parent core.Handle) error {
	at := &l.runs[saved.Run.Index()]
	*at = run{entity: saved.Entity, parent: parent}
	above := unread
	if l.slots.Live(parent) {
		above, at.entity = l.status[parent.Index()], l.runs[parent.Index()].entity
	}
	if parent != 0 && above == unread {
		return errors.New("its parent is missing")
	}
	if above == discarded || above == waitless && saved.Fork != 0 {
		l.discard(saved)
		return nil
	}
	script, err := scriptNamed(l.Loader, saved.Script)
	if err != nil {
		return err
	}
	if above == resumed && !l.leadsTo(&l.runs[parent.Index()], script, saved.Fork != 0) {
		if !l.Lenient {
			return fmt.Errorf("script %q no longer calls it there; %s", l.Name(parent), remedies)
		}
		l.Note("script %q starts again, since it no longer calls %q there", l.Name(parent), saved.Script)
		l.decide(parent, core.Restart)
		script = nil
	}
	if script == nil {
		l.discard(saved)
		return nil
	}
	if at.entity != 0 && !l.world.Alive(at.entity) {
		return fmt.Errorf("entity %v does not exist", at.entity)
	}
	at.script = script.index
	return l.place(saved, script, at)
}

// leadsTo reports whether the wait of parent forks, or calls, a run of script.
func (l *loading) leadsTo(parent *run, script *Script, branch bool) bool {
	s := l.stepOf(parent)
	if branch {
		return s.Branches != nil && script == l.scripts[parent.script]
	}
	return s.Op == Call && script != nil && s.Uses == script.def && parent.child == 0
}

// place puts a run at its wait, or else notes what is to become of it.
func (l *loading) place(saved *runRecord, script *Script, at *run) (err error) {
	scopes := []int{0}
	if saved.Fork != 0 {
		scopes = l.stepOf(&l.runs[at.parent.Index()]).Branches
	}
	step, handling, err := script.locate(l.Loader, saved.Shape, Wait{Label: saved.Label, Step: int(saved.Step), Kind: saved.Wait, Uses: saved.Event})
	fits := step >= 0 && slices.Contains(scopes, script.steps[step].Scope)
	if l.Lenient && handling == core.Resume && (err != nil || !fits) {
		l.Note("script %q starts again, since the wait that it was at is gone", saved.Script)
		handling, err = core.Restart, nil
	}
	switch {
	case err != nil:
		return err
	case handling == core.Resume && !fits:
		return errMoved
	case handling != core.Resume && !fits && saved.Fork != 0:
		l.decide(at.parent, handling)
		l.discard(saved)
		return nil
	case !fits:
		step = slices.IndexFunc(script.steps, func(s Step) bool { return s.Op >= Sleep })
	}
	at.step = int32(step)
	l.adopt(saved.Run, at)
	if saved.Fork != 0 {
		at.locals = l.runs[at.parent.Index()].locals
	} else {
		at.locals, err = script.locals.Decode(l.Loader, saved.Locals)
	}
	if err != nil {
		return err
	}
	if handling == core.Resume {
		return l.resumeWait(saved, at)
	}
	l.status[saved.Run.Index()] = waitless
	l.decide(saved.Run, handling)
	l.dropTask(saved)
	return nil
}

// adopt makes a run the last child of its parent, or one of its entity's runs.
func (l *loading) adopt(h core.Handle, at *run) {
	if at.parent == 0 {
		l.byEntity.Add(core.OwnerList(at.entity), h.Index())
		return
	}
	parent := &l.runs[at.parent.Index()]
	if parent.child == 0 {
		parent.child = h
		return
	}
	last := parent.child
	for l.Sibling(last) != 0 {
		last = l.Sibling(last)
	}
	l.runs[last.Index()].sibling = linkTo(h)
}

func (l *loading) discard(saved *runRecord) {
	l.status[saved.Run.Index()] = discarded
	l.dropTask(saved)
}

func (l *loading) dropTask(saved *runRecord) {
	if _, ok := l.timers.Claim(saved.Task, saved.Run.Index()); ok {
		l.timers.Cancel(saved.Task)
	}
}

func (l *loading) resumeWait(saved *runRecord, at *run) error {
	s, index := l.stepOf(at), saved.Run.Index()
	clock, claimed := l.timers.Claim(saved.Task, index)
	if !claimed && (s.Op == Sleep || s.Op == Until || saved.Task != 0) {
		return errStuck
	}
	l.status[index] = resumed
	at.task, at.mark, at.clock = saved.Task, saved.Mark, clock
	switch s.Op {
	case Await:
		at.awaiting = true
		l.byEvent.Add(l.channelOf(s).Index, index)
	case All, First:
		at.mark = 1 // no later visit has a handle this low
	}
	if s.Op != Sleep && !l.followTimeout(at, s, saved.Limit) {
		l.untimed = append(l.untimed, saved.Run)
	}
	return nil
}

// connect does what needs all the runs to be there.
func (l *loading) connect(saved *runRecord) error {
	h := saved.Run
	if l.status[h.Index()] != resumed {
		return nil
	}
	at := &l.runs[h.Index()]
	s := l.stepOf(at)
	switch {
	case (s.Op == Call || s.Branches != nil) && at.child == 0 && !l.affected(h):
		return errStuck
	case saved.Joins == 0 || s.Joins == nil:
	case l.slots.Live(saved.Joins) && l.status[saved.Joins.Index()] != discarded:
		l.join(h, saved.Joins)
	default:
		l.Joined(at.entity)
	}
	return nil
}

func (l *loading) loadHeld(records []heldRecord) error {
	for _, saved := range records {
		c, slot, err := saved.Message.Load(l.Loader)
		if err != nil {
			return err
		}
		if c != nil {
			l.held = append(l.held, heldEvent{bus.Header{Target: saved.Message.Target, Serial: saved.Serial}, c.Index, slot})
		}
	}
	return nil
}
