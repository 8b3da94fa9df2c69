package live

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tickwork/tickwork/internal/dev"
)

const engineModule = "github.com/tickwork/tickwork"

// A project is the part of a game's program that can be edited. It does not change.
type project struct {
	main, dir    string // the main package's path and folder
	module, root string // those of its module
	base         string // where the go command runs, from which paths are shown

	roots     []string               // the folders of all modules that can be edited
	packages  map[string]packageKind // by folder
	own       []string               // the paths of the game's packages
	sources   [][]string             // the Go files of each of those
	variables []variable
	files     []string // that are embedded
	unsure    []string // the folders of packages whose files the go command could not tell
	broken    bool     // some package is missing or has an error
}

type packageKind int

const (
	enginePackage packageKind = iota + 1 // in a checkout
	gamePackage
)

// newProject takes the main package last.
func newProject(name string, packages []listed, base string) (*project, error) {
	if len(packages) == 0 {
		return nil, fmt.Errorf("no package matches %s", name)
	}
	main := packages[len(packages)-1]
	switch {
	case !main.isLocal() && main.Error != nil:
		return nil, errors.New(main.Error.Err)
	case main.ImportPath == "command-line-arguments" || slices.ContainsFunc(packages[:len(packages)-1], func(l listed) bool { return !l.DepOnly }):
		return nil, fmt.Errorf("%s is not one package; give the folder of the game's package main", name)
	case !main.isLocal():
		return nil, fmt.Errorf("%s is in no module that can be edited; run this in the game's folder", name)
	case main.Name != "main" && main.Name != "":
		return nil, fmt.Errorf("%s is no program; give the folder of the game's package main", main.ImportPath)
	case len(main.GoFiles)+len(main.CgoFiles) == 0 && main.Error != nil:
		return nil, fmt.Errorf("%s; give the folder of the game's package main", main.Error.Err)
	}
	p := &project{main: main.ImportPath, dir: main.Dir, module: main.Module.Path, root: main.Module.Dir, packages: map[string]packageKind{}}
	p.base, _ = filepath.Abs(base) // or else paths are shown whole
	for _, l := range packages {
		if p.broken = p.broken || l.Error != nil; !l.isLocal() {
			continue
		}
		if !slices.Contains(p.roots, l.Module.Dir) {
			p.roots = append(p.roots, l.Module.Dir)
		}
		p.packages[l.Dir] = enginePackage
		if l.Module.Path != engineModule || within(l.Dir, main.Dir) {
			p.packages[l.Dir], p.own = gamePackage, append(p.own, l.ImportPath)
			var sources []string
			for _, file := range l.GoFiles {
				sources = append(sources, filepath.Join(l.Dir, file))
			}
			p.sources = append(p.sources, sources)
		}
		if len(l.EmbedPatterns) > 0 {
			p.variables = append(p.variables, variablesOf(l)...)
		}
		if l.Error != nil {
			p.unsure = append(p.unsure, l.Dir)
		}
		for _, file := range l.EmbedFiles {
			if path := filepath.Join(l.Dir, file); !isScratch(path) {
				p.files = append(p.files, path)
			}
		}
	}
	return p, nil
}

// A role is what a file is to the game.
type role int

const (
	noRole role = iota
	codeRole
	embeddedRole
	looseRole // the game may read it from the disk
)

func (p *project) roleOf(path string) role {
	name := filepath.Base(path)
	isSource := dev.HasExtension(name, ".go .s .c .h .cc .cpp .m .syso") && !strings.HasSuffix(name, "_test.go") && !strings.ContainsAny(name[:1], "._")
	switch {
	case isScratch(path):
		return noRole
	case isSource && (p.broken || p.packages[filepath.Dir(path)] != 0), p.packages[path] != 0, slices.Contains([]string{"go.mod", "go.sum", "go.work"}, name):
		return codeRole
	case slices.ContainsFunc(p.variables, func(v variable) bool { return v.nameOf(path) != "" }):
		return embeddedRole
	case !within(path, p.root) || within(path, filepath.Join(p.root, "dist")) || strings.HasPrefix(name, "."):
		return noRole
	case isMedia(path) || dev.HasExtension(path, ".toml"):
		return looseRole
	}
	return noRole
}

// isScratch reports whether a file is one that an editor writes on its way to saving another.
func isScratch(path string) bool {
	name := filepath.Base(path)
	return strings.HasSuffix(name, "~") || strings.HasPrefix(name, "#") || strings.HasSuffix(name, "___") || name == "4913" ||
		dev.HasExtension(name, ".tmp .swp .swx .part .partial .crswap .bak")
}

func within(path, folder string) bool {
	inside, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(inside)
}

// short returns a path as the go command would show it.
func (p *project) short(path string) string {
	if inside, err := filepath.Rel(p.base, path); err == nil && len(inside) < len(path) {
		return inside
	}
	return path
}
