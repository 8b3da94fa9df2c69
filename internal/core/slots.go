package core

import (
	"errors"
	"fmt"
	"slices"
)

// A Handle names an entity, a task or a run: its index in the high half and
// its generation in the low. Generations are odd while alive, so zero is never
// a live handle.
type Handle uint64

// MakeHandle joins an index and a generation.
func MakeHandle(index, generation uint32) Handle { return Handle(index)<<32 | Handle(generation) }

// Index returns the slot that the handle names.
func (h Handle) Index() uint32 { return uint32(h >> 32) }

// String gives the index and how many times that slot has been used, as "3v1".
func (h Handle) String() string {
	if h == 0 {
		return "none"
	}
	return fmt.Sprintf("%dv%d", h.Index(), uint32(h)/2+1)
}

// Slots issues handles. It is saved whole, so that the same ones are issued
// next after a load. The field names are part of the save format.
type Slots struct {
	Generations []uint32
	Free        []uint32
}

// Take issues a handle, in the slot that was released last if there is one.
func (s *Slots) Take() Handle {
	last := len(s.Free) - 1
	if last < 0 {
		s.Generations = append(s.Generations, 1)
		return MakeHandle(uint32(len(s.Generations)-1), 1)
	}
	index := s.Free[last]
	s.Free = s.Free[:last]
	s.Generations[index]++
	return s.At(index)
}

// Release ends the handle in a slot. A slot whose generation wraps is retired,
// so no handle ever comes back.
func (s *Slots) Release(index uint32) {
	s.Generations[index]++
	if s.Generations[index] != 0 {
		s.Free = append(s.Free, index)
	}
}

// At returns the current handle of a slot.
func (s *Slots) At(index uint32) Handle { return MakeHandle(index, s.Generations[index]) }

// Live reports whether h was issued and not released.
func (s *Slots) Live(h Handle) bool {
	return h>>32 < Handle(len(s.Generations)) && s.Generations[h>>32] == uint32(h) && h&1 == 1
}

// Count returns the number of live handles, by looking at every slot.
func (s *Slots) Count() (n int) {
	for _, generation := range s.Generations {
		n += int(generation & 1)
	}
	return n
}

// CopyFrom overwrites s with src and returns the bytes that it then holds.
func (s *Slots) CopyFrom(src *Slots) int {
	return CopySlice(&s.Generations, src.Generations) + CopySlice(&s.Free, src.Free)
}

// Saved returns s in the one form that does not depend on spare capacity.
func (s *Slots) Saved() Slots { return Slots{nilIfEmpty(s.Generations), nilIfEmpty(s.Free)} }

func nilIfEmpty(s []uint32) []uint32 {
	if len(s) == 0 {
		return nil
	}
	return s
}

// Check refuses loaded slots unless their live handles are exactly the n that
// have records.
func (s *Slots) Check(n int, recorded func(i int) Handle) error {
	seen := make([]bool, len(s.Generations))
	for i := range n {
		h := recorded(i)
		if !s.Live(h) || seen[h.Index()] {
			return fmt.Errorf("handle %v is stale or comes twice", h)
		}
		seen[h.Index()] = true
	}
	if n != s.Count() {
		return errors.New("a live handle has no record")
	}
	return s.checkFree()
}

// checkFree refuses a loaded free list that would issue one handle twice.
func (s *Slots) checkFree() error {
	free := slices.Sorted(slices.Values(s.Free))
	for i, index := range free {
		if uint64(index) >= uint64(len(s.Generations)) || s.Generations[index]&1 == 1 || i > 0 && index == free[i-1] {
			return errors.New("the list of free handles is inconsistent")
		}
	}
	return nil
}

// Sparse reports whether there are many slots and few are in use, so that a
// snapshot had better list the live ones than copy a table of all.
func (s *Slots) Sparse() bool {
	live := len(s.Generations) - len(s.Free)
	return len(s.Generations) >= 1024 && live < len(s.Generations)/8
}
