package plain

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"unsafe"
)

// ErrMismatch marks well-formed data that does not fit the Go type.
var ErrMismatch = errors.New("the type has changed since it was saved")

// A Decoder reads values from untrusted bytes.
type Decoder struct {
	// Budget is how many more bytes the decoded values may take in memory. It
	// counts their sizes on a 32-bit platform, so that all accept the same data.
	Budget int64
	// Renames are in order of version.
	Renames []Rename
	// Lenient drops the fields that are gone, and converts or zeroes the parts that do not fit.
	Lenient bool
	reader
}

// Decode reads raw, which must be one value, into *v, which must be zero.
// Only [Raw] values in the result share memory with raw. A number fits any type
// of its sort that holds it exactly, and an array fits a longer one.
func Decode[T any](d *Decoder, t *Type, raw Raw, v *T) error {
	return d.Decode(t, raw, unsafe.Pointer(v))
}

// Decode is the function [Decode] for the value at p.
func (d *Decoder) Decode(t *Type, raw Raw, p unsafe.Pointer) error {
	if err := d.charge(1, t.size32); err != nil {
		return err
	}
	d.rest = raw
	if err := d.part(t, p, 0); err != nil {
		return err
	}
	if len(d.rest) > 0 {
		return errors.New("bytes follow the end of the data")
	}
	return nil
}

