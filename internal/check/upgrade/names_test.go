//go:build releases

package upgrade

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/tickwork/tickwork/internal/check/assert"
)

func TestTheChangelogNamesEachBreakOfWhatAManualShows(t *testing.T) {
	today := exportedIn(t, root)
	eachRelease(t, func(t *testing.T, r release) {
		then := exportedIn(t, r.folder)
		t.Logf("%d exported names then, and %d today", len(then), len(today))
		for _, problem := range unannounced(then, today, r.manual(t), r.since) {
			t.Error(problem)
		}
	})
}

func TestWhatCountsAsABreak(t *testing.T) {
	declared := func(source string) api {
		files := token.NewFileSet()
		file, err := parser.ParseFile(files, "p.go", "package p\n"+source, 0)
		assert.NoError(t, err)
		pkg, err := new(types.Config).Check("p", files, []*ast.File{file}, nil)
		assert.NoError(t, err)
		names := api{}
		names.add(pkg)
		return names
	}
	const shown = "Call `F`, or `T.M` and `T.X`."
	for _, c := range []struct {
		then, today, manual, changelog string
		breaks                         int
	}{
		{"func F()", "", shown, "", 1},
		{"func F()", "", "F is only a word here.", "", 0},
		{"func F()", "", shown, "`p.F` is gone", 0},
		{"func F()", "", shown, "`p.Fx` is gone", 1},
		{"func F(a int)", "func F(b int)", shown, "", 0},
		{"func F() (n int)", "func F() int", shown, "", 0},
		{"func F(a int)", "func F(a int64)", shown, "", 1},
		{"func F[A any]() {}", "func F[A comparable]() {}", shown, "", 1},
		{"type T struct{ X int }", "type T struct{ X, Y int }", shown, "", 0},
		{"type T struct{ X int }", "type T = u; type u struct{ X string }", shown, "", 1},
		{"type T struct{ X int }", "type T struct{ X int; y []int }", shown, "", 1},
		{"type T int; func (T) M()", "type T int; func (*T) M()", shown, "", 1},
		{"type T int; func (*T) M()", "type T int; func (T) M()", shown, "", 0},
		{"type T interface{ M() }", "type T interface{ M(); N() }", shown, "", 1},
	} {
		if got := unannounced(declared(c.then), declared(c.today), c.manual, c.changelog); len(got) != c.breaks {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

// An api gives, for each exported name such as "ecs.World.Spawn", the facts about
// it that a program may rely on. To add a fact breaks nothing.
type api map[string][]string

// unannounced lists the names that the manual shows, that have lost a fact, and
// that the changelog does not name.
func unannounced(then, today api, manual, changelog string) (problems []string) {
	shown, named := wordsInCode(manual), wordsInCode(changelog)
	for _, name := range slices.Sorted(maps.Keys(then)) {
		word := strings.TrimPrefix(path.Ext(name), ".")
		owner := strings.TrimSuffix(name, "."+word)
		lost := slices.ContainsFunc(then[name], func(fact string) bool { return !slices.Contains(today[name], fact) })
		goneWithOwner := then[owner] != nil && today[owner] == nil
		if lost && !goneWithOwner && shown[word] && !named[word] {
			problems = append(problems, fmt.Sprintf("%s was %q and is %q; restore it, or give the upgrade step in CHANGELOG.md", name, then[name], today[name]))
		}
	}
	return problems
}

func wordsInCode(markdown string) map[string]bool {
	words, word := map[string]bool{}, regexp.MustCompile(`\w+`)
	for _, code := range regexp.MustCompile("(?s)```.*?```|`[^`\n]*`").FindAllString(markdown, -1) {
		for _, w := range word.FindAllString(code, -1) {
			words[w] = true
		}
	}
	return words
}

// exportedIn reads the source, which is far quicker than compiling each release.
func exportedIn(t *testing.T, folder string) api {
	loaded, err := packages.Load(&packages.Config{
		Dir: folder, Mode: packages.NeedName | packages.NeedTypes | packages.NeedSyntax | packages.NeedImports | packages.NeedDeps,
	}, "./...")
	assert.NoError(t, err)
	assert.Equal(t, packages.PrintErrors(loaded), 0)
	private, names := regexp.MustCompile(`/(internal|cmd|examples)(/|$)`), api{}
	for _, p := range loaded {
		if p.Name != "main" && !private.MatchString(p.PkgPath) {
			names.add(p.Types)
		}
	}
	return names
}

func (a api) add(pkg *types.Package) {
	for _, word := range pkg.Scope().Names() {
		object, name := pkg.Scope().Lookup(word), strings.TrimPrefix(pkg.Path(), module+"/")+"."+word
		if _, isType := object.(*types.TypeName); isType && object.Exported() {
			a.addType(name, object.Type())
		} else if object.Exported() {
			a[name] = []string{spell(object.Type())}
		}
	}
}

func (a api) addType(name string, t types.Type) {
	if _, isStruct := t.Underlying().(*types.Struct); isStruct {
		a[name] = []string{"struct"}
	} else {
		a[name] = []string{spell(t.Underlying())}
	}
	if types.Comparable(t) {
		a[name] = append(a[name], "comparable")
	}
	a.addFields(name, t)
	for method := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		if method.Obj().Exported() {
			a[name+"."+method.Obj().Name()] = []string{spell(method.Type())}
		}
	}
	for method := range types.NewMethodSet(t).Methods() {
		if method.Obj().Exported() {
			a[name+"."+method.Obj().Name()] = []string{spell(method.Type()), "on a value"}
		}
	}
}

func (a api) addFields(name string, t types.Type) {
	fields, isStruct := t.Underlying().(*types.Struct)
	if !isStruct {
		return
	}
	for field := range fields.Fields() {
		if field.Embedded() {
			a.addFields(name, field.Type())
		}
		if field.Exported() {
			a[name+"."+field.Name()] = []string{spell(field.Type())}
		}
	}
}

var (
	parameterName = regexp.MustCompile(`(\(|, )[a-z_]\w* `)
	onlyResult    = regexp.MustCompile(`\) \(([^(),]*)\)`) // has brackets if it had a name
)

// spell leaves out the names of parameters, and of packages, since a type may move behind an alias.
func spell(t types.Type) string {
	text := parameterName.ReplaceAllString(types.TypeString(t, func(*types.Package) string { return "" }), "$1")
	return onlyResult.ReplaceAllString(text, ") $1")
}
