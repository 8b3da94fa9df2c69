//go:build e2e

package e2e

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/tickwork/tickwork/internal/check/assert"
)

// patience bounds each wait. It is reached only when something is wrong.
const patience = 2 * time.Minute

// eventually polls until done reports true, and reports whether it did.
func eventually(done func() bool) bool {
	for deadline := time.Now().Add(patience); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

// run returns the standard output of a command that must succeed.
func run(t *testing.T, cmd *exec.Cmd) []byte {
	t.Helper()
	var complaints strings.Builder
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", cmd, err, &complaints)
	}
	return out
}

// build compiles one of the module's programs, with more of the environment if any is given.
func build(t *testing.T, dir string, env ...string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), filepath.Base(dir))
	cmd := exec.Command("go", "build", "-o", program, "../"+dir)
	cmd.Env = append(cmd.Environ(), env...)
	run(t, cmd)
	return program
}

// A process runs until it ends or the test does.
type process struct {
	output
	complaints *output // standard error
	ended      chan struct{}
	err        error
}

func start(t *testing.T, cmd *exec.Cmd) *process {
	t.Helper()
	p := &process{output: output{t: t}, ended: make(chan struct{})}
	p.complaints = &output{t: t}
	cmd.Stdout, cmd.Stderr = &p.output, p.complaints
	cmd.SysProcAttr, cmd.WaitDelay = &syscall.SysProcAttr{Setpgid: true}, 10*time.Second
	assert.NoError(t, cmd.Start())
	go func() {
		p.err = cmd.Wait()
		close(p.ended)
	}()
	t.Cleanup(func() {
		for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGKILL} {
			if p.running() {
				_ = syscall.Kill(-cmd.Process.Pid, signal) // it may have just ended
			}
			select {
			case <-p.ended:
			case <-time.After(20 * time.Second):
			}
		}
		if t.Failed() {
			t.Logf("%v wrote:\n%s\n%s", cmd, strings.Join(p.lines(), "\n"), strings.Join(p.complaints.lines(), "\n"))
		}
	})
	return p
}

func (p *process) running() bool {
	select {
	case <-p.ended:
		return false
	default:
		return true
	}
}

func (p *process) awaitEnd() {
	p.t.Helper()
	if !eventually(func() bool { return !p.running() }) {
		p.t.Fatal("the program does not end")
	}
	assert.NoError(p.t, p.err)
}

// output collects what a program prints, for a test to read in order.
type output struct {
	t    *testing.T
	mu   sync.Mutex
	text []byte
	read int // lines
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.text = append(o.text, p...)
	return len(p), nil
}

func (o *output) lines() []string {
	o.mu.Lock()
	defer o.mu.Unlock()
	lines := strings.Split(string(o.text), "\n")
	return lines[:len(lines)-1]
}

// await returns the next line that has all the parts.
func (o *output) await(parts ...string) (line string) {
	o.t.Helper()
	found := eventually(func() bool {
		for _, line = range o.lines()[o.read:] {
			o.read++
			if hasAll(line, parts...) {
				return true
			}
		}
		return false
	})
	if !found {
		o.t.Fatalf("no line has %q", parts)
	}
	return line
}

// summary is the last line of the demo's JSON.
type summary struct {
	Tick                    int64
	Hash                    string
	Wood, Buildings, Ghosts int
	Hero                    struct {
		X, Y   float64
		Action string
	}
}

func parseSummary(t *testing.T, printed string) (s summary) {
	t.Helper()
	lines := strings.Split(strings.TrimSpace(printed), "\n")
	assert.NoError(t, json.Unmarshal([]byte(lines[len(lines)-1]), &s))
	if s.Hash == "" {
		t.Fatalf("no summary in %s", printed)
	}
	return s
}

// headless runs the demo without a window.
func headless(t *testing.T, demo string, args ...string) summary {
	t.Helper()
	return parseSummary(t, string(run(t, exec.Command(demo, append([]string{"-headless", "-json"}, args...)...))))
}

func hasAll(line string, parts ...string) bool {
	return !slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(line, part) })
}
