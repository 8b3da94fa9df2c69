package check

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

func (c *checker) checkMaps(s *scan, node ast.Node, stack []ast.Node) {
	matters := false
	switch n := node.(type) {
	case *ast.RangeStmt:
		if _, isMap := c.underlying(n.X).(*types.Map); isMap || c.isMapIterator(n.X) {
			matters = !c.newLoop(n, stack).ignoresOrder()
		}
	case *ast.CallExpr:
		matters = c.isMapIterator(n) && !c.consumerIgnoresOrder(stack)
	}
	if matters {
		s.fault(node, "the order of a map differs from run to run", "range over slices.Sorted(maps.Keys(m))")
	}
}

func (c *checker) isMapIterator(e ast.Expr) bool {
	call, ok := ast.Unparen(e).(*ast.CallExpr)
	return ok && c.callee(call) != nil && pathOf(c.callee(call)) == "maps" && among(c.callee(call).Name(), "Keys Values All")
}

// consumerIgnoresOrder judges what takes a map's iterator, which tops the stack.
func (c *checker) consumerIgnoresOrder(stack []ast.Node) bool {
	switch consumer := stack[len(stack)-1].(type) {
	case *ast.RangeStmt:
		return true // the loop is judged on its own
	case *ast.CallExpr:
		f := c.callee(consumer)
		if f != nil && (pathOf(f) == "maps" || pathOf(f) == "slices" && strings.HasPrefix(f.Name(), "Sorted")) {
			return true
		}
		switch outer := stack[len(stack)-2].(type) {
		case *ast.AssignStmt:
			return c.sortedAfter(outer, outer.Lhs[0], stack)
		case *ast.CallExpr:
			f := c.callee(outer)
			return f != nil && pathOf(f) == "slices" && among(f.Name(), "Contains ContainsFunc Min Max")
		}
	}
	return false
}

// sortedAfter reports whether a later statement of the function sorts a slice.
func (c *checker) sortedAfter(statement ast.Node, slice ast.Expr, stack []ast.Node) bool {
	for node := range ast.Preorder(stack[0]) {
		call, ok := node.(*ast.CallExpr)
		if ok && call.Pos() > statement.End() && isSort(c.callee(call)) && sameText(call.Args[0], slice) {
			return true
		}
	}
	return false
}

func sameText(a, b ast.Expr) bool { return types.ExprString(a) == types.ExprString(b) }

// A loop is a range over a map. Its order cannot matter if each pass only works
// on its own key, or adds to a total in a way that commutes.
type loop struct {
	*checker
	*ast.RangeStmt
	stack []ast.Node
	// totals are the texts of what the body changes outside itself.
	totals []string
	// exits counts the statements that end the loop early.
	exits, commuting int
}

func (c *checker) newLoop(n *ast.RangeStmt, stack []ast.Node) *loop {
	l := &loop{checker: c, RangeStmt: n, stack: stack}
	for node := range ast.Preorder(n.Body) {
		for _, w := range c.writesOf(node) {
			if !l.isPrivate(w.to) && !w.through {
				l.totals = append(l.totals, types.ExprString(w.to))
			}
		}
	}
	return l
}

func (l *loop) ignoresOrder() bool {
	if l.Key == nil {
		return true // every pass is the same
	}
	// A loop that stops early has done only some of its passes.
	return l.commutes(l.Body) && (l.exits == 0 || l.commuting == 0)
}

func (l *loop) commutes(statement ast.Stmt) bool {
	switch s := statement.(type) {
	case nil, *ast.EmptyStmt, *ast.DeclStmt:
		return true
	case *ast.BlockStmt:
		return !slices.ContainsFunc(s.List, func(s ast.Stmt) bool { return !l.commutes(s) })
	case *ast.IfStmt:
		return l.keepsExtreme(s) || l.commutes(s.Init) && l.reads(s.Cond) && l.commutes(s.Body) && l.commutes(s.Else)
	case *ast.RangeStmt:
		return l.reads(s.X) && l.commutes(s.Body)
	case *ast.BranchStmt:
		if s.Tok != token.CONTINUE {
			l.exits++
		}
		return s.Tok != token.GOTO
	case *ast.ReturnStmt:
		l.exits++
		return l.exits == 1 && !slices.ContainsFunc(s.Results, func(e ast.Expr) bool { return !l.isFixed(e) })
	case *ast.IncDecStmt:
		l.commuting++
		return l.isPrivate(s.X) || l.isInteger(s.X)
	case *ast.AssignStmt:
		return l.assignmentCommutes(s)
	case *ast.ExprStmt:
		name, args := l.builtin(s.X)
		l.commuting++
		return name == "delete" && l.reads(args[1])
	}
	return false
}

