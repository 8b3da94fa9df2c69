package check

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"slices"

	"golang.org/x/tools/go/analysis"
)

// A compiler may fuse a product with the sum that it feeds, and so skip one
// rounding, unless a conversion stands between them. Neither a variable nor a
// call that is inlined stops it.

func (c *checker) isFloat(e ast.Expr) bool {
	basic, ok := c.underlying(e).(*types.Basic)
	return ok && basic.Info()&types.IsFloat != 0 && c.info.Types[e].Value == nil
}

// addends returns the floats that one node adds or subtracts, or has a callee add.
func (c *checker) addends(node ast.Node) (addends []ast.Expr) {
	switch n := node.(type) {
	case *ast.BinaryExpr:
		if n.Op == token.ADD || n.Op == token.SUB {
			addends = []ast.Expr{n.X, n.Y}
		}
	case *ast.AssignStmt:
		if n.Tok == token.ADD_ASSIGN || n.Tok == token.SUB_ASSIGN {
			addends = []ast.Expr{n.Lhs[0], n.Rhs[0]}
		}
	case *ast.CallExpr:
		added := c.summaryOf(c.callee(n)).Adds
		for i, operand := range c.operands(n) {
			if operand != nil && added.has(i) {
				addends = append(addends, operand)
			}
		}
	}
	return slices.DeleteFunc(addends, func(e ast.Expr) bool { return !c.isFloat(e) })
}

// isProduct reports whether e may be a product that has not been rounded.
func (c *checker) isProduct(e ast.Expr, seen []*types.Var) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.BinaryExpr:
		return e.Op == token.MUL && c.info.Types[e].Value == nil && !c.isPowerOfTwo(e.X) && !c.isPowerOfTwo(e.Y)
	case *ast.UnaryExpr:
		return c.isProduct(e.X, seen)
	case *ast.CallExpr:
		return c.summaryOf(c.callee(e)).Product
	case *ast.Ident:
		v := c.variable(e)
		if v == nil || isPackageLevel(v) || slices.Contains(seen, v) {
			return false
		}
		return slices.ContainsFunc(c.values[v], func(value ast.Expr) bool {
			return value.End() <= e.Pos() && c.isProduct(value, append(seen, v))
		})
	}
	return false
}

// isPowerOfTwo is true of the constants that multiply without rounding.
func (c *checker) isPowerOfTwo(e ast.Expr) bool {
	value := c.info.Types[e].Value
	if value == nil {
		return false
	}
	x, _ := constant.Float64Val(constant.ToFloat(value))
	fraction, _ := math.Frexp(math.Abs(x))
	return fraction == 0.5
}

func (c *checker) summarizeFloats(f *types.Func, node ast.Node) {
	s := c.summaries[f]
	for _, addend := range c.addends(node) {
		if name, ok := ast.Unparen(addend).(*ast.Ident); ok {
			s.Adds.add(operandOf(f, c.variable(name)))
		}
	}
	if body := c.decls[f].Body; node == body && f.Signature().Results().Len() == 1 {
		s.Product = slices.ContainsFunc(returned(body), func(e ast.Expr) bool { return c.isFloat(e) && c.isProduct(e, nil) })
	}
}

func (c *checker) checkFloats(s *scan, node ast.Node) {
	fix := &analysis.SuggestedFix{Message: "Round the product before it is added"}
	remedy := ""
	for _, addend := range c.addends(node) {
		if !c.isProduct(addend, nil) {
			continue
		}
		name := types.TypeString(c.info.TypeOf(addend), func(p *types.Package) string {
			if p == c.Pkg {
				return ""
			}
			return p.Name()
		})
		if sum, ok := node.(*ast.AssignStmt); ok && addend == sum.Lhs[0] {
			remedy = fmt.Sprintf("wrap the product that %s was given in %s(...)", types.ExprString(addend), name)
			continue
		}
		if remedy == "" {
			remedy = fmt.Sprintf("write %s(%s)", name, types.ExprString(ast.Unparen(addend)))
		}
		fix.TextEdits = append(fix.TextEdits,
			analysis.TextEdit{Pos: addend.Pos(), End: addend.Pos(), NewText: []byte(name + "(")},
			analysis.TextEdit{Pos: addend.End(), End: addend.End(), NewText: []byte(")")})
	}
	if remedy != "" {
		s.fault(node, "arm64 fuses this sum with its product, and gets other bits", remedy)
		if fix.TextEdits != nil {
			s.findings[len(s.findings)-1].fix = fix
		}
	}
}
