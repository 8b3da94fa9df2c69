package runner

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tickwork/tickwork/internal/core"
)

// An Outline is all that saves depend on in one script, apart from its locals.
type Outline struct {
	Def   *core.Def
	Shape uint32
	Waits []Wait
}

// A Wait is a step at which a run can be saved.
type Wait struct {
	Label string
	Step  int
	Kind  string
	// Uses is the name of the awaited event or the called script.
	Uses string
	// Timeout is "" for none, a duration, or "computed".
	Timeout string
	// Forks are the labels of the waits that it is in a branch of, outermost first.
	Forks []string
}

// Outlines describes the scripts, in the order of declaration.
func (r *Runner) Outlines() (outlines []Outline) {
	for _, script := range r.scripts {
		outline := Outline{Def: script.def, Shape: script.shape}
		for i := range script.steps {
			if script.steps[i].Op.waits() {
				outline.Waits = append(outline.Waits, script.wait(i))
			}
		}
		outlines = append(outlines, outline)
	}
	return outlines
}

func (s *Script) wait(index int) Wait {
	step := &s.steps[index]
	w := Wait{Label: step.Label, Step: index, Kind: step.Op.String()}
	if step.Uses != nil {
		w.Uses = step.Uses.Name()
	}
	switch {
	case step.Op == Sleep || step.Delay == nil:
	case step.Fixed:
		w.Timeout = step.Delay(Frame{}).String()
	default:
		w.Timeout = "computed"
	}
	for i := range s.steps[:index] {
		if fork := &s.steps[i]; fork.Branches != nil && index < fork.To {
			w.Forks = append(w.Forks, fork.Label)
		}
	}
	return w
}

// CheckWait returns the error, if any, of loading a run that was saved at a
// wait of the script that then had this name and shape.
func (r *Runner) CheckWait(l *core.Loader, name string, shape uint32, old Wait) error {
	script, err := scriptNamed(l, name)
	if script == nil {
		return err
	}
	var forks []string
	for _, fork := range old.Forks {
		label, handling := l.Wait(script.def, fork)
		if handling != core.Resume {
			return nil
		}
		forks = append(forks, label)
	}
	step, handling, err := script.locate(l, shape, old)
	if err != nil || handling != core.Resume {
		return err
	}
	now := script.wait(step)
	if !slices.Equal(now.Forks, forks) {
		return errMoved
	}
	if script.steps[step].Op != Call {
		return nil
	}
	if callee, err := scriptNamed(l, old.Uses); err != nil || callee == nil || callee.def.Name() != now.Uses {
		return fmt.Errorf("it called %.80q where it now calls %q; %s", old.Uses, now.Uses, remedies)
	}
	return nil
}

const remedies = "add an engine.RestartRuns or engine.EndRuns for that wait"

var errMoved = errors.New("its wait has moved into or out of a branch; " + remedies)

// scriptNamed finds what a saved name stands for, or nil if a migration drops it.
func scriptNamed(l *core.Loader, name string) (*Script, error) {
	d, store, err := l.Resolve(core.KindScript, name)
	if d == nil {
		return nil, err
	}
	return store.(*Script), nil
}

// locate finds the step of a saved wait. If a migration takes runs away from
// there, the step may be of another kind now, or gone, which is -1.
func (s *Script) locate(l *core.Loader, shape uint32, saved Wait) (step int, handling core.Handling, err error) {
	label, handling := l.Wait(s.def, saved.Label)
	step = saved.Step
	if label != "" {
		step = slices.IndexFunc(s.steps, func(s Step) bool { return s.Label == label })
	} else if shape != s.shape || step < 0 || step >= len(s.steps) {
		step = -1
	}
	switch {
	case handling != core.Resume:
	case step < 0 && label != "":
		err = fmt.Errorf("it has no wait labelled %.80q any more; add an engine.RenameLabel, engine.RestartRuns or engine.EndRuns", label)
	case step < 0:
		err = fmt.Errorf("its steps have changed, and the %.20s at step %d, where it was saved, had no Label; keep the old script under this name, or engine.Drop it, or add an engine.RestartRuns or engine.EndRuns for the label \"\"",
			saved.Kind, saved.Step)
	default:
		err = s.steps[step].resumes(l, saved)
	}
	return step, handling, err
}

// resumes says why a run that was saved at a wait cannot go on at this step.
func (s *Step) resumes(l *core.Loader, saved Wait) error {
	if !s.Op.waits() || s.Op.String() != saved.Kind {
		return fmt.Errorf("it was saved at a %.20q step that is now %q; %s", saved.Kind, s.Op, remedies)
	}
	if s.Op != Await {
		return nil
	}
	if event, _, err := l.Resolve(core.KindEvent, saved.Uses); err != nil || event != s.Uses {
		return fmt.Errorf("it awaited %.80q where it now awaits %q; %s", saved.Uses, s.Uses.Name(), remedies)
	}
	return nil
}
