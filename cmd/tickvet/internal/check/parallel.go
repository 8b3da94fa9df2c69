package check

import (
	"go/ast"
	"go/types"
	"slices"
)

const sharedRemedy = "write only the entity's own values, and leave the rest to job.Later"

// checkParallel finds what the functions of parallel queries share with other cores,
// in the simulation or outside it.
func (c *checker) checkParallel() {
	for _, file := range c.files {
		for node := range ast.Preorder(file) {
			s, chain := new(scan), "a parallel query"
			c.checkLookups(s, file, node)
			if call, ok := node.(*ast.CallExpr); ok && c.callsECS(call, "Parallel1 Parallel2 Parallel3 Parallel4 ParallelParts") {
				chain = c.callee(call).Name()
				seen := map[ast.Node]bool{}
				for _, u := range c.newRoot(chain, call.Args[len(call.Args)-1]).start.next {
					c.checkShared(s, u.node, chain == "ParallelParts", seen)
				}
			}
			c.follow(s, func(_ []string, f finding) { c.report([]string{chain}, f) })
		}
	}
}

func (c *checker) callsECS(e ast.Expr, names string) bool {
	call, ok := ast.Unparen(e).(*ast.CallExpr)
	return ok && c.callee(call) != nil && pathOf(c.callee(call)) == module+"ecs" && among(c.callee(call).Name(), names)
}

// checkShared searches one function, and the closures from outside it that it calls.
func (c *checker) checkShared(s *scan, function ast.Node, inParts bool, seen map[ast.Node]bool) {
	if seen[function] {
		return
	}
	seen[function] = true
	body, params := partsOf(function)
	shared := func(v *types.Var) bool { return !v.IsField() && !within(body, v.Pos()) && !within(params, v.Pos()) }
	ast.PreorderStack(body, nil, func(node ast.Node, stack []ast.Node) bool {
		writes := c.writesOf(node)
		switch n := node.(type) {
		case *ast.FuncLit:
			return !takesWorld(c.info.TypeOf(n)) // that is a change for later
		case *ast.SendStmt:
			writes = append(writes, write{n.Chan, true})
		case *ast.Ident:
			if v, ok := c.info.Uses[n].(*types.Var); ok && (shared(v) || v.IsField()) {
				c.checkSharedUse(s, n, v, stack[len(stack)-1], seen)
			}
		}
		for _, w := range writes {
			if w.to == nil || inParts && c.mentionsLast(w.to, params) {
				continue
			}
			c.eachWritten(w, function, func(v *types.Var, _ bool) {
				known := c.reported[findingKey{c.lineOf(node.Pos()), writesPackageVariable + v.Name()}]
				if shared(v) && !known && !isWorld(v.Type()) {
					s.fault(node, "this writes to "+v.Name()+", which all cores share", sharedRemedy)
				}
			})
		}
		return true
	})
}

func partsOf(function ast.Node) (*ast.BlockStmt, *ast.FieldList) {
	if decl, ok := function.(*ast.FuncDecl); ok {
		return decl.Body, decl.Type.Params
	}
	return function.(*ast.FuncLit).Body, function.(*ast.FuncLit).Type.Params
}

func isWorld(t types.Type) bool { return isEngineType(t, "ecs.World", "ecs.Lookup", "ecs.Direct") }

func (c *checker) checkSharedUse(s *scan, name *ast.Ident, v *types.Var, parent ast.Node, seen map[ast.Node]bool) {
	selector, selects := parent.(*ast.SelectorExpr)
	if isWorld(v.Type()) && (!selects || !among(selector.Sel.Name, "Tick Rate Seconds Delta Alive Len")) {
		s.fault(name, "this uses "+v.Name()+", which all cores share", "read with ecs.Read or ReadResource, and leave changes to the job")
	}
	for _, value := range c.values[v] {
		if literal, ok := value.(*ast.FuncLit); ok && !takesWorld(c.info.TypeOf(literal)) {
			c.checkShared(s, literal, false, seen)
		}
	}
}

// mentionsLast reports whether e names the last of the parameters, which is a part's number.
func (c *checker) mentionsLast(e ast.Expr, params *ast.FieldList) bool {
	for node := range ast.Preorder(e) {
		name, ok := node.(*ast.Ident)
		if ok && c.info.Uses[name] != nil && within(params.List[len(params.List)-1], c.info.Uses[name].Pos()) {
			return true
		}
	}
	return false
}

// checkLookups finds a write through what Read or ReadResource has returned.
func (c *checker) checkLookups(s *scan, file, node ast.Node) {
	isLookup := func(e ast.Expr) bool { return c.callsECS(origin(e), "Read ReadResource") }
	for _, w := range c.writesOf(node) {
		if w.to == nil {
			continue
		}
		found := isLookup(w.to)
		c.eachWritten(w, file, func(v *types.Var, through bool) {
			found = found || through && slices.ContainsFunc(c.values[v], isLookup)
		})
		if found {
			s.fault(node, "this writes through a lookup, which all cores share", sharedRemedy)
		}
	}
}

// origin returns what a chain such as f().b[i].c begins with.
func origin(e ast.Expr) ast.Expr {
	for {
		switch x := ast.Unparen(e).(type) {
		case *ast.SelectorExpr:
			e = x.X
		case *ast.IndexExpr:
			e = x.X
		case *ast.SliceExpr:
			e = x.X
		case *ast.StarExpr:
			e = x.X
		case *ast.UnaryExpr:
			e = x.X
		default:
			return e
		}
	}
}
