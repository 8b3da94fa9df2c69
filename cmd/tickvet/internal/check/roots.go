package check

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"
)

// A root is a function that the engine was given to run inside a tick.
type root struct {
	name  string
	start *scan
}

// The engine runs what these take outside the simulation, or only for a cache.
// The passive ones run their function on behalf of whoever calls them.
var (
	viewCalls    = []string{"Observe", "OnUnhandled", "OnStore", "OnDrop", "OnRestore", "OnReplace", "OnCorrection"}
	passiveCalls = []string{"Nearest", "Later", "LaterWith"}
	viewPackages = []string{"host", "audio", "engine", "enginetest"}
)

func isViewCall(f *types.Func) bool {
	return f != nil && inEngine(f) && (slices.Contains(viewCalls, f.Name()) || slices.Contains(viewPackages, f.Pkg().Name()))
}

func (c *checker) roots() (roots []root) {
	for _, file := range c.files {
		for node := range ast.Preorder(file) {
			switch n := node.(type) {
			case *ast.CallExpr:
				for i, operand := range c.operands(n) {
					if operand != nil && c.wires(c.callee(n), i, operand) {
						roots = append(roots, c.newRoot(c.callName(n), operand))
					}
				}
			case *ast.CompositeLit:
				roots = append(roots, c.rootsInFields(n)...)
			}
		}
	}
	return roots
}

// wires reports whether f has the engine run an operand in the simulation.
func (c *checker) wires(f *types.Func, i int, operand ast.Expr) bool {
	switch {
	case f == nil || f.Pkg() == c.Pkg && !inEngine(f):
		return false // resolve follows the package's own parameters
	case !inEngine(f):
		return c.summaryOf(f).Wires.has(i)
	case isViewCall(f) || slices.Contains(passiveCalls, f.Name()):
		return false
	case f.Name() == "AfterFunc" || f.Name() == "EveryFunc":
		return holdsFunctions(c.info.TypeOf(operand))
	}
	return takesWorld(c.info.TypeOf(operand))
}

func takesWorld(t types.Type) bool {
	if t == nil {
		return false
	}
	s, ok := t.Underlying().(*types.Signature)
	return ok && s.Params().Len() > 0 && isEngineType(s.Params().At(0).Type(), "ecs.World", "script.Run")
}

// rootsInFields finds those in the engine's structs, such as ecs.System.
func (c *checker) rootsInFields(literal *ast.CompositeLit) (roots []root) {
	named, ok := types.Unalias(c.info.TypeOf(literal)).(*types.Named)
	if !ok || !inEngine(named.Obj()) || slices.Contains(viewPackages, named.Obj().Pkg().Name()) {
		return nil
	}
	var values []ast.Expr
	for _, element := range literal.Elts {
		values = append(values, valueOf(element))
	}
	for _, value := range values {
		if takesWorld(c.info.TypeOf(value)) {
			roots = append(roots, c.newRoot(named.Obj().Name()+c.firstText(values), value))
		}
	}
	return roots
}

func valueOf(element ast.Expr) ast.Expr {
	if pair, ok := element.(*ast.KeyValueExpr); ok {
		return pair.Value
	}
	return element
}

func (c *checker) callName(call *ast.CallExpr) string {
	name := c.callee(call).Name()
	if receiver := c.operands(call)[0]; receiver != nil {
		if v := c.variable(receiver); v != nil && isPackageLevel(v) {
			name = v.Name() + "." + name
		}
	}
	return name + c.firstText(call.Args)
}

// firstText returns the first constant string among values, which is a name.
func (c *checker) firstText(values []ast.Expr) string {
	for _, e := range values {
		if v := c.info.Types[e].Value; v != nil && v.Kind() == constant.String {
			return " " + strconv.Quote(constant.StringVal(v))
		}
	}
	return ""
}

func (c *checker) newRoot(name string, e ast.Expr) root {
	s := new(scan)
	c.resolve(s, e, map[*types.Var]bool{})
	return root{name, s}
}

// resolve adds to s the functions that an expression may stand for.
func (c *checker) resolve(s *scan, e ast.Expr, seen map[*types.Var]bool) {
	switch e := ast.Unparen(e).(type) {
	case *ast.FuncLit:
		s.next = append(s.next, unit{node: e})
	case *ast.IndexExpr:
		c.resolve(s, e.X, seen)
	case *ast.IndexListExpr:
		c.resolve(s, e.X, seen)
	case *ast.UnaryExpr:
		if e.Op == token.AND {
			c.resolve(s, e.X, seen)
		}
	case *ast.CompositeLit:
		for _, element := range e.Elts {
			c.resolve(s, valueOf(element), seen)
		}
	case *ast.CallExpr:
		c.resolveResult(s, e, seen)
	case *ast.Ident, *ast.SelectorExpr:
		switch o := c.object(e).(type) {
		case *types.Func:
			c.mention(s, e, o.Origin(), c.keepsReceiver(e))
		case *types.Var:
			c.resolveVariable(s, o.Origin(), seen)
		}
	}
}

// keepsReceiver reports whether e is a method value whose receiver is not state.
func (c *checker) keepsReceiver(e ast.Expr) bool {
	selector, ok := e.(*ast.SelectorExpr)
	if !ok || c.info.Selections[selector] == nil || c.info.Selections[selector].Kind() != types.MethodVal {
		return false
	}
	v, _ := c.base(selector.X)
	return v != nil && !c.leadsIntoWorld(v)
}

func (c *checker) resolveVariable(s *scan, v *types.Var, seen map[*types.Var]bool) {
	if seen[v] || !holdsFunctions(v.Type()) {
		return
	}
	seen[v] = true
	for _, value := range slices.Concat(c.values[v], c.arguments[v]) {
		c.resolve(s, value, seen)
	}
	for _, f := range c.functions {
		if !c.pastRoots {
			c.summaries[f].Wires.add(operandOf(f, v))
		}
	}
}

// resolveResult follows a conversion, an append, or a function that makes a closure.
func (c *checker) resolveResult(s *scan, call *ast.CallExpr, seen map[*types.Var]bool) {
	f := c.callee(call)
	decl := c.decls[f]
	if decl == nil {
		if f != nil {
			c.mention(s, call, f, false)
		}
		for _, argument := range call.Args {
			c.resolve(s, argument, seen)
		}
		return
	}
	if result := f.Signature().Results(); result.Len() > 0 && !seen[result.At(0)] {
		seen[result.At(0)] = true
		for _, e := range returned(decl.Body) {
			c.resolve(s, e, seen)
		}
	}
}

// returned gives what a function's own return statements give.
func returned(body *ast.BlockStmt) (results []ast.Expr) {
	ast.Inspect(body, func(node ast.Node) bool {
		if r, ok := node.(*ast.ReturnStmt); ok {
			results = append(results, r.Results...)
		}
		_, nested := node.(*ast.FuncLit)
		return !nested
	})
	return results
}

func receiverName(f *types.Func) string {
	if f.Signature().Recv() == nil {
		return ""
	}
	name := types.TypeString(f.Signature().Recv().Type(), func(*types.Package) string { return "" })
	name, _, _ = strings.Cut(strings.TrimPrefix(name, "*"), "[")
	return name
}
