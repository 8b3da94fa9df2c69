package plain

import (
	"errors"
	"unsafe"
)

// part is value for what a lenient decoder may give up on. A number then becomes
// one of the new sort, if that holds its whole part. Anything else becomes zero.
func (d *Decoder) part(t *Type, p unsafe.Pointer, depth int) error {
	start := d.reader
	err := d.value(t, p, depth)
	if err == nil || !d.Lenient || !errors.Is(err, ErrMismatch) {
		return err
	}
	d.reader = start
	h, _ := start.head() // it has just been read
	number, isNumber := h.float()
	switch h.major() {
	case majorUint:
		number, isNumber = float64(h.n), true
	case majorNegative:
		number, isNumber = -1-float64(h.n), true
	}
	const exact = 1 << 53
	v := t.at(p)
	v.SetZero()
	switch {
	case !isNumber || !(number > -exact && number < exact) || t.handleKind() != "":
	case v.CanFloat():
		v.SetFloat(number)
	case v.CanInt() && !v.OverflowInt(int64(number)):
		v.SetInt(int64(number))
	case v.CanUint() && number >= 0 && !v.OverflowUint(uint64(number)):
		v.SetUint(uint64(number))
	}
	_, err = d.item()
	return err
}

// firstElements fills an array from a longer list, and skips the rest.
func (d *Decoder) firstElements(t *Type, p unsafe.Pointer, h head, depth int) error {
	first := h
	first.n = uint64(t.length)
	err := d.elements(t, p, first, depth)
	if h.major() == majorBytes {
		d.take(int(h.n - first.n))
		return err
	}
	for left := h.n - first.n; left > 0 && err == nil; left-- {
		_, err = d.item()
	}
	return err
}
