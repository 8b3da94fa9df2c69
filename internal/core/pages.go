package core

import (
	"iter"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/tickwork/tickwork/internal/untyped"
)

// PageSize is the number of entities in a page: one word of bitmap.
const PageSize = 64

// A pageTable holds the values of one component, by entity index. Each page
// keeps them in one of two ways:
//
//   - In a block, which has a slot for every entity of the page. That is the
//     quickest to read, and suits a page in which many have the component.
//   - In boxes, one for each value, which suits a page in which few have it.
//
// Values never move, so the way is chosen when a page gets its first value, or
// in a restore. It has no effect on any result.
type pageTable struct {
	pages    []page
	boxes    [][]unsafe.Pointer // by page: in the order of its bits
	occupied []uint64           // a bit for each page that has a value
	inSlab   []uint64           // a bit for each page whose block is not the first of its slab
	size     uintptr            // of one value
	count    int                // of values
	losses   uint64             // rises when a value is erased: see [pageTable.changes]
	movedAt  []uint64           // by page: losses, when it last let go of a box or became empty

	memory *untyped.Type // unless it is pointer-free, a slot or box without a value is zero

	occupiedPages, blocks, emptyBlocks int

	spareBoxes         []unsafe.Pointer
	blockSlab, boxSlab slab
}

type page struct {
	present uint64
	block   unsafe.Pointer // *[PageSize]T, or nil for boxes
}

// Present returns a bit for each entity of a page that has the component.
func (t *pageTable) Present(number uint32) uint64 {
	if uint(number) < uint(len(t.pages)) {
		return t.pages[number].present
	}
	return 0
}

// changes rises whenever a value comes, goes or moves. An insert need only count the value.
func (t *pageTable) changes() uint64 { return uint64(t.count) + 2*t.losses }

// movedSince reports whether an entity of some pages may have its value at another address
// than when the table had that many losses.
func (t *pageTable) movedSince(losses uint64, first, last uint32) bool {
	if losses == t.losses {
		return false
	}
	for number := int(first); number <= int(last) && number < len(t.movedAt); number++ {
		if t.movedAt[number] > losses {
			return true
		}
	}
	return false
}

func (t *pageTable) noteMove(number uint32) {
	Extend(&t.movedAt, int(number)+1)
	t.movedAt[number] = t.losses
}

func (t *pageTable) has(index uint32) bool { return t.Present(index/PageSize)>>(index%PageSize)&1 != 0 }

// address returns the value of an index that has one.
func (t *pageTable) address(index uint32) unsafe.Pointer {
	p := &t.pages[index/PageSize]
	if p.block != nil {
		return unsafe.Add(p.block, uintptr(index%PageSize)*t.size)
	}
	return t.boxes[index/PageSize][rank(p.present, index)]
}

// rank counts the values of a page that come before an index.
func rank(present uint64, index uint32) int {
	return bits.OnesCount64(present & (1<<(index%PageSize) - 1))
}

// insert returns the memory for the value of an index that has none.
func (t *pageTable) insert(index uint32) unsafe.Pointer {
	number := index / PageSize
	if t.Present(number) == 0 {
		t.occupy(number, t.expectedIn(number))
	}
	p := &t.pages[number]
	if p.block == nil {
		return t.insertBox(index)
	}
	p.present |= 1 << (index % PageSize)
	t.count++
	return unsafe.Add(p.block, uintptr(index%PageSize)*t.size)
}

// insertBox is insert for a page of boxes that is occupied.
func (t *pageTable) insertBox(index uint32) (box unsafe.Pointer) {
	if last := len(t.spareBoxes) - 1; last >= 0 {
		box, t.spareBoxes = t.spareBoxes[last], t.spareBoxes[:last]
	} else {
		box = t.cut(&t.boxSlab, 1, t.count)
	}
	number := index / PageSize
	t.pages[number].present |= 1 << (index % PageSize)
	t.count++
	Extend(&t.boxes, int(number)+1)
	t.boxes[number] = slices.Insert(t.boxes[number], rank(t.pages[number].present, index), box)
	return box
}

func (t *pageTable) erase(index uint32) {
	if !t.memory.PointerFree {
		t.memory.Forget(t.address(index))
	}
	number := index / PageSize
	p := &t.pages[number]
	p.present &^= 1 << (index % PageSize)
	t.count--
	t.losses++
	if p.block == nil {
		t.eraseBox(number, rank(p.present, index))
	}
	if p.present == 0 {
		t.vacate(number)
	}
}

