package enginetest

import (
	"maps"
	"strings"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/plain"
	"github.com/tickwork/tickwork/internal/runner"
	"github.com/tickwork/tickwork/systems"
)

const schemaFormat = "tickwork-schema 1"

// enginesOwn stands for the shape of a definition that the engine supplies, and
// keeps compatible by itself.
const enginesOwn = "the engine's"

// A schema describes all that one version of a game saves. The JSON names are
// part of its format.
type schema struct {
	Format      string                  `json:"format"`
	Version     int                     `json:"version"`
	Rate        int                     `json:"rate"`
	Definitions map[string]*plain.Shape `json:"definitions"`
	Scripts     map[string]outline      `json:"scripts,omitempty"`
	Clips       map[string]clip         `json:"clips,omitempty"`
	// Names is nil in a schema of release 7d4dd88. It leaves out scripts, which are definitions.
	Names core.Names `json:"names"`
}

type outline struct {
	// Shape and each wait's Step matter only to waits without a label.
	Shape uint32 `json:"shape,omitempty"`
	Waits []wait `json:"waits"`
}

// A wait is a [runner.Wait] with its JSON names.
type wait struct {
	Label   string   `json:"label,omitempty"`
	Step    int      `json:"step,omitempty"`
	Kind    string   `json:"kind"`
	Uses    string   `json:"uses,omitempty"`
	Timeout string   `json:"timeout,omitempty"`
	Forks   []string `json:"inside,omitempty"`
}

type clip struct {
	Duration string   `json:"duration"`
	Loop     bool     `json:"loop,omitempty"`
	Markers  []string `json:"markers,omitempty"`
}

func isOwn(name string) bool { return strings.HasPrefix(name, core.OwnPrefix) }

func describe(w *core.World) *schema {
	s := &schema{
		Format: schemaFormat, Version: w.Release().Version, Rate: w.Rate(),
		Definitions: map[string]*plain.Shape{}, Scripts: map[string]outline{}, Clips: map[string]clip{},
	}
	s.Names = core.Names{}
	maps.Copy(s.Names, w.Release().Names)
	delete(s.Names, string(core.KindScript))
	for _, d := range w.Definitions() {
		switch spec := core.SpecOf(d); {
		case spec.Kind == core.KindEngine:
		case isOwn(spec.Name):
			s.Definitions[core.Key(spec.Kind, spec.Name)] = &plain.Shape{Leaf: enginesOwn}
		default:
			s.Definitions[core.Key(spec.Kind, spec.Name)] = spec.Type.Shape()
		}
	}
	for _, script := range runner.Of(w).Outlines() {
		if len(script.Waits) > 0 && !isOwn(script.Def.Name()) {
			s.Scripts[script.Def.Name()] = outlineOf(script)
		}
	}
	for _, c := range systems.Clips((*ecs.World)(w)) {
		described := clip{Duration: c.Duration.String(), Loop: c.Loop}
		for _, m := range c.Markers {
			described.Markers = append(described.Markers, m.Name+" at "+m.At.String())
		}
		s.Clips[c.Name] = described
	}
	return s
}

func outlineOf(script runner.Outline) (o outline) {
	for _, w := range script.Waits {
		if w.Label == "" {
			o.Shape = script.Shape
		} else {
			w.Step = 0
		}
		o.Waits = append(o.Waits, wait(w))
	}
	return o
}
