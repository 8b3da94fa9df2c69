package typeset

import "math"

// A Run is what is drawn in one call, and where its baseline begins.
type Run struct {
	Text        string
	X, Y, Width float64
}

// Runs returns what Draw would draw, line by line and from left to right.
func (b *Block) Runs(align float64, characters int) (runs []Run) {
	b.each(align, characters, func(r *run, x, y float64) { runs = append(runs, Run{r.shown, x, y, r.width}) })
	return runs
}

// Lines returns each line's runs, as they were typed, from left to right with a bar between.
func (b *Block) Lines() (lines []string) {
	last := math.NaN()
	b.each(0, math.MaxInt, func(r *run, _, y float64) {
		if y == last {
			lines[len(lines)-1] += "|" + string(r.runes)
		} else {
			lines, last = append(lines, string(r.runes)), y
		}
	})
	return lines
}
