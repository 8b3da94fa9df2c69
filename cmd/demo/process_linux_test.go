package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// TestMain turns the test's binary into the demo itself, for a test that needs the real window.
func TestMain(m *testing.M) {
	if args, ok := os.LookupEnv("DEMO_ARGS"); ok {
		os.Args = append(os.Args[:1], strings.Fields(args)...)
		main()
	}
	m.Run()
}

func withNoDisplay(t *testing.T, args string) result {
	t.Helper()
	var stdout, stderr strings.Builder
	child := exec.CommandContext(t.Context(), os.Args[0])
	child.Env = append(os.Environ(), "DEMO_ARGS="+args, "DISPLAY=", "WAYLAND_DISPLAY=", "XDG_CONFIG_HOME="+t.TempDir())
	child.Stdout, child.Stderr = &stdout, &stderr
	if err := child.Run(); child.ProcessState == nil {
		t.Fatal(err)
	}
	return result{child.ProcessState.ExitCode(), stdout.String(), stderr.String()}
}

func TestWithNoDisplayOnlyABareRunFallsBackToTheTour(t *testing.T) {
	if _, err := os.Stat("/dev/fb0"); err == nil {
		t.Skip("this machine has a frame buffer, on which the demo would open")
	}
	r := withNoDisplay(t, "")
	if r.status != 0 || r.stdout != demo("", "-headless", "-tour").stdout || !strings.HasPrefix(r.stderr, "demo: no display, so the tour plays headless") {
		t.Errorf("a bare run gave %+v", r)
	}
	r = withNoDisplay(t, "-seed 2")
	if r.status != exitFailure || r.stdout != "" || !strings.HasSuffix(r.stderr, "with no display, add -headless\n") {
		t.Errorf("a run with a flag gave %+v", r)
	}
}
