package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
)

// version overrides the module's version: go build -ldflags "-X main.version=v1.0.0".
var version string

func describeBuild() string {
	var built string
	if info, ok := debug.ReadBuildInfo(); ok {
		built = info.Main.Version
	}
	return fmt.Sprintf("tickwork demo %s (%s, %s/%s)", cmp.Or(version, built, "(devel)"), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
