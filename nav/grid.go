package nav

import (
	"errors"
	"fmt"
	"slices"
)

// MaxSize is the largest width or height of a [Grid].
const MaxSize = 8192

// Grid says which cells are blocked, in one bit each. Everything outside it is
// blocked. The zero value is a grid of 0 by 0 cells.
//
// A Grid is plain data, so it can be a world resource.
// Assigning one shares its cells: use [Grid.Clone].
// Any number of goroutines may read a grid that none is changing.
type Grid struct {
	// These names and their meanings are part of the save format.
	width, height int
	blocked       []uint64 // rows of whole words, lowest bit first; spare bits are 0
	checksum      uint64   // XOR of wordSum over blocked
	// These are laid out as blocked is, or nil while no cell is covered.
	covered, beneath []uint64
	coverSum         uint64 // the checksum of covered
}

// NewGrid returns a grid with every cell free. It panics unless both sides are
// from 0 to [MaxSize].
func NewGrid(width, height int) *Grid {
	g := &Grid{width: width, height: height}
	if err := g.validateSize(); err != nil {
		panic(err.Error() + "; check the size before calling NewGrid")
	}
	if words := g.stride() * height; words > 0 {
		g.blocked = make([]uint64, words)
	}
	return g
}

// Width returns the number of columns.
func (g *Grid) Width() int { return g.width }

// Height returns the number of rows.
func (g *Grid) Height() int { return g.height }

// Contains reports whether c is on the grid, blocked or not.
func (g *Grid) Contains(c Cell) bool {
	return uint(c.X) < uint(g.width) && uint(c.Y) < uint(g.height)
}

// Blocked reports whether c is blocked or off the grid.
func (g *Grid) Blocked(c Cell) bool {
	return !g.Contains(c) || g.blocked[c.Y*g.stride()+c.X>>6]>>(c.X&63)&1 != 0
}

// Set blocks or frees c. It ignores a cell that is off the grid.
func (g *Grid) Set(c Cell, blocked bool) {
	if g.Contains(c) {
		g.write(c.Y*g.stride()+c.X>>6, 1<<(c.X&63), blocked)
	}
}

// Fill blocks or frees the cells of f that are on the grid.
func (g *Grid) Fill(f Footprint, blocked bool) {
	b := f.box().clip(g.width, g.height)
	if b.empty() {
		return
	}
	for y := b.y0; y <= b.y1; y++ {
		for word := b.x0 >> 6; word <= b.x1>>6; word++ {
			g.write(y*g.stride()+word, spanMask(word, b.x0, b.x1), blocked)
		}
	}
}

// Merge blocks the cells that are blocked in other. It does nothing unless the two
// have the same size.
func (g *Grid) Merge(other *Grid) {
	if g.width != other.width || g.height != other.height {
		return
	}
	for i, word := range other.blocked {
		if word&^g.blocked[i] != 0 {
			g.write(i, word, true)
		}
	}
}

// Reset makes g a grid of this size with every cell free, as [NewGrid] would, in the
// memory that it has.
func (g *Grid) Reset(width, height int) {
	if g.width != width || g.height != height {
		*g = *NewGrid(width, height)
	}
	clear(g.blocked)
	*g = Grid{width: width, height: height, blocked: g.blocked}
}

// Free reports whether f is wholly on the grid and none of its cells is
// blocked. An empty footprint is never free.
func (g *Grid) Free(f Footprint) bool {
	b := f.box()
	return !b.empty() && g.boxFree(b)
}

// Clone returns a copy that shares nothing with g.
func (g *Grid) Clone() *Grid {
	clone := *g
	clone.blocked, clone.covered, clone.beneath = slices.Clone(g.blocked), slices.Clone(g.covered), slices.Clone(g.beneath)
	return &clone
}

// Stamp returns a 64-bit hash of the size and the blocked cells, in constant
// time. Keep it beside a path to notice that the map has changed. Equal grids
// have equal stamps on every platform, whatever edits led to them.
func (g *Grid) Stamp() uint64 {
	return g.checksum ^ mix(uint64(g.width)<<32|uint64(g.height))
}

// Validate checks a grid that was decoded from a file. One that passes is safe
// in every call of this package; one made by this package always passes.
func (g *Grid) Validate() error {
	if err := g.validateSize(); err != nil {
		return err
	}
	stride := g.stride()
	if len(g.blocked) != stride*g.height {
		return fmt.Errorf("nav: grid of %dx%d cells has %d words of cells, want %d",
			g.width, g.height, len(g.blocked), stride*g.height)
	}
	var checksum uint64
	for i, word := range g.blocked {
		if word&^spanMask(i%stride, 0, g.width-1) != 0 {
			return fmt.Errorf("nav: grid has cells past the end of row %d", i/stride)
		}
		checksum ^= wordSum(i, word)
	}
	if checksum != g.checksum {
		return errors.New("nav: grid cells do not match their checksum")
	}
	return g.validateCover()
}

func (g *Grid) validateSize() error {
	if uint(g.width) > MaxSize || uint(g.height) > MaxSize {
		return fmt.Errorf("nav: grid of %dx%d cells: each side must be from 0 to %d", g.width, g.height, MaxSize)
	}
	return nil
}

// stride returns the number of words in a row.
func (g *Grid) stride() int { return (g.width + 63) >> 6 }

// boxFree is Free for a box that is not empty.
func (g *Grid) boxFree(b box) bool {
	if b.x0 < 0 || b.y0 < 0 || b.x1 >= g.width || b.y1 >= g.height {
		return false
	}
	stride := g.stride()
	for word := b.x0 >> 6; word <= b.x1>>6; word++ {
		mask := spanMask(word, b.x0, b.x1)
		for y := b.y0; y <= b.y1; y++ {
			if g.blocked[y*stride+word]&mask != 0 {
				return false
			}
		}
	}
	return true
}

func (g *Grid) write(i int, mask uint64, blocked bool) {
	word := g.blocked[i] &^ mask
	if blocked {
		word |= mask
	}
	if g.covered != nil {
		g.beneath[i] = g.beneath[i]&^mask | word&mask&g.covered[i]
	}
	g.setWord(i, word)
}

func (g *Grid) setWord(i int, word uint64) {
	g.checksum ^= wordSum(i, g.blocked[i]) ^ wordSum(i, word)
	g.blocked[i] = word
}

// spanMask returns the bits of a row's given word that lie in columns x0 to x1.
func spanMask(word, x0, x1 int) uint64 {
	const all = ^uint64(0)
	return all << max(x0-word<<6, 0) & (all >> max(word<<6+63-x1, 0))
}

// wordSum is the share of the i-th word in the checksum: none when it is free.
func wordSum(i int, word uint64) uint64 {
	if word == 0 {
		return 0
	}
	return mix(mix(word) + mix(^uint64(i)))
}

// mix is the SplitMix64 finaliser.
func mix(v uint64) uint64 {
	v = (v ^ v>>30) * 0xbf58476d1ce4e5b9
	v = (v ^ v>>27) * 0x94d049bb133111eb
	return v ^ v>>31
}