// Pairs calls visit for each pair of a map with unsigned keys, which must rise.
func Pairs(raw Raw, visit func(key uint64, value Raw) error) error {
	r := reader{raw}
	pairs, err := r.head()
	if err != nil || pairs.major() != majorMap {
		return errors.New("a map is missing")
	}
	var last uint64
	for i := range pairs.n {
		key, err := r.head()
		if err != nil || key.major() != majorUint || i > 0 && key.n <= last {
			return errors.New("the keys of a map are out of order")
		}
		last = key.n
		value, err := r.item()
		if err == nil {
			err = visit(key.n, value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *Decoder) charge(n uint64, size int64) error {
	d.Budget -= int64(n) * size
	if d.Budget < 0 {
		return errors.New("the data asks for more memory than a file of its size may")
	}
	return nil
}

func (d *Decoder) value(t *Type, p unsafe.Pointer, depth int) (err error) {
	if depth > MaxDepth {
		return errTooDeep
	}
	if t.raw {
		*(*Raw)(p), err = d.item()
		return err
	}
	h, err := d.head()
	if err != nil {
		return err
	}
	switch major := h.major(); {
	case t.kind == reflect.Struct && major == majorMap:
		return d.fields(t, p, h.n, depth)
	case t.kind == reflect.Map && major == majorMap:
		return d.entries(t, t.at(p), h.n, depth)
	case (t.kind == reflect.Slice || t.kind == reflect.Map) && h.code == codeNull:
		return nil
	case (t.kind == reflect.Slice || t.kind == reflect.Array) &&
		(major == majorArray || major == majorBytes && t.elem.holdsBytes()):
		return d.elements(t, p, h, depth)
	case t.kind == reflect.String && (major == majorText || major == majorBytes):
		*(*string)(p) = string(d.take(int(h.n)))
		return nil
	case !setScalar(t.at(p), h):
		return fmt.Errorf("%v does not fit %v: %w", h, t, ErrMismatch)
	}
	return nil
}

// setScalar reports whether v can hold the item exactly.
func setScalar(v reflect.Value, h head) bool {
	f, isFloat := h.float()
	switch major := h.major(); {
	case v.Kind() == reflect.Bool && (h.code == codeFalse || h.code == codeTrue):
		v.SetBool(h.code == codeTrue)
		return true
	case v.CanFloat() && isFloat:
		v.SetFloat(f)
		return v.Float() == f || math.IsNaN(f)
	case v.CanUint() && major == majorUint:
		v.SetUint(h.n)
		return v.Uint() == h.n
	case v.CanInt() && major <= majorNegative && h.n <= math.MaxInt64:
		n := int64(h.n)
		if major == majorNegative {
			n = ^n
		}
		v.SetInt(n)
		return v.Int() == n
	}
	return false
}

func (d *Decoder) fields(t *Type, p unsafe.Pointer, n uint64, depth int) error {
	if d.Lenient || slices.ContainsFunc(d.Renames, func(r Rename) bool { return r.In.Same(t) }) {
		return d.renamedFields(t, p, n, depth)
	}
	unread := t.fields
	for range n {
		name, err := d.fieldName(t)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(unread, func(f field) bool { return f.name == string(name) })
		if i < 0 {
			return t.noField(string(name))
		}
		if err := d.field(&unread[i], p, depth); err != nil {
			return err
		}
		unread = unread[i+1:]
	}
	return nil
}

// renamedFields is fields where the saved order is not that of today's names.
func (d *Decoder) renamedFields(t *Type, p unsafe.Pointer, n uint64, depth int) error {
	unread := slices.Clone(t.fields)
	for range n {
		saved, err := d.fieldName(t)
		if err != nil {
			return err
		}
		name, kept := t.renamed(d.Renames, string(saved))
		switch i := slices.IndexFunc(unread, func(f field) bool { return f.name == name }); {
		case !kept, i < 0 && d.Lenient:
			_, err = d.item()
		case i < 0:
			err = t.noField(name)
		default:
			err = d.field(&unread[i], p, depth)
			unread = slices.Delete(unread, i, i+1)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *Decoder) fieldName(t *Type) ([]byte, error) {
	h, err := d.head()
	if err != nil {
		return nil, err
	}
	if h.major() != majorText {
		return nil, fmt.Errorf("a map does not fit %v: %w", t, ErrMismatch)
	}
	return d.take(int(h.n)), nil
}

func (d *Decoder) field(f *field, p unsafe.Pointer, depth int) error {
	if err := d.part(f.typ, unsafe.Add(p, f.offset), depth+1); err != nil {
		return fmt.Errorf("field %s: %w", f.name, err)
	}
	return nil
}

func (t *Type) noField(name string) error {
	return fmt.Errorf("%v has no field %.80q: %w", t, name, ErrMismatch)
}

func (d *Decoder) elements(t *Type, p unsafe.Pointer, h head, depth int) error {
	n := int(h.n)
	if t.kind == reflect.Slice {
		if err := d.charge(h.n, t.elem.size32); err != nil {
			return err
		}
		p = t.resize(p, n)
	} else if n > t.length && d.Lenient {
		return d.firstElements(t, p, h, depth)
	} else if n > t.length {
		return fmt.Errorf("%d elements do not fit %v: %w", n, t, ErrMismatch)
	}
	if h.major() == majorBytes {
		t.elem.setBytes(p, d.take(n))
		return nil
	}
	for i := range n {
		if err := d.part(t.elem, t.element(p, i), depth+1); err != nil {
			return fmt.Errorf("element %d: %w", i, err)
		}
	}
	return nil
}

// holdsBytes reports whether t is an integer that holds every byte.
func (t *Type) holdsBytes() bool {
	return t.kind >= reflect.Int && t.kind <= reflect.Uint64 && t.kind != reflect.Int8
}

// setBytes fills the first elements at p, which are of type t.
func (t *Type) setBytes(p unsafe.Pointer, data []byte) {
	if t.kind == reflect.Uint8 {
		copy(bytesAt(p, uintptr(len(data))), data)
		return
	}
	for i, b := range data {
		setScalar(t.at(unsafe.Add(p, uintptr(i)*t.size)), head{majorUint, uint64(b)})
	}
}

func (d *Decoder) entries(t *Type, m reflect.Value, n uint64, depth int) error {
	if err := d.charge(n, entryWeight(t.key.size32, t.elem.size32)); err != nil {
		return err
	}
	m.Set(reflect.MakeMap(t.rtype))
	for i := range int(n) {
		key, value := reflect.New(t.key.rtype), reflect.New(t.elem.rtype)
		if err := d.value(t.key, key.UnsafePointer(), depth+1); err != nil {
			return fmt.Errorf("a key: %w", err)
		}
		if err := d.part(t.elem, value.UnsafePointer(), depth+1); err != nil {
			return fmt.Errorf("key %#v: %w", key.Elem(), err)
		}
		m.SetMapIndex(key.Elem(), value.Elem())
		if m.Len() != i+1 {
			return fmt.Errorf("key %#v comes twice", key.Elem())
		}
	}
	return nil
}