// eraseQuickly is the usual case of erase. It reports whether this was one.
func (t *pageTable) eraseQuickly(index uint32) bool {
	p := &t.pages[index/PageSize]
	rest := p.present &^ (1 << (index % PageSize))
	if rest == 0 || p.block == nil || !t.memory.PointerFree {
		return false
	}
	p.present = rest
	t.count--
	t.losses++
	return true
}

func (t *pageTable) eraseBox(number uint32, at int) {
	t.spareBoxes = append(t.spareBoxes, t.boxes[number][at])
	t.boxes[number] = slices.Delete(t.boxes[number], at, at+1)
	t.noteMove(number)
}

// expectedIn guesses how many values an empty page will get: as many as one of
// its neighbours has, or the average page.
func (t *pageTable) expectedIn(number uint32) int {
	return max(t.count/max(t.occupiedPages, 1), bits.OnesCount64(t.Present(number-1)), bits.OnesCount64(t.Present(number+1)))
}

// The sizes that decide between a block and boxes.
const (
	largestInBlock = 1 << 10  // a larger value always has a box
	freeBlockBytes = 16 << 10 // a column may have this much in blocks, however empty
	boxOverhead    = 8
)

// wantsBlock reports whether a new block would take at most 2.5 times the memory
// of boxes, for that many values.
func (t *pageTable) wantsBlock(values int) bool {
	size := int(t.size)
	return size <= largestInBlock &&
		(2*PageSize*size <= 5*values*(size+boxOverhead) || (t.blocks+1)*PageSize*size <= freeBlockBytes)
}

// occupy prepares an empty page for about that many values.
func (t *pageTable) occupy(number uint32, values int) {
	if int(number) >= len(t.pages) {
		Extend(&t.pages, int(number)+1)
		Extend(&t.occupied, int(number)/64+1)
	}
	t.occupied[number/64] |= 1 << (number % 64)
	t.occupiedPages++
	if p := &t.pages[number]; p.block != nil {
		t.emptyBlocks--
	} else if t.wantsBlock(values) {
		p.block = t.cut(&t.blockSlab, PageSize, t.blocks)
		t.blocks++
		Extend(&t.inSlab, int(number)/64+1)
		if t.inSlab[number/64] &^= 1 << (number % 64); t.blockSlab.used > 1 {
			t.inSlab[number/64] |= 1 << (number % 64)
		}
	}
}

// adjoins reports whether a page's block and that of the page before are one piece of memory.
func (t *pageTable) adjoins(number uint32) bool {
	block, before := t.pages[number].block, t.pages[number-1].block
	return block != nil && uintptr(block)-uintptr(before) == PageSize*t.size && t.inSlab[number/64]>>(number%64)&1 != 0
}

// vacate follows the loss of a page's last value. The page keeps its block.
func (t *pageTable) vacate(number uint32) {
	t.occupied[number/64] &^= 1 << (number % 64)
	t.occupiedPages--
	t.noteMove(number)
	if t.pages[number].block != nil {
		t.emptyBlocks++
	}
}

// A slab is memory for several blocks or boxes. Cutting them from one keeps a
// large column contiguous enough for the processor to prefetch.
type slab struct {
	first       unsafe.Pointer
	used, total int
}

// cut returns room for n values. A new slab grows with the pieces that are in
// use, so that a small column wastes little.
func (t *pageTable) cut(s *slab, n, inUse int) unsafe.Pointer {
	pieceBytes := n * int(t.size)
	if s.used == s.total {
		pieces := 1 + min(inUse/8, spareBytes/max(pieceBytes, 1))
		*s = slab{first: t.memory.New(pieces * n), total: pieces}
	}
	s.used++
	return unsafe.Add(s.first, (s.used-1)*pieceBytes)
}

// release lets go of the empty blocks and spare boxes, if they outweigh the
// values. It reports whether it did. No query may be running.
func (t *pageTable) release() bool {
	spare := t.emptyBlocks*PageSize + len(t.spareBoxes)
	if spare <= t.count || int64(spare)*int64(t.size) <= spareBytes {
		return false
	}
	for number := range t.pages {
		if t.pages[number].present != 0 {
			continue
		}
		t.pages[number].block = nil
		if number < len(t.boxes) {
			t.boxes[number] = nil
		}
	}
	t.blocks -= t.emptyBlocks
	t.emptyBlocks, t.spareBoxes, t.blockSlab, t.boxSlab = 0, nil, slab{}, slab{}
	return true
}

// indexes yields the entity indexes that have a value. The loop may erase them.
func (t *pageTable) indexes() iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for number, p := range t.pages {
			for left := p.present; left != 0; left &= left - 1 {
				if !yield(uint32(number*PageSize + bits.TrailingZeros64(left))) {
					return
				}
			}
		}
	}
}
