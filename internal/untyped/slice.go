package untyped

import "unsafe"

// A Slice is a list of values of one type. Make one with [Type.Slice].
type Slice struct {
	t        *Type
	first    unsafe.Pointer
	len, cap int
}

// Slice returns an empty list with room for n values.
func (t *Type) Slice(n int) Slice {
	if n == 0 {
		return Slice{t: t}
	}
	return Slice{t, t.New(n), 0, n}
}

// Type returns the type of the values.
func (s *Slice) Type() *Type { return s.t }

// Len returns the number of values.
func (s *Slice) Len() int { return s.len }

// Cap returns how many values there is room for.
func (s *Slice) Cap() int { return s.cap }

// Bytes returns the size of that room.
func (s *Slice) Bytes() int { return s.cap * int(s.t.Size) }

// At returns a value. The index is not checked.
func (s *Slice) At(i int) unsafe.Pointer { return unsafe.Add(s.first, uintptr(i)*s.t.Size) }

// Append adds copies of n values that lie in a row, and returns the first copy.
func (s *Slice) Append(values unsafe.Pointer, n int) unsafe.Pointer {
	if s.len+n > s.cap {
		s.grow(n)
	}
	at := s.At(s.len)
	s.len += n
	s.t.copy(at, values, n)
	return at
}

// Push adds a value for the caller to fill, and returns it.
func (s *Slice) Push() unsafe.Pointer {
	if s.len == s.cap {
		s.grow(1)
	}
	s.len++
	return s.At(s.len - 1)
}

func (s *Slice) grow(n int) {
	grown := s.t.Slice(max(s.len+n, s.cap+s.cap/2+1))
	if s.len > 0 {
		grown.Append(s.first, s.len)
	}
	*s = grown
}

// Reset empties the list. What the values point to stays in memory until it is overwritten.
func (s *Slice) Reset() { s.len = 0 }

// Clear is Reset that lets go of what the values point to.
func (s *Slice) Clear() {
	for i := 0; i < s.len && !s.t.PointerFree; i++ {
		s.t.Forget(s.At(i))
	}
	s.len = 0
}
