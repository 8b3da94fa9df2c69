package check

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

// indexValues notes a file's functions, and what flows into each variable. It
// ignores the order of statements, and takes a container for its elements.
func (c *checker) indexValues(file *ast.File) {
	for node := range ast.Preorder(file) {
		switch n := node.(type) {
		case *ast.FuncDecl:
			if f, ok := c.info.Defs[n.Name].(*types.Func); ok && n.Body != nil {
				c.functions, c.decls[f], c.summaries[f] = append(c.functions, f), n, new(Summary)
			}
		case *ast.AssignStmt:
			for i := 0; i < len(n.Lhs) && i < len(n.Rhs); i++ {
				switch n.Tok {
				case token.MUL_ASSIGN:
					c.addValue(n.Lhs[i], &ast.BinaryExpr{X: n.Lhs[i], Op: token.MUL, Y: n.Rhs[i]})
				case token.ASSIGN, token.DEFINE:
					c.addValue(n.Lhs[i], n.Rhs[i])
				}
			}
		case *ast.ValueSpec:
			for i, value := range n.Values {
				c.addValue(n.Names[i], value)
			}
		case *ast.RangeStmt:
			c.addValue(n.Value, n.X)
		case *ast.CompositeLit:
			c.indexFields(n)
		case *ast.CallExpr:
			if f := c.callee(n); f != nil && f.Pkg() == c.Pkg {
				for i, operand := range c.operands(n) {
					if p := parameter(f, i); p != nil && operand != nil {
						c.arguments[p] = append(c.arguments[p], operand)
					}
				}
			}
		}
	}
}

func (c *checker) indexFields(literal *ast.CompositeLit) {
	fields, ok := c.underlying(literal).(*types.Struct)
	for i := 0; ok && i < len(literal.Elts); i++ {
		if pair, keyed := literal.Elts[i].(*ast.KeyValueExpr); keyed {
			c.addValue(pair.Key, pair.Value)
		} else {
			field := fields.Field(i).Origin()
			c.values[field] = append(c.values[field], literal.Elts[i])
		}
	}
}

func (c *checker) addValue(to, value ast.Expr) {
	if element, ok := to.(*ast.IndexExpr); ok && holdsFunctions(c.info.TypeOf(value)) {
		to = element.X
	}
	if v := c.variable(to); v != nil {
		c.values[v] = append(c.values[v], value)
	}
}

// object returns what a name or a selector stands for, or nil.
func (c *checker) object(e ast.Expr) types.Object {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return c.info.ObjectOf(e)
	case *ast.SelectorExpr:
		return c.info.ObjectOf(e.Sel)
	}
	return nil
}

func (c *checker) variable(e ast.Expr) *types.Var {
	if v, ok := c.object(e).(*types.Var); ok {
		return v.Origin()
	}
	return nil
}

func (c *checker) underlying(e ast.Expr) types.Type {
	if t := c.info.TypeOf(e); t != nil {
		return t.Underlying()
	}
	return nil
}

// callee returns the function or method that a call names, or nil.
func (c *checker) callee(call *ast.CallExpr) *types.Func {
	if f, ok := typeutil.Callee(c.info, call).(*types.Func); ok {
		return f.Origin()
	}
	return nil
}

func (c *checker) builtin(e ast.Expr) (name string, args []ast.Expr) {
	if call, ok := ast.Unparen(e).(*ast.CallExpr); ok {
		if b, ok := c.object(call.Fun).(*types.Builtin); ok {
			return b.Name(), call.Args
		}
	}
	return "", nil
}

// operands returns a call's receiver, which may be nil, and then its arguments.
func (c *checker) operands(call *ast.CallExpr) []ast.Expr {
	var receiver ast.Expr
	if s, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok && c.info.Selections[s] != nil {
		if c.info.Selections[s].Kind() == types.MethodExpr {
			return call.Args
		}
		receiver = s.X
	}
	return append([]ast.Expr{receiver}, call.Args...)
}

// parameter returns the variable that takes an operand, or nil.
func parameter(f *types.Func, operand int) *types.Var {
	s := f.Signature()
	switch {
	case operand == 0:
		return s.Recv()
	case s.Params().Len() == 0:
		return nil
	}
	return s.Params().At(min(operand, s.Params().Len()) - 1)
}

// operandOf is the reverse of parameter. It returns -1 for any other variable.
func operandOf(f *types.Func, v *types.Var) int {
	for i := range f.Signature().Params().Len() + 1 {
		if parameter(f, i) == v {
			return i
		}
	}
	return -1
}

func isPackageLevel(o types.Object) bool { return o.Pkg() != nil && o.Parent() == o.Pkg().Scope() }

func within(node ast.Node, pos token.Pos) bool { return node.Pos() <= pos && pos < node.End() }

func holdsFunctions(t types.Type) bool {
	for range 4 {
		if t == nil {
			return false
		}
		switch u := t.Underlying().(type) {
		case *types.Signature:
			return true
		case interface{ Elem() types.Type }:
			t = u.Elem()
		default:
			return false
		}
	}
	return false
}

// isEngineType reports whether t is, or points to, a type of the engine with one
// of the names, such as "ecs.World".
func isEngineType(t types.Type, names ...string) bool {
	if p, ok := types.Unalias(t).(*types.Pointer); ok {
		t = p.Elem()
	}
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || !strings.HasPrefix(pathOf(named.Obj()), module) {
		return false
	}
	for _, name := range names {
		if name == named.Obj().Pkg().Name()+"."+named.Obj().Name() {
			return true
		}
	}
	return false
}

func pathOf(o types.Object) string {
	if o.Pkg() == nil {
		return ""
	}
	return o.Pkg().Path()
}

// inEngine reports whether o belongs to the library, and not to a program.
func inEngine(o types.Object) bool {
	rest, ok := strings.CutPrefix(pathOf(o), module)
	return ok && !strings.HasPrefix(rest, "cmd/") && !strings.HasPrefix(rest, "examples/")
}
