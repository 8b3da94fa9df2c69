package core

import "slices"

// Lists threads numbered items into numbered, unordered lists, each item in at
// most one. It is derived from saved state and never encoded.
type Lists struct {
	heads []uint32 // item+1, or 0 for an empty list
	links []link
}

type link struct{ next, previous uint32 } // item+1, or 0 for none

// Empty reports whether the list has no items.
func (l *Lists) Empty(list uint32) bool { return int(list) >= len(l.heads) || l.heads[list] == 0 }

// Add puts an item, which must be in no list, into a list.
func (l *Lists) Add(list, item uint32) {
	Extend(&l.heads, int(list)+1)
	Extend(&l.links, int(item)+1)
	first := l.heads[list]
	l.links[item] = link{next: first}
	if first != 0 {
		l.links[first-1].previous = item + 1
	}
	l.heads[list] = item + 1
}

// Remove takes an item out of the list that it is in.
func (l *Lists) Remove(list, item uint32) {
	at := l.links[item]
	if at.previous == 0 {
		l.heads[list] = at.next
	} else {
		l.links[at.previous-1].next = at.next
	}
	if at.next != 0 {
		l.links[at.next-1].previous = at.previous
	}
}

// Append appends the handles of a list's items to dst, lowest index first, so
// that the order is the same after a load.
func (l *Lists) Append(dst []Handle, list uint32, slots *Slots) []Handle {
	if l.Empty(list) {
		return dst
	}
	start := len(dst)
	for next := l.heads[list]; next != 0; next = l.links[next-1].next {
		dst = append(dst, slots.At(next-1))
	}
	slices.Sort(dst[start:])
	return dst
}

// CopyFrom overwrites l with src and returns the bytes that it then holds.
func (l *Lists) CopyFrom(src *Lists) int {
	return CopySlice(&l.heads, src.heads) + CopySlice(&l.links, src.links)
}

// Extend appends zero values until *s has at least n elements.
func Extend[T any](s *[]T, n int) {
	if missing := n - len(*s); missing > 0 {
		*s = append(*s, make([]T, missing)...)
	}
}
