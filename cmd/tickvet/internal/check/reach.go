package check

import (
	"go/ast"
	"go/types"
	"slices"
)

// A unit is a function that is searched as a whole, with the literals inside it.
type unit struct {
	node ast.Node // a *ast.FuncDecl or a *ast.FuncLit
	// keptReceiver is set for a method whose receiver lives on between calls.
	keptReceiver bool
}

// A scan is what a unit does wrong itself, and the units that it may run.
type scan struct {
	findings []finding
	next     []unit
}

func (s *scan) fault(at ast.Node, what, remedy string) {
	s.findings = append(s.findings, finding{Fault: Fault{What: what, Remedy: remedy}, node: at})
}

// follow visits each finding that start leads to, with the shortest chain of calls.
func (c *checker) follow(start *scan, visit func(chain []string, f finding)) {
	type step struct {
		*scan
		chain []string
	}
	seen := map[unit]bool{}
	for queue := []step{{scan: start}}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		for _, f := range at.findings {
			if !c.silenced[c.lineOf(f.node.Pos())] {
				visit(at.chain, f)
			}
		}
		for _, u := range at.next {
			if !seen[u] {
				seen[u] = true
				queue = append(queue, step{c.scanOf(u), append(slices.Clip(at.chain), c.nameOf(u)...)})
			}
		}
	}
}

// nameOf returns nothing for a literal.
func (c *checker) nameOf(u unit) []string {
	decl, ok := u.node.(*ast.FuncDecl)
	switch {
	case !ok:
		return nil
	case decl.Recv != nil:
		return []string{receiverName(c.info.Defs[decl.Name].(*types.Func)) + "." + decl.Name.Name}
	}
	return []string{decl.Name.Name}
}

func (c *checker) scanOf(u unit) *scan {
	if c.scans[u] != nil {
		return c.scans[u]
	}
	s := new(scan)
	c.scans[u] = s
	ast.PreorderStack(u.node, nil, func(node ast.Node, stack []ast.Node) bool {
		c.checkWrites(s, u, node)
		c.checkFloats(s, node)
		c.checkMaps(s, node, stack)
		switch n := node.(type) {
		case *ast.GoStmt:
			s.fault(n, "a goroutine runs in no fixed order", "do the work in the tick, or outside it and send a command")
		case *ast.CallExpr:
			c.checkEntryWorld(s, n)
			return !isViewCall(c.callee(n))
		case *ast.Ident:
			c.checkUse(s, u, n)
		}
		return true
	})
	return s
}

// checkUse takes any mention of a function for a call, so that it need not
// follow functions into the parameters of those that call them.
func (c *checker) checkUse(s *scan, u unit, name *ast.Ident) {
	switch o := c.info.Uses[name].(type) {
	case *types.Func:
		c.mention(s, name, o.Origin(), false)
	case *types.Var:
		if !within(u.node, o.Pos()) && !c.silenced[c.lineOf(name.Pos())] {
			c.resolveVariable(s, o.Origin(), map[*types.Var]bool{})
		}
		c.checkName(s, name, o)
	}
}

func (c *checker) mention(s *scan, at ast.Node, f *types.Func, keptReceiver bool) {
	if c.silenced[c.lineOf(at.Pos())] {
		return
	}
	c.checkName(s, at, f)
	for _, target := range c.implementations(f) {
		if decl := c.decls[target]; decl != nil {
			s.next = append(s.next, unit{decl, keptReceiver})
			continue
		}
		for _, fault := range c.summaryOf(target).Faults {
			s.findings = append(s.findings, finding{Fault: fault, node: at})
		}
	}
}

// implementations returns f or, for a method of a game's interface, the methods
// that implement it in this package and in the interface's own.
func (c *checker) implementations(f *types.Func) (methods []*types.Func) {
	receiver := f.Signature().Recv()
	if receiver == nil || !types.IsInterface(receiver.Type()) || f.Pkg() == nil {
		return []*types.Func{f}
	}
	wanted := receiver.Type().Underlying().(*types.Interface)
	for _, pkg := range slices.Compact([]*types.Package{c.Pkg, f.Pkg()}) {
		for _, name := range pkg.Scope().Names() {
			t, ok := pkg.Scope().Lookup(name).Type().(*types.Named)
			if !ok || t.TypeParams() != nil || !types.Implements(types.NewPointer(t), wanted) {
				continue
			}
			if method, _, _ := types.LookupFieldOrMethod(t, true, f.Pkg(), f.Name()); method != nil {
				methods = append(methods, method.(*types.Func).Origin())
			}
		}
	}
	return methods
}
