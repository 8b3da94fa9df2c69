package nav

import "errors"

// Cover lays the blocked cells of over on g, in place of those that it laid there
// before, as buildings stand on a map. They are blocked, and each gets back its own
// state when it is uncovered. Setting a covered cell changes both.
//
// If over is nil or has another size, no cell is covered. When the cells are those
// that are covered already, it takes constant time.
func (g *Grid) Cover(over *Grid) {
	if over == nil || over.width != g.width || over.height != g.height {
		over = &Grid{}
	}
	if over.checksum == g.coverSum {
		return
	}
	if g.covered == nil {
		g.covered, g.beneath = make([]uint64, len(g.blocked)), make([]uint64, len(g.blocked))
	}
	for i, before := range g.covered {
		var now uint64
		if over.checksum != 0 {
			now = over.blocked[i]
		}
		if now != before {
			own := g.blocked[i]&^before | g.beneath[i]
			g.setWord(i, own&^now|now&^before|g.blocked[i]&now)
			g.covered[i], g.beneath[i] = now, own&now
		}
	}
	g.coverSum = over.checksum
	if g.coverSum == 0 {
		g.covered, g.beneath = nil, nil
	}
}

func (g *Grid) validateCover() error {
	var sum, stray uint64
	sized := len(g.covered) == len(g.blocked) && len(g.beneath) == len(g.blocked)
	for i := 0; sized && i < len(g.covered); i++ {
		sum ^= wordSum(i, g.covered[i])
		stray |= g.beneath[i]&^g.covered[i] | g.covered[i]&^spanMask(i%g.stride(), 0, g.width-1)
	}
	if sum != g.coverSum || stray != 0 || !sized && (g.covered != nil || g.beneath != nil) {
		return errors.New("nav: the grid's covered cells are damaged")
	}
	return nil
}
