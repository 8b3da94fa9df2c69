package source

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
)

const maxAttributes = 100

// Head decodes only the attributes of an XML file's root, which takes no time.
func Head[T any](file Place) *T { return rootXML[T](file, true) }

func rootXML[T any](file Place, headOnly bool) *T {
	var root Element[T]
	tokens := &tokens{text: xml.NewDecoder(bytes.NewReader(file.Rest())), headOnly: headOnly}
	tokens.text.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // invalid UTF-8 is still refused
	d := xml.NewTokenDecoder(tokens)
	err := d.Decode(&root)
	if errors.Is(err, io.EOF) {
		file.Failf("the file has no XML element")
	}
	for err == nil && !headOnly {
		_, err = d.Token()
	}
	file.offset = int(tokens.text.InputOffset())
	var syntax *xml.SyntaxError
	var number *strconv.NumError
	switch {
	case errors.As(err, &syntax):
		file.Failf("bad XML: %.200s", strings.Join(strings.Fields(syntax.Msg), " "))
	case errors.As(err, &number): // cells are too many to be Elements
		file.Failf("%.40q is not a tile number", number.Num)
	case !errors.Is(err, io.EOF):
		file.Check(err)
	}
	return root.Read(file)
}

// tokens keeps a document within the limits, and gives each element its offset as a last attribute.
type tokens struct {
	text     *xml.Decoder
	headOnly bool
	open     []xml.Name
	elements int
}

func (t *tokens) Token() (xml.Token, error) {
	if t.headOnly && len(t.open) > 0 {
		return xml.EndElement{Name: t.open[0]}, nil
	}
	offset := t.text.InputOffset()
	token, err := t.text.RawToken()
	switch token := token.(type) {
	case xml.EndElement:
		t.open = t.open[:max(len(t.open)-1, 0)]
	case xml.StartElement:
		err := t.enter(token)
		token.Attr = append(token.Attr, xml.Attr{Value: strconv.FormatInt(offset, 10)})
		if err != nil {
			return nil, err
		}
		return token, nil
	}
	return token, err
}

func (t *tokens) enter(e xml.StartElement) error {
	depth := len(t.open)
	if depth == 0 && t.elements > 0 {
		return fmt.Errorf("<%.40s> follows the end of the document", e.Name.Local)
	}
	if depth == 0 || e.Name.Local != "tile" || t.open[depth-1].Local != "data" && t.open[depth-1].Local != "chunk" {
		t.elements++
	}
	t.open = append(t.open, e.Name)
	switch {
	case depth == maxDepth:
		return fmt.Errorf("elements are nested deeper than the limit of %d", maxDepth)
	case t.elements > MaxElements:
		return fmt.Errorf("the file has more than the limit of %d elements", MaxElements)
	case len(e.Attr) > maxAttributes:
		return fmt.Errorf("<%.40s> has more than the limit of %d attributes", e.Name.Local, maxAttributes)
	}
	for i, a := range e.Attr {
		if slices.ContainsFunc(e.Attr[:i], func(b xml.Attr) bool { return a.Name == b.Name }) {
			return fmt.Errorf("<%.40s> has the attribute %.40s twice", e.Name.Local, a.Name.Local)
		}
	}
	return nil
}

// UnmarshalXML decodes the element, and keeps a bad attribute for [Element.Read].
func (e *Element[T]) UnmarshalXML(d *xml.Decoder, start xml.StartElement) error {
	e.offset, _ = strconv.Atoi(start.Attr[len(start.Attr)-1].Value) // tokens wrote it
	e.value = new(T)
	err := d.DecodeElement(e.value, &start)
	if err != nil && errors.As(err, new(badValue)) {
		e.err = err
		return d.Skip()
	}
	return err
}
