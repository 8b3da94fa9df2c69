package engine

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fxamacker/cbor/v2"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/plain"
)

// A Difference is one place where two states part.
type Difference struct {
	// Part is "component/NAME", "resource/NAME", "script/NAME" for a run,
	// "event/NAME" for a queued or delayed event, or one of the engine's own.
	Part string
	// Entity has the component or the run, or is the event's target, or is zero.
	Entity ecs.Entity
	// Field is the path within the part, such as "Items[2].Count". It is empty if
	// the part as a whole differs.
	Field string
	// A and B are the two values, for people to read.
	A, B string
}

// String gives the difference on one line.
func (d Difference) String() string {
	where := d.Part
	if d.Entity != ecs.None {
		where = fmt.Sprintf("entity %v, %s", d.Entity, where)
	}
	if d.Field != "" {
		where += ", field " + d.Field
	}
	return fmt.Sprintf("%s: %s against %s", where, d.A, d.B)
}

// Diff finds a difference between two states, if there is one. It looks at the
// game's components first, then its resources, then the engine's own state.
// It panics on an empty snapshot.
func Diff(a, b *Snapshot) (d Difference, differ bool) {
	forks := plain.Forks(a.encode(), b.encode())
	if len(forks) == 0 {
		return Difference{}, false
	}
	fork := slices.MinFunc(forks, func(x, y plain.Fork) int { return cmp.Compare(rank(text(x.Key)), rank(text(y.Key))) })
	d.Part = text(fork.Key)
	if strings.HasPrefix(d.Part, core.Key(core.KindComponent, "")) {
		fork = plain.Forks(fork.A, fork.B)[0]
		d.Entity = entity(fork.Key)
		if fork.A == nil || fork.B == nil {
			d.A, d.B = show(fork.A, "absent"), show(fork.B, "absent")
			return d, true
		}
	}
	for inner := plain.Forks(fork.A, fork.B); len(inner) > 0; inner = plain.Forks(fork.A, fork.B) {
		if strings.HasPrefix(d.Part, core.Key(core.KindEngine, "")) {
			d.adoptRecord(fork.A)
		}
		fork = inner[0]
		if name := text(fork.Key); name != "" {
			d.Field += "." + name
		} else {
			d.Field += "[" + show(fork.Key, "") + "]"
		}
	}
	d.Field = strings.TrimPrefix(d.Field, ".")
	d.A, d.B = show(fork.A, "zero or absent"), show(fork.B, "zero or absent")
	return d, true
}

// adoptRecord names the script or event, if raw is the saved record of one.
func (d *Difference) adoptRecord(raw plain.Raw) {
	fields := map[string]plain.Raw{}
	children, _ := plain.Children(raw)
	for _, child := range children {
		fields[text(child.Key)] = child.Value
	}
	if name := text(fields["Script"]); name != "" {
		*d = Difference{Part: core.Key(core.KindScript, name), Entity: entity(fields["Entity"])}
	} else if name := text(fields["Event"]); name != "" {
		*d = Difference{Part: core.Key(core.KindEvent, name), Entity: entity(fields["Target"])}
	}
}

// rank puts first the parts that are most likely the cause of a difference, and
// last the counters that follow any cause.
func rank(part string) int {
	switch kind, name, _ := strings.Cut(part, "/"); {
	case strings.HasPrefix(name, core.OwnPrefix):
		return 2
	case kind == string(core.KindComponent):
		return 0
	case kind == string(core.KindResource):
		return 1
	}
	return 3 + slices.Index([]string{"engine/scripts", "engine/timers", core.WorldKey, "engine/events"}, part)
}

func (s *Snapshot) encode() plain.Raw {
	w := s.state.Blank()
	if err := w.Restore(&s.state, core.Loaded); err != nil {
		panic(fmt.Sprintf("engine: Diff: %v; fill it with Game.Snapshot", err))
	}
	e := core.Encoder{Encoder: plain.Encoder{Deep: true}}
	w.Encode(&e)
	return e.Bytes
}

// text and entity give zero for a value of another type.

func text(raw plain.Raw) (s string) {
	_ = cbor.Unmarshal(raw, &s)
	return s
}

func entity(raw plain.Raw) (e ecs.Entity) {
	_ = cbor.Unmarshal(raw, &e)
	return e
}

func show(raw plain.Raw, missing string) string {
	if raw == nil {
		return missing
	}
	s, _ := cbor.Diagnose(raw)
	return fmt.Sprintf("%.200s", s)
}
