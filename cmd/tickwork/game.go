package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// A game is a main package, with the name and the icon that players see.
type game struct {
	dir   string
	title string
	icon  []byte // a PNG
}

// A listedPackage is what go list says of one.
type listedPackage struct {
	ImportPath, Name, Dir string
	GoFiles               []string
	DepOnly               bool
	Module                *struct {
		Path, Dir string
		Main      bool
	}
}

// listPackages returns a package, and then all that it links.
func (g goTool) listPackages(ctx context.Context, args ...string) (packages []listedPackage, err error) {
	out, err := g.run(ctx, append([]string{"list", "-deps", "-json=ImportPath,Name,Dir,GoFiles,DepOnly,Module"}, args...)...)
	for list := json.NewDecoder(bytes.NewReader(out)); err == nil && list.More(); {
		packages = append(packages, listedPackage{})
		err = list.Decode(&packages[len(packages)-1])
	}
	slices.Reverse(packages)
	return packages, err
}

// findGame takes a folder, which may be in another module, or an import path. The title is that
// of its host.Config, or else its folder's name. With no file named, the icon is icon.png, beside it or in assets.
func findGame(ctx context.Context, pkg string, tags []string, icon string) (*game, error) {
	var tool goTool
	if info, err := os.Stat(pkg); err == nil && info.IsDir() {
		tool.dir, pkg = pkg, "."
	}
	args := []string{"--", pkg}
	if len(tags) > 0 { // or else those of GOFLAGS count
		args = slices.Insert(args, 0, "-tags="+strings.Join(tags, ","))
	}
	packages, err := tool.listPackages(ctx, args...)
	if err != nil {
		return nil, err
	}
	named := slices.DeleteFunc(slices.Clone(packages), func(p listedPackage) bool { return p.DepOnly })
	if len(named) != 1 || named[0].Name != "main" || named[0].Module == nil {
		return nil, fmt.Errorf("%s is not one main package; name the folder that has the game's main.go", cmp.Or(tool.dir, pkg))
	}
	program := named[0]
	if !program.Module.Main {
		return nil, fmt.Errorf("%s is in another module; name its folder", pkg)
	}
	g := &game{dir: program.Dir, title: filepath.Base(program.Dir)}
	for _, p := range packages {
		if p.Module == nil || p.Module.Path != program.Module.Path {
			continue
		}
		if title := p.title(); title != "" {
			g.title = title
			break
		}
	}
	if icon != "" {
		g.icon, err = readIcon(icon)
		return g, err
	}
	for _, folder := range []string{program.Dir, program.Module.Dir} {
		for _, name := range []string{"icon.png", "assets/icon.png"} {
			if g.icon, err = readIcon(filepath.Join(folder, name)); !errors.Is(err, fs.ErrNotExist) {
				return g, err
			}
		}
	}
	g.icon = plainIcon()
	return g, nil
}

// title returns the Title of a host.Config, if that is a text or the name of one.
func (p listedPackage) title() string {
	var title ast.Expr
	values := map[string]ast.Expr{}
	for _, name := range p.GoFiles {
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(p.Dir, name), nil, parser.SkipObjectResolution)
		if err != nil {
			continue // the compiler will say what is wrong
		}
		if title == nil {
			title = titleIn(file)
		}
		for node := range ast.Preorder(file) {
			if spec, ok := node.(*ast.ValueSpec); ok && len(spec.Values) == len(spec.Names) {
				for i, name := range spec.Names {
					values[name.Name] = spec.Values[i]
				}
			}
		}
	}
	if name, ok := title.(*ast.Ident); ok {
		title = values[name.Name]
	}
	if literal := asText(title); literal != nil {
		text, _ := strconv.Unquote(literal.Value) // it has been parsed
		return text
	}
	return ""
}

// goRoot returns that of the toolchain that builds the game, which its go.mod may choose.
func (g *game) goRoot(ctx context.Context) (string, error) {
	root, err := goTool{dir: g.dir}.run(ctx, "env", "GOROOT")
	return strings.TrimSpace(string(root)), err
}
