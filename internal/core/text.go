package core

import (
	"unsafe"

	"github.com/tickwork/tickwork/internal/plain"
)

// A TextHolder is the snapshot of a store that can hold strings.
type TextHolder interface {
	// EachText calls visit for every string, given the type of the store's values.
	EachText(t *plain.Type, visit func(text string))
}

// Texts counts the strings that a set of snapshots keeps in memory, which
// [Snapshot.Size] leaves out. The zero value is the empty set.
type Texts struct{ holders map[textID]int }

type textID struct {
	data *byte
	size int
}

// A long string counts once, however many values and snapshots share it. A
// shorter one is not worth looking up, and counts each time.
const longText = 32

// Add returns the bytes that the set gains with s.
func (t *Texts) Add(s *Snapshot) int { return t.count(s, 1) }

// Remove undoes the Add of s, which has not changed since, and returns the bytes
// that the set loses.
func (t *Texts) Remove(s *Snapshot) int { return t.count(s, -1) }

func (t *Texts) count(s *Snapshot, change int) (size int) {
	if t.holders == nil {
		t.holders = map[textID]int{}
	}
	visit := func(text string) {
		if len(text) < longText || t.hold(textID{unsafe.StringData(text), len(text)}, change) {
			size += len(text)
		}
	}
	for i, d := range s.defs {
		if holder, ok := s.stores[i].(TextHolder); ok {
			holder.EachText(d.spec.Type, visit)
		}
	}
	return size
}

// hold reports whether a string has gained its first holder or lost its last.
func (t *Texts) hold(id textID, change int) bool {
	before := t.holders[id]
	if before+change == 0 {
		delete(t.holders, id)
		return true
	}
	t.holders[id] = before + change
	return before == 0
}
