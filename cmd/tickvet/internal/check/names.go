package check

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

func among(name, list string) bool { return slices.Contains(strings.Fields(list), name) }

const varyingMath = `Sin Cos Sincos Tan Asin Acos Atan Atan2 Sinh Cosh Tanh Asinh Acosh Atanh Hypot Cbrt
	Exp Exp2 Expm1 Log Log2 Log10 Log1p Pow Gamma Lgamma Erf Erfc Erfinv Erfcinv J0 J1 Jn Y0 Y1 Yn`

var mathRemedies = map[string]string{
	"Sin": "use geom.Sin", "Cos": "use geom.Cos", "Sincos": "use geom.Sin and geom.Cos", "Tan": "divide geom.Sin by geom.Cos",
	"Atan2": "use geom.Atan2", "Atan": "use geom.Atan2", "Hypot": "use geom.V(x, y).Len()",
}

// checkName judges the functions and variables of libraries that are known by name.
func (c *checker) checkName(s *scan, at ast.Node, o types.Object) {
	path, name := pathOf(o), o.Name()
	if !isPackageLevel(o) {
		if f, ok := o.(*types.Func); ok {
			c.checkMethodName(s, at, f)
		}
		return
	}
	full := o.Pkg().Name() + "." + name
	switch {
	case path == "time" && among(name, "Now Since Until Sleep After AfterFunc Tick NewTimer NewTicker"):
		s.fault(at, full+" depends on the wall clock", "use w.Tick, w.Seconds or systems.After")
	case among(path, "math/rand math/rand/v2") && !strings.HasPrefix(name, "New"),
		path == "crypto/rand", path == "hash/maphash" && name == "MakeSeed":
		s.fault(at, full+" is randomness that no save holds", "use w.Rand()")
	case path == "math" && among(name, varyingMath):
		remedy, known := mathRemedies[name]
		if !known {
			remedy = "use +, -, *, / and math.Sqrt, or a fixed table"
		}
		s.fault(at, full+" gives other bits on other platforms", remedy)
	}
}

func (c *checker) checkMethodName(s *scan, at ast.Node, f *types.Func) {
	path, name, receiver := pathOf(f), f.Name(), receiverName(f)
	switch {
	case strings.HasPrefix(path, donburi) && among(receiver, "Query OrderedQuery ComponentType") &&
		among(name, "Each EachEntity EachOrdered Iter IterOrdered First FirstEntity MustFirst MustFirstEntity"):
		s.fault(at, "donburi's "+name+viewOrder, viewOrderRemedy)
	case name == "Go" && among(path, "sync golang.org/x/sync/errgroup"):
		s.fault(at, "a goroutine runs in no fixed order", "do the work in the tick, or outside it and send a command")
	}
}

// standardWrites stands in for the summaries of the standard library.
func standardWrites(f *types.Func) (written operandSet) {
	path, name, isMethod := pathOf(f), f.Name(), f.Signature().Recv() != nil
	startsWith := func(prefixes string) bool {
		return slices.ContainsFunc(strings.Fields(prefixes), func(p string) bool { return strings.HasPrefix(name, p) })
	}
	switch {
	case among(path, "math/rand math/rand/v2") && isMethod,
		among(path, "bytes strings") && isMethod && startsWith("Write Reset Truncate"),
		among(path, "sync sync/atomic container/list") && isMethod && startsWith("Add Store Swap CompareAnd LoadOr Delete Push Insert Remove"):
		written.add(0)
	case path == "sync/atomic" && !startsWith("Load"), path == "container/heap", path == "maps" && among(name, "Copy DeleteFunc Insert"),
		isSort(f), path == "slices" && name == "Reverse":
		written.add(1)
	}
	return written
}

func isSort(f *types.Func) bool {
	return f != nil && (pathOf(f) == "slices" && among(f.Name(), "Sort SortFunc SortStableFunc") ||
		pathOf(f) == "sort" && among(f.Name(), "Sort Stable Slice SliceStable Ints Strings Float64s"))
}
