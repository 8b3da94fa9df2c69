//go:build e2e

package e2e

import (
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/internal/check/assert"
)

var (
	fencedBlock   = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```")
	indentedBlock = regexp.MustCompile(`(?m)(^    go .*\n)+`)
	inlineCommand = regexp.MustCompile("`(go (?:run|test|generate|build|install|get) [^`]+)`")
	comment       = regexp.MustCompile(`\s+#.*`)
	address       = regexp.MustCompile(`(ws|http)://127\.0\.0\.1:\d+`)
)

// runElsewhere has the commands that this test leaves out, each with the file that runs it.
var runElsewhere = map[string]string{
	"go test ./...": ".ci/run", "go get ": "scripts/check-install", "go install ": "scripts/check-install",
	"tickwork new ": "scripts/check-install", "tickwork build": "scripts/check-install", "tickwork dev": "e2e/dev_test.go",
}

// commandsIn returns a page's commands. Those of one block belong together.
func commandsIn(page string) (blocks [][]string) {
	add := func(lines string) {
		var block []string
		for line := range strings.Lines(lines) {
			if line = strings.TrimSpace(comment.ReplaceAllString(line, "")); line != "" {
				block = append(block, line)
			}
		}
		blocks = append(blocks, block)
	}
	for _, match := range fencedBlock.FindAllStringSubmatch(page, -1) {
		if match[1] == "sh" || match[1] == "" && strings.HasPrefix(match[2], "go ") {
			add(match[2])
		}
	}
	prose := fencedBlock.ReplaceAllString(page, "")
	for _, lines := range indentedBlock.FindAllString(prose, -1) {
		add(lines)
	}
	for _, match := range inlineCommand.FindAllStringSubmatch(prose, -1) {
		add(match[1])
	}
	return blocks
}

// documentedCommands reads the README, the demo's page and the examples', and adds each example that they leave out.
func documentedCommands(t *testing.T) (blocks [][]string) {
	read := func(name string) string {
		text, err := os.ReadFile(name)
		assert.NoError(t, err)
		return strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	add := func(block []string) {
		block = slices.DeleteFunc(block, func(command string) bool {
			for start, file := range runElsewhere {
				if strings.HasPrefix(command, start) && strings.Contains(read("../"+file), start) {
					return true
				}
			}
			return false
		})
		if slices.ContainsFunc(block, func(command string) bool { return !slices.Contains(slices.Concat(blocks...), command) }) {
			blocks = append(blocks, block)
		}
	}
	pages, _ := filepath.Glob("../examples/*/*.md") // the pattern is well formed
	for _, page := range append([]string{"../README.md", "../docs/demo.md"}, pages...) {
		for _, block := range commandsIn(read(page)) {
			add(block)
		}
	}
	programs, _ := filepath.Glob("../examples/*/main.go")
	for _, program := range programs {
		add([]string{"go run " + filepath.Dir(program)[1:]})
	}
	return blocks
}

// copyCheckout returns a copy that a command may change.
func copyCheckout(t *testing.T) string {
	folder := t.TempDir()
	run(t, exec.Command("sh", "-c", `tar -C .. --exclude=.git --exclude=./dist -c . | tar -C "$0" -x`, folder))
	return folder
}

// linksEbitengine reports whether a command runs a program that can open a window.
func linksEbitengine(t *testing.T, command string) bool {
	words := strings.Fields(command)
	return strings.HasPrefix(command, "go run ./") &&
		strings.Contains(string(run(t, exec.Command("go", "list", "-deps", "."+words[2]))), "hajimehoshi/ebiten/v2\n")
}

func TestEachDocumentedCommandWorksWithAndWithoutADisplay(t *testing.T) {
	blocks, checkout := documentedCommands(t), copyCheckout(t)
	for _, known := range []string{"go run ./cmd/demo", "go run ./cmd/relay", "go run ./examples/towers", "go generate ./examples/caves"} {
		if !slices.Contains(slices.Concat(blocks...), known) {
			t.Fatalf("%q is not among the commands that were found: %q", known, blocks)
		}
	}
	for _, block := range blocks {
		t.Run(strings.ReplaceAll(strings.Join(block, "; "), "/", " "), func(t *testing.T) {
			t.Run("no display", func(t *testing.T) {
				runBlock(t, checkout, block, &window{t: t, env: append(os.Environ(), "DISPLAY=", "WAYLAND_DISPLAY=", "XDG_CONFIG_HOME="+t.TempDir())}, false)
			})
			if strings.HasPrefix(block[0], "go run ") {
				t.Run("display", func(t *testing.T) { runBlock(t, checkout, block, newDisplay(t), true) })
			}
		})
	}
}

// runBlock starts the commands in turn, as written, and leaves running those that serve or play.
func runBlock(t *testing.T, checkout string, block []string, w *window, hasDisplay bool) {
	for _, port := range []string{"8080", "8900"} { // so that no command meets another's server
		listener, err := net.Listen("tcp", "127.0.0.1:"+port)
		assert.NoError(t, err)
		assert.NoError(t, listener.Close())
	}
	var windows []string
	var running []*process
	for _, command := range block {
		if words := strings.Fields(command); strings.HasPrefix(command, "go run ") {
			run(t, exec.Command("go", "-C", checkout, "build", "-o", os.DevNull, words[2])) // however long that takes
		}
		cmd := w.command("sh", "-c", "exec "+command)
		cmd.Dir = checkout
		p := start(t, cmd)
		switch {
		case !linksEbitengine(t, command):
			p.awaitServiceOrEnd()
		case hasDisplay:
			windows = append(windows, w.awaitPicture(p, windows))
		case command == "go run ./cmd/demo":
			p.awaitEnd()
			p.await("hash")
		default:
			p.awaitRefusal()
		}
		if p.running() {
			running = append(running, p)
		}
	}
	if slices.ContainsFunc(running, func(p *process) bool { return !p.running() && p.err != nil }) {
		t.Error("a program has failed since it started")
	}
}

// awaitServiceOrEnd waits for a program to succeed, or to say where it serves. A page must then load.
func (p *process) awaitServiceOrEnd() {
	p.t.Helper()
	var url string
	for range 5 { // it may have much to compile
		eventually(func() bool {
			url = address.FindString(strings.Join(append(p.lines(), p.complaints.lines()...), "\n"))
			return url != "" || !p.running()
		})
	}
	if url == "" {
		p.awaitEnd()
	} else if strings.HasPrefix(url, "http") {
		response, err := http.Get(url)
		assert.NoError(p.t, err)
		page, err := io.ReadAll(response.Body)
		assert.NoError(p.t, err)
		assert.NoError(p.t, response.Body.Close())
		assert.Equal(p.t, strings.Contains(string(page), ".wasm"), true)
	}
}

// awaitRefusal waits for a program to fail, and to say that it has no window.
func (p *process) awaitRefusal() {
	p.t.Helper()
	eventually(func() bool { return !p.running() })
	if said := strings.Join(p.complaints.lines(), "\n"); p.running() || p.err == nil || !strings.Contains(said, "window") || strings.Contains(said, "goroutine ") {
		p.t.Fatal("the program does not end with a plain word that it has no window")
	}
}

// awaitPicture waits for a new window in which something is drawn, and returns its id.
func (w *window) awaitPicture(p *process, old []string) (id string) {
	w.t.Helper()
	eventually(func() bool {
		found, _ := w.command("xdotool", "search", "--onlyvisible", "--name", ".").Output() // fails until there is one
		for _, id = range strings.Fields(string(found)) {
			if !slices.Contains(old, id) {
				return true
			}
		}
		id = ""
		return !p.running()
	})
	if id == "" {
		w.t.Fatal("no window has opened")
	}
	w.id = id
	w.see("anything", func(p picture) bool {
		return p.count(p.Rect, p.NRGBAAt(0, 0)) < p.Rect.Dx()*p.Rect.Dy()-200
	})
	return id
}
