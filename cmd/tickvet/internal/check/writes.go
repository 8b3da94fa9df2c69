package check

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// A write changes what an expression names or, if through is set, what it points to.
type write struct {
	to      ast.Expr
	through bool
}

// writesOf returns the writes that one node makes, a call's included.
func (c *checker) writesOf(node ast.Node) (writes []write) {
	switch n := node.(type) {
	case *ast.AssignStmt:
		for i := 0; n.Tok != token.DEFINE && i < len(n.Lhs); i++ {
			writes = append(writes, write{to: n.Lhs[i]})
		}
	case *ast.IncDecStmt:
		writes = append(writes, write{to: n.X})
	case *ast.RangeStmt:
		if n.Tok == token.ASSIGN {
			writes = append(writes, write{to: n.Key}, write{to: n.Value})
		}
	case *ast.CallExpr:
		if name, args := c.builtin(n); among(name, "delete clear copy") {
			return []write{{args[0], true}}
		}
		f := c.callee(n)
		written := c.summaryOf(f).Writes
		for i, operand := range c.operands(n) {
			if operand != nil && written.has(i) {
				// A method of a pointer takes the address of a plain receiver.
				addressed := i == 0 && isPointer(parameter(f, 0).Type()) && !isPointer(c.info.TypeOf(operand))
				writes = append(writes, write{operand, !addressed})
			}
		}
	}
	return writes
}

func isPointer(t types.Type) bool {
	_, ok := t.Underlying().(*types.Pointer)
	return ok
}

// base returns the variable at the start of a chain such as a.b[i].c, and how
// many pointers, slices and maps the chain passes through, less one for each &.
func (c *checker) base(e ast.Expr) (v *types.Var, hops int) {
	for {
		switch x := ast.Unparen(e).(type) {
		case *ast.Ident:
			return c.variable(x), hops
		case *ast.SelectorExpr:
			selection := c.info.Selections[x]
			if selection == nil {
				return c.variable(x), hops
			}
			if selection.Indirect() {
				hops++
			}
			e = x.X
		case *ast.IndexExpr:
			if _, inPlace := c.underlying(x.X).(*types.Array); !inPlace {
				hops++
			}
			e = x.X
		case *ast.SliceExpr:
			if _, addressed := c.underlying(x.X).(*types.Array); addressed {
				hops--
			}
			e = x.X
		case *ast.StarExpr:
			e, hops = x.X, hops+1
		case *ast.UnaryExpr:
			if x.Op != token.AND {
				return nil, 0
			}
			e, hops = x.X, hops-1
		default:
			return nil, 0
		}
	}
}

// eachWritten calls visit for the variable that w changes or writes through and,
// where that is a copy of a reference made inside scope, for its origins.
func (c *checker) eachWritten(w write, scope ast.Node, visit func(v *types.Var, through bool)) {
	seen := map[*types.Var]bool{}
	var trace func(w write)
	trace = func(w write) {
		v, hops := c.base(w.to)
		if w.through {
			hops++
		}
		if v == nil || seen[v] {
			return
		}
		seen[v] = true
		visit(v, hops > 0)
		if hops > 0 && within(scope, v.Pos()) {
			for _, value := range c.values[v] {
				trace(write{value, true})
			}
		}
	}
	trace(w)
}

func (c *checker) summarizeWrites(f *types.Func, node ast.Node) {
	for _, w := range c.writesOf(node) {
		c.eachWritten(w, c.decls[f], func(v *types.Var, through bool) {
			if through && !c.silenced[c.lineOf(node.Pos())] {
				c.summaries[f].Writes.add(operandOf(f, v))
			}
		})
	}
}

const writesPackageVariable = "this writes to the package variable "

func (c *checker) checkWrites(s *scan, u unit, node ast.Node) {
	const remedy = "keep it in a component or resource, which is saved"
	for _, w := range c.writesOf(node) {
		if star, ok := w.to.(*ast.StarExpr); ok && !w.through && c.Pkg.Path() != module+"systems" && isEngineType(c.info.TypeOf(star), "systems.Location") {
			s.fault(node, "assigning to a systems.Location leaves children behind, and sweeps nothing", "use systems.MoveTo or Teleport")
		}
		c.eachWritten(w, u.node, func(v *types.Var, through bool) {
			decl, isDecl := u.node.(*ast.FuncDecl)
			switch {
			case through && c.leadsIntoWorld(v):
			case isPackageLevel(v):
				s.fault(node, writesPackageVariable+v.Name(), remedy)
			case !within(u.node, v.Pos()):
				s.fault(node, "this writes to the captured variable "+v.Name()+", which outlives the call", remedy)
			case u.keptReceiver && through && isDecl && within(decl.Recv, v.Pos()):
				s.fault(node, "this writes to the receiver "+v.Name()+", which outlives the call", remedy)
			}
		})
	}
}

// leadsIntoWorld reports whether a variable is a world, or a pointer that one gave.
func (c *checker) leadsIntoWorld(v *types.Var) bool {
	return isEngineType(v.Type(), "ecs.World", "engine.Game", "script.Run", "events.Event") ||
		slices.ContainsFunc(c.values[v], func(value ast.Expr) bool {
			for node := range ast.Preorder(value) {
				if call, ok := node.(*ast.CallExpr); ok && c.callee(call) != nil && pathOf(c.callee(call)) == module+"ecs" {
					return isPointer(v.Type()) && among(c.callee(call).Name(), "Get Rand")
				}
			}
			return false
		})
}
