package source

import (
	"bytes"
	"iter"
)

// The limits on one file.
const (
	MaxElements = 1 << 20 // of Tiled's, apart from cells
	maxDepth    = 100
)

// An Element is an XML element or a JSON object that holds a T. A bad value in it
// is a fault only once it is read, so damage to a part that no one uses does no harm.
type Element[T any] struct {
	value  *T
	text   Raw   // in JSON, until it is read
	offset int   // in XML
	err    error // in XML
}

// Read returns the value of an element that lies inside a place, or nil if e is nil.
func (e *Element[T]) Read(in Place) *T {
	switch {
	case e == nil:
		return nil
	case e.text == nil:
		in.offset = e.offset
		in.Check(e.err)
		place(e.value, in)
	case e.value == nil:
		e.value = Decode[T](in, e.text)
	}
	return e.value
}

// All reads each element of a list.
func All[T any](in Place, list []Element[T]) iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for i := 0; i < len(list) && yield(list[i].Read(in)); i++ {
		}
	}
}

func place(value any, at Place) {
	if v, ok := value.(interface{ setPlace(Place) }); ok {
		v.setPlace(at)
	}
}

// CheckElements fails at once if a file plainly has more XML elements or JSON objects than a limit.
func (p Place) CheckElements(limit int) {
	count := func(start string) int { return bytes.Count(p.Rest(), []byte(start)) }
	if p.IsXML() && count("<")-count("</")-count("<tile") > limit || !p.IsXML() && count("{") > limit {
		p.Failf("the file has more than the limit of %d elements", limit)
	}
}

// Root decodes a whole file, in XML or JSON.
func Root[T any](file Place) *T {
	if file.IsXML() {
		return rootXML[T](file, false)
	}
	checkJSON(file)
	return Decode[T](file, file.Rest())
}
