package check

import (
	"fmt"
	"go/ast"
	"go/types"
	"path/filepath"
	"slices"
)

// A Summary is what the callers of a function need to know of it.
type Summary struct {
	// Faults are those that it reaches, but for any that its package has reported.
	Faults []Fault
	// Writes has the operands that it writes through, Adds those that it uses in
	// a float sum, and Wires those that it hands to the engine to run.
	Writes, Adds, Wires operandSet
	// Product is set if it returns a float product that is not rounded.
	Product bool
}

// AFact implements analysis.Fact.
func (*Summary) AFact() {}

// A Fault is what is wrong, and what to do about it.
type Fault struct {
	What, Remedy string
	// Chain has the calls that lead to it in other packages.
	Chain []string
}

// An operandSet has a bit for a call's receiver, then one for each argument.
type operandSet uint64

func (s operandSet) has(operand int) bool { return s>>operand&1 != 0 }

func (s *operandSet) add(operand int) {
	if operand >= 0 {
		*s |= 1 << operand
	}
}

// summaryOf never returns nil.
func (c *checker) summaryOf(f *types.Func) *Summary {
	if f == nil {
		return new(Summary)
	}
	if own := c.summaries[f]; own != nil {
		return own
	}
	s := &Summary{Writes: standardWrites(f)}
	c.ImportObjectFact(f, s)
	if inEngine(f) {
		return &Summary{Writes: s.Writes, Adds: s.Adds, Product: s.Product} // it is checked on its own
	}
	return s
}

// summarize repeats until nothing changes, as functions may call one another.
func (c *checker) summarize() {
	for changed := true; changed; {
		changed = false
		for _, f := range c.functions {
			s := c.summaries[f]
			before := *s
			for node := range ast.Preorder(c.decls[f].Body) {
				c.summarizeWrites(f, node)
				c.summarizeFloats(f, node)
			}
			changed = changed || s.Writes != before.Writes || s.Adds != before.Adds || s.Product != before.Product
		}
	}
}

// mostFaults keeps one call into a large library from giving pages of reports.
const mostFaults = 3

func (c *checker) exportSummaries() {
	for _, f := range c.functions {
		if !f.Exported() {
			continue
		}
		s := c.summaries[f]
		c.follow(&scan{next: []unit{{node: c.decls[f]}}}, func(chain []string, found finding) {
			known := slices.ContainsFunc(s.Faults, func(other Fault) bool { return other.What == found.What })
			if known || c.reported[c.keyOf(found)] || len(s.Faults) == mostFaults {
				return
			}
			chain = slices.Clone(chain)
			chain[0] = c.Pkg.Name() + "." + chain[0]
			if len(found.Chain) == 0 {
				at := c.lineOf(found.node.Pos())
				chain[len(chain)-1] += fmt.Sprintf(" at %s:%d", filepath.Base(at.file), at.number)
			}
			s.Faults = append(s.Faults, Fault{found.What, found.Remedy, append(chain, found.Chain...)})
		})
		if len(s.Faults) > 0 || s.Writes|s.Adds|s.Wires != 0 || s.Product {
			c.ExportObjectFact(f, s)
		}
	}
}
