package core

import (
	"fmt"
	"path"
	"reflect"
	"runtime"
	"strings"
)

// callers are the calls that led to a place, innermost first. They are for messages.
type callers []uintptr

func here() callers {
	pcs := make(callers, 16)
	return pcs[:runtime.Callers(2, pcs)]
}

func everyCaller() callers {
	for pcs := make(callers, 64); ; pcs = make(callers, 2*len(pcs)) {
		if n := runtime.Callers(2, pcs); n < len(pcs) {
			return pcs[:n]
		}
	}
}

// inLockedQuery reports whether one of the calls is the loop of a locked query.
func (c callers) inLockedQuery() bool {
	for _, frame := range c.frames {
		if name, ok := strings.CutPrefix(frame.Function, ecsPath()+"."); ok && (strings.HasPrefix(name, "Locked") || strings.HasPrefix(name, "Slices")) {
			return true
		}
	}
	return false
}

func internalPath() string { return path.Dir(reflect.TypeFor[World]().PkgPath()) + "/" }
func ecsPath() string      { return path.Join(internalPath(), "../ecs") }

// frames yields each call with the path of its package.
func (c callers) frames(yield func(pkg string, frame runtime.Frame) bool) {
	for frames, more := runtime.CallersFrames(c), len(c) > 0; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		name, _, _ := strings.Cut(frame.Function, "[")
		folder, last := path.Split(name)
		pkg, _, _ := strings.Cut(last, ".")
		if !yield(folder+pkg, frame) {
			return
		}
	}
}

// initialised returns the name of the package whose variables were being set, or "".
func (c callers) initialised() string {
	for pkg, frame := range c.frames {
		if frame.Function == pkg+".init" {
			return path.Base(pkg)
		}
	}
	return ""
}

// user returns the file and line that called the engine's public package.
func (c callers) user() (place string) {
	internal, public := internalPath(), ""
	for pkg, frame := range c.frames {
		place = fmt.Sprintf("%s:%d", frame.File, frame.Line)
		if public == "" && !strings.HasPrefix(pkg, internal) {
			public = pkg
		} else if public != "" && pkg != public {
			break
		}
	}
	return place
}

// panicked returns the innermost place that is neither in the runtime nor in the engine's
// storage. It names no folder, so it is the same on every machine.
func (c callers) panicked() (place string) {
	for pkg, frame := range c.frames {
		place = fmt.Sprintf("%s:%d", path.Base(frame.File), frame.Line)
		if pkg != "runtime" && !strings.HasPrefix(pkg, "internal/") && !strings.HasPrefix(pkg, internalPath()) && pkg != ecsPath() {
			break
		}
	}
	return place
}
