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
	pcs := make(callers, 12)
	return pcs[:runtime.Callers(2, pcs)]
}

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
	internal, public := path.Dir(reflect.TypeFor[World]().PkgPath())+"/", ""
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
