package check

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"strings"
)

// donburi's own queries go in an order that follows from the state, unless a view
// component is part of its archetypes. The two may be in different packages.

// A DonburiUse is what a package, or one that it imports, does with donburi.
type DonburiUse struct {
	// Query is the place of a query of donburi's own that runs in a tick, if there is one.
	Query string
	// AdoptsView is set if ecs.AdoptView is called.
	AdoptsView bool
}

// AFact implements [analysis.Fact].
func (*DonburiUse) AFact() {}

const (
	viewOrder       = " visits in an order that a type from ecs.AdoptView changes, and no save holds"
	viewOrderRemedy = "use ecs.NewDonburiQuery, or an ecs query"
)

// noteDonburi finds what is known before the package's own ticks are followed. It reports
// a query in an imported package, if this is the first to know of a view type too.
func (c *checker) noteDonburi() {
	reported, at := false, token.NoPos
	for _, imported := range c.Pkg.Imports() {
		var use DonburiUse
		c.ImportPackageFact(imported, &use)
		c.donburi = DonburiUse{cmp.Or(c.donburi.Query, use.Query), c.donburi.AdoptsView || use.AdoptsView}
		reported = reported || use.Query != "" && use.AdoptsView
	}
	for _, file := range c.files {
		at = cmp.Or(at, file.Package)
		for node := range ast.Preorder(file) {
			if name, ok := node.(*ast.Ident); ok && name.Name == "AdoptView" && c.info.Uses[name] != nil && inEngine(c.info.Uses[name]) {
				c.donburi.AdoptsView, at = true, name.Pos()
			}
		}
	}
	if c.donburi.Query != "" && c.donburi.AdoptsView && !reported && !c.silenced[c.lineOf(at)] {
		c.Reportf(at, "donburi's own query at %s%s; %s", c.donburi.Query, viewOrder, viewOrderRemedy)
	}
}

// putOff reports whether a finding is that of a query in a game with no view type so far.
func (c *checker) putOff(f finding) bool {
	if !strings.HasSuffix(f.What, viewOrder) {
		return false
	}
	at := c.lineOf(f.node.Pos())
	c.donburi.Query = cmp.Or(c.donburi.Query, fmt.Sprintf("%s:%d", filepath.Base(at.file), at.number))
	return !c.donburi.AdoptsView
}

// checkEntryWorld finds an Entry's World field as an argument, which may reach a query.
func (c *checker) checkEntryWorld(s *scan, call *ast.CallExpr) {
	if f := c.callee(call); f != nil && inEngine(f) {
		return
	}
	for _, argument := range call.Args {
		field, ok := ast.Unparen(argument).(*ast.SelectorExpr)
		if ok && field.Sel.Name == "World" && types.TypeString(c.info.TypeOf(field), nil) == "*"+donburi+".world" {
			s.fault(field, "a query through an Entry's World goes in an order that no save holds", "pass ecs.WorldOf(entry.World).Donburi()")
		}
	}
}