func (l *loop) assignmentCommutes(s *ast.AssignStmt) bool {
	to, value := s.Lhs[0], s.Rhs[0]
	if s.Tok == token.DEFINE {
		return l.reads(s.Rhs...)
	}
	if len(s.Lhs) > 1 {
		return false
	}
	if s.Tok == token.ASSIGN && l.info.Types[value].Value != nil && l.changedOnce(to) {
		if _, isFlag := to.(*ast.Ident); !isFlag {
			l.commuting++
		}
		return true
	}
	l.commuting++
	name, args := l.builtin(value)
	switch {
	case l.isPrivate(to):
		return l.reads(value)
	case s.Tok != token.ASSIGN:
		return l.isInteger(to) && among(s.Tok.String(), "+= -= *= |= &= ^=") && l.reads(value)
	case len(args) == 0 || !sameText(args[0], to) || !l.reads(args[1:]...):
		return false
	}
	return name == "min" || name == "max" || name == "append" && l.sortedAfter(l.RangeStmt, to, l.stack)
}

// keepsExtreme recognises "if x > best { best = x }".
func (l *loop) keepsExtreme(s *ast.IfStmt) bool {
	test, ok := s.Cond.(*ast.BinaryExpr)
	if !ok || s.Init != nil || s.Else != nil || len(s.Body.List) != 1 || !among(test.Op.String(), "< <= > >=") {
		return false
	}
	set, ok := s.Body.List[0].(*ast.AssignStmt)
	if !ok || len(set.Lhs) != 1 || set.Tok != token.ASSIGN {
		return false
	}
	l.commuting++
	best, x := set.Lhs[0], set.Rhs[0]
	return l.reads(x) && (sameText(test.X, best) && sameText(test.Y, x) || sameText(test.X, x) && sameText(test.Y, best))
}

func (l *loop) changedOnce(e ast.Expr) bool {
	first := slices.Index(l.totals, types.ExprString(e))
	return !slices.Contains(l.totals[first+1:], types.ExprString(e))
}

// isPrivate reports whether e belongs to one pass: it is a local of the body, or
// was looked up by the key.
func (l *loop) isPrivate(e ast.Expr) bool {
	byKey := func(e ast.Expr) bool {
		for node := range ast.Preorder(e) {
			switch n := node.(type) {
			case *ast.IndexExpr:
				if sameText(n.Index, l.Key) {
					return true
				}
			case *ast.CallExpr:
				if slices.ContainsFunc(n.Args, func(a ast.Expr) bool { return sameText(a, l.Key) }) {
					return true
				}
			}
		}
		return false
	}
	if e == nil || l.Key == nil {
		return false
	}
	v, hops := l.base(e)
	isLocal := v != nil && within(l.RangeStmt, v.Pos())
	return byKey(e) || isLocal && (hops == 0 || v == l.variable(l.Value) || slices.ContainsFunc(l.values[v], byKey))
}

// reads reports whether the expressions change nothing, and see no total.
func (l *loop) reads(expressions ...ast.Expr) bool {
	for _, e := range expressions {
		for node := range ast.Preorder(e) {
			if part, ok := node.(ast.Expr); ok && slices.Contains(l.totals, types.ExprString(part)) {
				return false
			}
			if call, ok := node.(*ast.CallExpr); ok && !l.isQuery(call) {
				return false
			}
		}
	}
	return true
}

func (l *loop) isQuery(call *ast.CallExpr) bool {
	f := l.callee(call)
	if name, _ := l.builtin(call); f == nil {
		return name != "" || l.info.Types[call.Fun].IsType()
	}
	touchesWorld := slices.ContainsFunc(l.operands(call), func(e ast.Expr) bool {
		return e != nil && isEngineType(l.info.TypeOf(e), "ecs.World", "script.Run")
	})
	if touchesWorld {
		return inEngine(f) && among(f.Name(), "Get Has Alive Count Tick Seconds Delta Rate PointOf")
	}
	return l.summaryOf(f).Writes == 0
}

// isFixed reports whether e is the same whichever pass reaches it.
func (l *loop) isFixed(e ast.Expr) bool {
	for node := range ast.Preorder(e) {
		if name, ok := node.(*ast.Ident); ok && l.variable(name) != nil && within(l.RangeStmt, l.variable(name).Pos()) {
			return false
		}
	}
	return l.reads(e)
}

func (l *loop) isInteger(e ast.Expr) bool {
	basic, ok := l.underlying(e).(*types.Basic)
	return ok && basic.Info()&types.IsInteger != 0
}
