// Package check is the analysis behind tickvet.
//
// It finds the functions that are handed to the engine (roots.go), and follows
// every function that they mention (reach.go). Each is searched for forbidden
// names (names.go), writes that outlive the call (writes.go), ranges over maps
// (maps.go) and sums that can be fused (floats.go). What a function does is passed
// on to the packages that import it as a [Summary]. The functions of parallel queries
// are searched for what they share (parallel.go).
package check

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// Analyzer reports nondeterminism in a game's simulation.
var Analyzer = &analysis.Analyzer{
	Name: "tickvet",
	Doc: `find code that can make two runs of a Tickwork game differ

It follows systems, listeners, hooks and scripts' steps through the functions
that they call. Silence a line with "//tickvet:ignore REASON" on it or above it.`,
	Run:       run,
	FactTypes: []analysis.Fact{new(Summary), new(DonburiUse)},
}

const (
	module  = "github.com/tickwork/tickwork/"
	donburi = "github.com/yohamta/donburi"
)

// A checker holds what is known of one package.
type checker struct {
	*analysis.Pass
	info      *types.Info
	files     []*ast.File // all but tests
	functions []*types.Func
	decls     map[*types.Func]*ast.FuncDecl
	summaries map[*types.Func]*Summary
	values    map[*types.Var][]ast.Expr // all that is assigned to a variable or field
	arguments map[*types.Var][]ast.Expr // all that is passed for a parameter
	scans     map[unit]*scan
	silenced  map[line]bool
	reported  map[findingKey]bool
	donburi   DonburiUse
	// pastRoots is set once all that the package itself wires has been followed.
	pastRoots bool
}

// A finding is one fault at one place.
type finding struct {
	Fault
	node ast.Node
	fix  *analysis.SuggestedFix
}

type findingKey struct {
	line
	what string
}

type line struct {
	file   string
	number int
}

func run(pass *analysis.Pass) (any, error) {
	if isStandard(pass) || strings.HasPrefix(pass.Pkg.Path(), donburi) {
		return nil, nil
	}
	c := &checker{
		Pass: pass, info: pass.TypesInfo,
		decls: map[*types.Func]*ast.FuncDecl{}, summaries: map[*types.Func]*Summary{},
		values: map[*types.Var][]ast.Expr{}, arguments: map[*types.Var][]ast.Expr{},
		scans: map[unit]*scan{}, silenced: map[line]bool{}, reported: map[findingKey]bool{},
	}
	for _, file := range pass.Files {
		if !strings.HasSuffix(c.lineOf(file.Pos()).file, "_test.go") {
			c.files = append(c.files, file)
			c.indexValues(file)
			c.readSilencers(file)
		}
	}
	c.noteDonburi()
	c.summarize()
	for _, r := range c.roots() {
		c.follow(r.start, func(chain []string, f finding) { c.report(append([]string{r.name}, chain...), f) })
	}
	c.pastRoots = true
	c.checkParallel()
	c.exportSummaries()
	if c.donburi != (DonburiUse{}) {
		c.ExportPackageFact(&c.donburi)
	}
	return nil, nil
}

// isStandard is true of the standard library, which like donburi is judged by
// name: its insides would only give noise.
func isStandard(pass *analysis.Pass) bool {
	first, _, _ := strings.Cut(pass.Pkg.Path(), "/")
	return (pass.Module == nil || pass.Module.Path == "" || pass.Module.Path == "std") &&
		!strings.Contains(first, ".") && first != "command-line-arguments"
}

func (c *checker) lineOf(pos token.Pos) line {
	p := c.Fset.Position(pos)
	return line{p.Filename, p.Line}
}

func (c *checker) keyOf(f finding) findingKey { return findingKey{c.lineOf(f.node.Pos()), f.What} }

func (c *checker) report(chain []string, f finding) {
	if c.reported[c.keyOf(f)] || c.putOff(f) {
		return
	}
	c.reported[c.keyOf(f)] = true
	d := analysis.Diagnostic{
		Pos: f.node.Pos(), End: f.node.End(),
		Message: fmt.Sprintf("%s; %s (in %s)", f.What, f.Remedy, strings.Join(append(chain, f.Chain...), " -> ")),
	}
	if f.fix != nil {
		d.SuggestedFixes = append(d.SuggestedFixes, *f.fix)
	}
	c.Report(d)
}

// readSilencers notes the lines that a comment silences: its own, or the next
// if it stands alone.
func (c *checker) readSilencers(file *ast.File) {
	hasCode := map[line]bool{}
	for node := range ast.Preorder(file) {
		switch node.(type) {
		case *ast.Comment, *ast.CommentGroup:
		default:
			hasCode[c.lineOf(node.Pos())] = true
		}
	}
	for _, group := range file.Comments {
		for _, comment := range group.List {
			reason, found := strings.CutPrefix(strings.TrimLeft(comment.Text, "/ \t"), "tickvet:ignore")
			at := c.lineOf(comment.Pos())
			switch {
			case !found:
			case strings.TrimSpace(reason) == "":
				c.Reportf(comment.Pos(), "this comment silences nothing until it gives a reason; write //tickvet:ignore REASON")
			case hasCode[at]:
				c.silenced[at] = true
			default:
				c.silenced[line{at.file, c.lineOf(group.End()).number + 1}] = true
			}
		}
	}
}
