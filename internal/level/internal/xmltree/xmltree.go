// Package xmltree parses Tiled's XML files into elements that know their file and line.
package xmltree

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// The limits on one file.
const (
	maxDepth      = 100
	maxElements   = 1 << 20
	maxAttributes = 100
)

// Node is an element.
type Node struct {
	File     string
	Line     int
	Name     string
	Children []*Node
	Text     []byte
	// GIDs stands for the <tile> children of a <data> or <chunk>, which are too many to be nodes.
	GIDs []uint32

	attrs []xml.Attr
	depth int
}

// Builder makes the tree of one file, within the limits.
type Builder struct {
	document *Node
	admit    func(*Node) error
	count    int
}

// NewBuilder returns a builder that calls admit, unless that is nil, with each element.
func NewBuilder(file string, admit func(*Node) error) *Builder {
	return &Builder{document: &Node{File: file, Line: 1}, admit: admit}
}

// Document returns the parent of the root element.
func (b *Builder) Document() *Node { return b.document }

// Add appends an element, with attributes given as name, value, name, value.
// It returns the element even with an error.
func (b *Builder) Add(parent *Node, name string, line int, attrs ...string) (*Node, error) {
	n := &Node{File: parent.File, Line: line, Name: name, attrs: make([]xml.Attr, 0, len(attrs)/2)}
	for pair := range slices.Chunk(attrs, 2) {
		n.attrs = append(n.attrs, xml.Attr{Name: xml.Name{Local: pair[0]}, Value: pair[1]})
	}
	return n, b.add(parent, n)
}

func (b *Builder) add(parent, n *Node) error {
	b.count++
	n.depth = parent.depth + 1
	err := n.checkLimits(b.count, n.depth == 1 && len(parent.Children) > 0)
	if err != nil {
		return err
	}
	parent.Children = append(parent.Children, n)
	if b.admit != nil {
		return b.admit(n)
	}
	return nil
}

// Parse returns the root element of text, which is UTF-8. It calls admit, unless
// that is nil, with each element as soon as its attributes are known.
func Parse(file string, text []byte, admit func(*Node) error) (*Node, error) {
	d := xml.NewDecoder(bytes.NewReader(text))
	d.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // invalid UTF-8 is still refused
	tree := NewBuilder(file, admit)
	document := tree.Document()
	open := []*Node{document}
	for {
		line, _ := d.InputPos()
		token, err := d.Token()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, syntaxError(file, line, err)
		}
		parent := open[len(open)-1]
		switch token := token.(type) {
		case xml.CharData:
			if len(parent.Children) == 0 && parent.GIDs == nil {
				parent.Text = append(parent.Text, token...)
			}
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.StartElement:
			n := &Node{File: file, Line: line, Name: token.Name.Local, attrs: token.Attr}
			if (parent.Name == "data" || parent.Name == "chunk") && n.Name == "tile" {
				err = parent.addGID(n)
			} else {
				err = tree.add(parent, n)
			}
			if err != nil {
				return nil, err
			}
			open = append(open, n)
		}
	}
	if len(document.Children) == 0 {
		return nil, document.Errorf("the file has no XML element")
	}
	return document.Children[0], nil
}

func syntaxError(file string, line int, err error) error {
	message := err.Error()
	if syntax := (*xml.SyntaxError)(nil); errors.As(err, &syntax) {
		line, message = syntax.Line, syntax.Msg
	}
	return fmt.Errorf("%s:%d: bad XML: %.200s", file, line, strings.Join(strings.Fields(message), " "))
}

func (n *Node) checkLimits(count int, secondRoot bool) error {
	switch {
	case secondRoot:
		return n.Errorf("<%.40s> follows the end of the document", n.Name)
	case n.depth > maxDepth:
		return n.Errorf("elements are nested deeper than the limit of %d", maxDepth)
	case count > maxElements:
		return n.Errorf("the file has more than the limit of %d elements", maxElements)
	case len(n.attrs) > maxAttributes:
		return n.Errorf("<%.40s> has more than the limit of %d attributes", n.Name, maxAttributes)
	}
	for i, a := range n.attrs {
		if slices.ContainsFunc(n.attrs[:i], func(b xml.Attr) bool { return a.Name == b.Name }) {
			return n.Errorf("<%.40s> has the attribute %.40s twice", n.Name, a.Name.Local)
		}
	}
	return nil
}

func (n *Node) addGID(tile *Node) error {
	gid, err := strconv.ParseUint(strings.TrimSpace(tile.Attr("gid")), 10, 32)
	if err != nil && tile.Has("gid") {
		return tile.Errorf("%.40q is not a tile number", tile.Attr("gid"))
	}
	n.GIDs = append(n.GIDs, uint32(gid))
	return nil
}

// Errorf returns an error that starts with the element's file and line.
func (n *Node) Errorf(format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", n.File, n.Line, fmt.Errorf(format, args...))
}

// Has reports whether the element has an attribute.
func (n *Node) Has(name string) bool {
	return slices.ContainsFunc(n.attrs, func(a xml.Attr) bool { return a.Name.Local == name })
}

// Attr returns an attribute's value, or "".
func (n *Node) Attr(name string) string {
	for _, a := range n.attrs {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// All yields the children with a name.
func (n *Node) All(name string) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		for _, c := range n.Children {
			if c.Name == name && !yield(c) {
				return
			}
		}
	}
}

// Child returns the first child with a name, or nil.
func (n *Node) Child(name string) *Node {
	for c := range n.All(name) {
		return c
	}
	return nil
}

// Over returns a copy of n that also has the attributes of base that it lacks.
func (n *Node) Over(base *Node) *Node {
	merged := *n
	merged.attrs = slices.Clip(n.attrs)
	for _, a := range base.attrs {
		if !n.Has(a.Name.Local) {
			merged.attrs = append(merged.attrs, a)
		}
	}
	return &merged
}

// Decode unmarshals the element's attributes, and nothing inside it, into v.
func (n *Node) Decode(v any) error {
	start := xml.StartElement{Name: xml.Name{Local: n.Name}, Attr: n.attrs}
	err := xml.NewTokenDecoder(&tokens{start, start.End()}).Decode(v)
	if err == nil {
		return nil
	}
	if number := (*strconv.NumError)(nil); errors.As(err, &number) {
		for _, a := range n.attrs {
			if strings.TrimSpace(a.Value) == number.Num {
				return n.Errorf("<%s> has %.40s=%.40q; want %s", n.Name, a.Name.Local, a.Value, wanted(number))
			}
		}
	}
	return n.Errorf("<%s> has a bad attribute: %.200q", n.Name, err.Error())
}

func wanted(err *strconv.NumError) string {
	switch {
	case errors.Is(err, strconv.ErrRange):
		return "a smaller number"
	case err.Func == "ParseBool":
		return "0 or 1"
	case err.Func == "ParseFloat":
		return "a number such as 1.5"
	case err.Func == "ParseUint":
		return "a whole number from 0"
	}
	return "a whole number"
}

type tokens []xml.Token

func (t *tokens) Token() (xml.Token, error) {
	if len(*t) == 0 {
		return nil, io.EOF
	}
	next := (*t)[0]
	*t = (*t)[1:]
	return next, nil
}
