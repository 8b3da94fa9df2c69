package nav

import (
	"math/bits"
	"slices"
)

// word holds 64 consecutive cells of a row or column.
type word struct {
	blocked uint64
	// forward and backward mark where a straight scan in that direction stops:
	// at a blocked cell, or where the wall on either side has just ended.
	forward, backward uint64
}

// plane is a grid as a sequence of lines, either its rows or its columns. A
// blocked line lies at each end and a blocked word between lines, so every scan
// stops without a range check.
type plane struct {
	words []word
	pitch int // words from one line to the next
	lines int
}

// reset makes every cell blocked.
func (p *plane) reset(length, lines int) {
	const all = ^uint64(0)
	p.pitch, p.lines = (length+63)>>6+1, lines
	p.words = resize(p.words, (lines+2)*p.pitch+1)
	for i := range p.words {
		p.words[i] = word{all, all, all}
	}
}

// index returns the place in words of a line's n-th word.
func (p *plane) index(line, n int) int { return (line+1)*p.pitch + 1 + n }

// bit returns the position of a line's n-th cell, in bits.
func (p *plane) bit(line, n int) int { return p.index(line, 0)<<6 + n }

func (p *plane) blocked(bit int) bool { return p.words[bit>>6].blocked>>(bit&63)&1 != 0 }

// scanForward returns the distance from bit to the next stop, and whether that
// stop is a free cell.
func scanForward(words []word, bit int) (dist int, free bool) {
	i := bit >> 6
	stops := words[i].forward & (^uint64(1) << (bit & 63))
	for stops == 0 {
		i++
		stops = words[i].forward
	}
	return i<<6 + bits.TrailingZeros64(stops) - bit, words[i].blocked&stops&-stops == 0
}

// scanBackward is scanForward in the other direction.
func scanBackward(words []word, bit int) (dist int, free bool) {
	i := bit >> 6
	stops := words[i].backward & (1<<(bit&63) - 1)
	for stops == 0 {
		i--
		stops = words[i].backward
	}
	n := bits.Len64(stops) - 1
	return bit - i<<6 - n, words[i].blocked>>(n&63)&1 == 0
}

// findStops derives the stops of the i-th word from the cells around it.
func (p *plane) findStops(i int) {
	w := &p.words[i]
	w.forward, w.backward = w.blocked, w.blocked
	for _, side := range [2]int{i - p.pitch, i + p.pitch} {
		wall := p.words[side].blocked
		w.forward |= ^wall & (wall<<1 | p.words[side-1].blocked>>63)
		w.backward |= ^wall & (wall>>1 | p.words[side+1].blocked<<63)
	}
}

// setTile replaces the n-th word of the 64 lines from first on, and mends the
// stops that depend on them.
func (p *plane) setTile(first, n int, tile *[64]uint64) {
	for i := range min(64, p.lines-first) {
		p.words[p.index(first+i, n)].blocked = tile[i]
	}
	for line := max(first-1, 0); line <= min(first+64, p.lines-1); line++ {
		for k := max(n-1, 0); k <= min(n+1, p.pitch-2); k++ {
			p.findStops(p.index(line, k))
		}
	}
}

// planes is a Finder's copy of a grid, laid out for scanning.
type planes struct {
	rows, columns plane
	stamp         uint64
}

// sync makes p a copy of g, rewriting only the tiles of 64 by 64 cells that
// differ. It reports whether p had been a copy of something else.
func (p *planes) sync(g *Grid) bool {
	if p.rows.words == nil || p.rows.lines != g.height || p.columns.lines != g.width {
		p.rows.reset(g.width, g.height)
		p.columns.reset(g.height, g.width)
	} else if p.stamp == g.Stamp() {
		return false
	}
	p.stamp = g.Stamp()
	stride := g.stride()
	var tile [64]uint64
	for top := 0; top < g.height; top += 64 {
		for n := range stride {
			outside, differs := ^spanMask(n, 0, g.width-1), uint64(0)
			for i := range tile {
				tile[i] = ^uint64(0)
				if y := top + i; y < g.height {
					tile[i] = g.blocked[y*stride+n] | outside
					differs |= tile[i] ^ p.rows.words[p.rows.index(y, n)].blocked
				}
			}
			if differs != 0 {
				p.rows.setTile(top, n, &tile)
				transpose(&tile)
				p.columns.setTile(n<<6, top>>6, &tile)
			}
		}
	}
	return true
}

// mark makes every scan stop at each of cells, until unmark.
func (p *planes) mark(cells []Cell) {
	for _, c := range cells {
		row, column := &p.rows.words[p.rows.index(c.Y, c.X>>6)], &p.columns.words[p.columns.index(c.X, c.Y>>6)]
		row.forward |= 1 << (c.X & 63)
		row.backward |= 1 << (c.X & 63)
		column.forward |= 1 << (c.Y & 63)
		column.backward |= 1 << (c.Y & 63)
	}
}

func (p *planes) unmark(cells []Cell) {
	for _, c := range cells {
		p.rows.findStops(p.rows.index(c.Y, c.X>>6))
		p.columns.findStops(p.columns.index(c.X, c.Y>>6))
	}
}

// transpose mirrors a bit matrix in its diagonal by swapping ever smaller blocks.
func transpose(m *[64]uint64) {
	low := uint64(1<<32 - 1)
	for size := 32; size > 0; size >>= 1 {
		for i := 0; i < 64; i = (i + size + 1) &^ size {
			swap := (m[i]>>size ^ m[i+size]) & low
			m[i] ^= swap << size
			m[i+size] ^= swap
		}
		low ^= low << (size >> 1)
	}
}

// resize returns s with length n and unspecified content.
func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
