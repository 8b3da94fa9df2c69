//go:build e2e

package e2e

import (
	"fmt"
	"image"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// A window is a program on a display of its own.
type window struct {
	*process
	camera
	t      *testing.T
	env    []string
	id     string
	config string // the user's config folder
}

// newDisplay returns a window that has no program yet.
func newDisplay(t *testing.T) *window {
	t.Helper()
	display := start(t, exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"))
	w := &window{t: t, config: t.TempDir()}
	w.camera = camera{t: t, capture: func() []byte {
		return run(t, w.command("import", "-silent", "-window", w.id, "-define", "png:compression-level=1", "png:-"))
	}}
	w.env = append(os.Environ(), "DISPLAY=:"+display.await(), "WAYLAND_DISPLAY=", "XDG_CONFIG_HOME="+w.config)
	return w
}

func openWindow(t *testing.T, title, program string, args ...string) *window {
	t.Helper()
	w := newDisplay(t)
	w.process = start(t, w.command(program, args...))
	eventually(func() bool {
		id, _ := w.command("xdotool", "search", "--onlyvisible", "--name", title).Output() // fails until there is one
		w.id = strings.TrimSpace(string(id))
		return w.id != "" || !w.running()
	})
	if w.id == "" {
		t.Fatalf("no window is called %s", title)
	}
	w.do("windowfocus", w.id)
	return w
}

func (w *window) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Env = w.env
	return cmd
}

func (w *window) do(words ...any) {
	w.t.Helper()
	run(w.t, w.command("xdotool", strings.Fields(fmt.Sprintln(words...))...))
}

func (w *window) point(p image.Point) { w.t.Helper(); w.do("mousemove --window", w.id, p.X, p.Y) }

func (w *window) click(p image.Point) {
	w.t.Helper()
	w.point(p)
	w.do("click 1")
}

// root returns the id of the window behind all others.
func (w *window) root() string {
	w.t.Helper()
	return strings.TrimSpace(string(run(w.t, w.command("xdotool", "search", "--maxdepth", "0", "--name", ""))))
}
