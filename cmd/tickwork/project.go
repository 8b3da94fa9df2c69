package main

import (
	"bytes"
	"errors"
	"fmt"
	"go/format"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/mod/modfile"
)

// A project is a game that is about to be written.
type project struct{ title, slug, module string }

func newProject(name string) project {
	return project{title: name, slug: slug(name), module: "example.com/" + slug(name)}
}

// The examples' tests use this package, which a game cannot import, and so gets a copy of.
const assertPackage = "internal/check/assert"

var (
	// leftOut matches the files that concern only Tickwork's repository: its pages, and what its releases stored.
	leftOut = regexp.MustCompile(`^(README\.md|screenshot\.png)$|released_test\.go$|testdata/[0-9a-f]{7}/`)
	// generateLine runs the programs that paint an example's art, which stay behind.
	generateLine = regexp.MustCompile(`(?m)^//go:generate .*\n`)
)

// files returns the project's files by name: an example under the project's names, in a module of its own.
func (p project) files(source engineSource, example string) (map[string][]byte, error) {
	engine, folder := os.DirFS(source.Dir), "examples/"+example
	files := map[string][]byte{
		"README.md":      fmt.Appendf(nil, readme, p.title, engineModule),
		".gitignore":     []byte("/dist/\n/recording-*.rec\n/" + p.slug + "\n/" + p.slug + ".exe\n"),
		".gitattributes": []byte("*.rec binary\n*.save binary\n"),
	}
	err := p.copy(files, engine, folder, "", folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the Tickwork in %s has no %s; give a newer checkout with -engine", source.Dir, folder)
	} else if err != nil {
		return nil, err
	}
	for _, content := range files {
		if bytes.Contains(content, []byte(p.module+"/"+assertPackage)) {
			err = p.copy(files, engine, assertPackage, assertPackage, folder)
			break
		}
	}
	if err != nil {
		return nil, err
	}
	if _, err := fs.Stat(engine, folder+"/assets"); err == nil {
		files["README.md"] = append(files["README.md"], "| assets | Maps, pictures, sounds and other data |\n"...)
	}
	if files["go.sum"], err = fs.ReadFile(engine, "go.sum"); err != nil {
		return nil, err
	}
	files["go.mod"], err = p.goMod(source, engine)
	return files, err
}

func (p project) copy(files map[string][]byte, engine fs.FS, from, to, example string) error {
	return fs.WalkDir(engine, from, func(name string, entry fs.DirEntry, err error) error {
		inside := strings.TrimPrefix(name, from+"/")
		if err != nil || entry.IsDir() || leftOut.MatchString(inside) {
			return err
		}
		content, err := fs.ReadFile(engine, name)
		if err == nil && path.Ext(name) == ".go" {
			content, err = p.rewrite(name, content, example)
		}
		files[path.Join(to, inside)] = content
		return err
	})
}

// rewrite gives a file of Go the project's imports, its title and its own save slots.
func (p project) rewrite(name string, source []byte, example string) ([]byte, error) {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, name, generateLine.ReplaceAll(source, nil), parser.ParseComments)
	if err != nil {
		return nil, err
	}
	own := strings.NewReplacer(engineModule+"/"+example, p.module, engineModule+"/"+assertPackage, p.module+"/"+assertPackage)
	for _, imported := range file.Imports {
		imported.Path.Value = own.Replace(imported.Path.Value)
	}
	if title := asText(titleIn(file)); title != nil && !strings.HasSuffix(name, "_test.go") {
		title.Value = strconv.Quote(p.title)
	}
	for _, store := range slotsIn(file) {
		if text := asText(store); text != nil {
			text.Value = strconv.Quote(p.slug)
		}
	}
	var out bytes.Buffer
	if err := format.Node(&out, positions, file); err != nil {
		return nil, err
	}
	return format.Source(out.Bytes()) // again, now that the positions fit the new texts
}

// goMod requires the versions that the engine was tested with. go mod tidy then drops those not in use.
func (p project) goMod(source engineSource, engine fs.FS) ([]byte, error) {
	text, err := fs.ReadFile(engine, "go.mod")
	if err != nil {
		return nil, err
	}
	theirs, err := modfile.ParseLax("go.mod", text, nil)
	if err != nil {
		return nil, err
	}
	ours := new(modfile.File)
	err = errors.Join(ours.AddModuleStmt(p.module), ours.AddGoStmt(theirs.Go.Version))
	for _, required := range theirs.Require {
		ours.AddNewRequire(required.Mod.Path, required.Mod.Version, true)
	}
	if source.Version == "" {
		source.Version = "v0.0.0"
		err = errors.Join(err, ours.AddReplace(engineModule, "", source.Dir, ""))
	}
	ours.AddNewRequire(engineModule, source.Version, false)
	ours.SetRequireSeparateIndirect(ours.Require)
	ours.Cleanup()
	return modfile.Format(ours.Syntax), err
}

const readme = `# %s

A game on [Tickwork](https://%s).

    tickwork dev      # play it, and edit it while it runs
    go run .          # only play it
    go test ./...     # test it, with no display
    tickwork build    # write a web page, and archives for desktops, into dist

F1 opens the inspector, and F2 the timeline.

| Where | What |
|---|---|
| internal/rules | The game itself, and its tests |
| The Go files here | Input, drawing, sound and menus |
`
