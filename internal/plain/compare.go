package plain

import (
	"bytes"
	"slices"
)

// A Child is an entry of a map, or an element of a list with its index as key.
type Child struct{ Key, Value Raw }

// Children splits a well-formed map or list. ok is false for any other value.
// Nil, which stands for a field that is zero, has no children.
func Children(raw Raw) (children []Child, ok bool) {
	if raw == nil {
		return nil, true
	}
	r := reader{raw}
	h, err := r.head()
	if err != nil || h.major() != majorMap && h.major() != majorArray {
		return nil, false
	}
	children = make([]Child, h.n)
	for i := range children {
		if h.major() == majorMap {
			children[i].Key, _ = r.item()
		} else {
			children[i].Key = appendHead(nil, majorUint, uint64(i))
		}
		children[i].Value, _ = r.item()
	}
	return children, true
}

// A Fork is a child in which two values differ. A side that lacks it is nil.
type Fork struct{ Key, A, B Raw }

// Forks returns the children in which two encoded values differ, in key order.
// There are none if either is not a map or a list.
func Forks(a, b Raw) (forks []Fork) {
	as, aOK := Children(a)
	bs, bOK := Children(b)
	if !aOK || !bOK {
		return nil
	}
	for len(as)+len(bs) > 0 {
		switch {
		case len(bs) == 0 || len(as) > 0 && bytes.Compare(as[0].Key, bs[0].Key) < 0:
			forks, as = append(forks, Fork{as[0].Key, as[0].Value, nil}), as[1:]
		case len(as) == 0 || !bytes.Equal(as[0].Key, bs[0].Key):
			forks, bs = append(forks, Fork{bs[0].Key, nil, bs[0].Value}), bs[1:]
		default:
			forks, as, bs = append(forks, Fork{as[0].Key, as[0].Value, bs[0].Value}), as[1:], bs[1:]
		}
	}
	return slices.DeleteFunc(forks, func(f Fork) bool { return bytes.Equal(f.A, f.B) })
}
