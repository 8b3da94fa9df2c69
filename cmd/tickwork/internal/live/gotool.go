package live

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/tickwork/tickwork/internal/dev"
)

// A goTool asks the go command about the game, and builds it.
type goTool struct {
	dir, pkg string
	temp     string
	env      []string
	tags     string // once they have been asked for
	builds   int
}

func newGoTool(config Config, temp string) goTool {
	t := goTool{pkg: config.Package, temp: temp, env: []string{"GOTMPDIR=" + temp}}
	if info, err := os.Stat(t.pkg); err == nil && info.IsDir() && !nearby(t.pkg) {
		t.dir, t.pkg = t.pkg, "."
	}
	if config.Page != nil {
		t.env = append(t.env, "GOOS=js", "GOARCH=wasm")
	}
	return t
}

// nearby reports whether the go command takes a folder as a package of the module that it is run in.
func nearby(folder string) bool {
	moduleOf := func(dir string) string {
		dir, _ = filepath.Abs(dir)
		for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
				break
			}
		}
		return dir
	}
	return (strings.HasPrefix(folder, ".") || filepath.IsAbs(folder)) && moduleOf(folder) == moduleOf(".")
}

// run returns the standard output. An error is what the command said.
func (t *goTool) run(ctx context.Context, args ...string) ([]byte, error) {
	var said bytes.Buffer
	cmd := inGroup(exec.CommandContext(ctx, "go", args...))
	cmd.Dir, cmd.Env, cmd.Stderr, cmd.WaitDelay = t.dir, append(os.Environ(), t.env...), &said, time.Second
	cmd.Cancel = func() error { return killGroup(cmd) }
	out, err := cmd.Output()
	var lines []string
	for line := range strings.Lines(said.String()) {
		if !strings.HasPrefix(line, "# ") { // which only heads a package's errors
			lines = append(lines, line)
		}
	}
	if err != nil && lines != nil {
		err = errors.New(strings.TrimSpace(strings.Join(lines, "")))
	}
	return out, err
}

// A listed is a package, as "go list" describes it.
type listed struct {
	Dir, ImportPath, Name         string
	GoFiles, CgoFiles, EmbedFiles []string
	EmbedPatterns                 []string
	DepOnly                       bool
	Error                         *struct{ Err string }
	Module                        *struct {
		Path, Dir string
		Main      bool
		Replace   *struct{ Version string }
	}
}

// isLocal reports whether the package lies where it can be edited, and not in the module cache.
func (l *listed) isLocal() bool {
	return l.Module != nil && l.Module.Dir != "" && (l.Module.Main || l.Module.Replace != nil && l.Module.Replace.Version == "")
}

// list fails if there is no program to build. Faults in its code are left to the build.
func (t *goTool) list(ctx context.Context) (*project, error) {
	if t.tags == "" {
		own, err := t.run(ctx, "list", "-e", "-f", `{{join context.BuildTags ","}}`, "unsafe") // from GOFLAGS
		if err != nil {
			return nil, err
		}
		t.tags = "-tags=" + strings.TrimSuffix(dev.Tag+","+strings.TrimSpace(string(own)), ",")
	}
	out, err := t.run(ctx, "list", "-e", "-deps", t.tags, "-json=Dir,ImportPath,Name,GoFiles,CgoFiles,EmbedFiles,EmbedPatterns,DepOnly,Error,Module", "--", t.pkg)
	var packages []listed
	for decoder := json.NewDecoder(bytes.NewReader(out)); err == nil; {
		var l listed
		if err = decoder.Decode(&l); err == nil {
			packages = append(packages, l)
		}
	}
	if !errors.Is(err, io.EOF) {
		return nil, err
	}
	return newProject(t.pkg, packages, t.dir)
}

// build returns the path of a new program.
func (t *goTool) build(ctx context.Context, p *project) (string, error) {
	overlay, err := t.writeOverlay(p)
	if err != nil {
		return "", err
	}
	t.builds++
	path := filepath.Join(t.temp, fmt.Sprintf("%s-%d", filepath.Base(p.dir), t.builds))
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	args := []string{"build", t.tags, "-buildvcs=false", "-overlay=" + overlay, "-ldflags=-s -w", "-o", path}
	for _, own := range p.own { // inlining takes half of the time to compile them
		args = append(args, "-gcflags="+own+"=-l -dwarf=false")
	}
	_, err = t.run(ctx, append(args, "--", t.pkg)...)
	return path, err
}

// writeOverlay adds a file to each package that embeds some or has enums, and leaves its folder as it is.
func (t *goTool) writeOverlay(p *project) (string, error) {
	added := map[string]string{}
	files := map[string][]byte{}
	for dir, source := range refreshers(p.variables) {
		files[filepath.Join(dir, refresherName)] = source
	}
	for _, paths := range p.sources {
		if source := enumNamer(paths); source != nil {
			files[filepath.Join(filepath.Dir(paths[0]), enumsName)] = source
		}
	}
	for name, source := range files {
		path := filepath.Join(t.temp, fmt.Sprintf("overlay-%d.go", len(added)))
		added[name] = path
		if err := os.WriteFile(path, source, 0o600); err != nil {
			return "", err
		}
	}
	text, _ := json.Marshal(struct{ Replace map[string]string }{added}) // it has only strings
	path := filepath.Join(t.temp, "overlay.json")
	return path, os.WriteFile(path, text, 0o600)
}
