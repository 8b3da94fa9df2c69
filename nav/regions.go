package nav

import (
	"math"
	"math/bits"
)

// regions knows which free cells are connected. It labels runs, the maximal
// stretches of free cells in a row, which are far fewer than cells. No diagonal
// move cuts a corner, so two runs connect only by sharing a column.
type regions struct {
	fresh      bool
	runsBefore []int32  // for each word of the rows, how many runs start in earlier words
	labels     []int32  // for each run, its region
	extents    []extent // for each region
}

// extent is a bounding box, kept small because a noisy map has many regions.
type extent struct{ x0, y0, x1, y1 int16 }

// runStarts returns the cells of the i-th word that begin a run.
func runStarts(rows *plane, i int) uint64 {
	blocked := rows.words[i].blocked
	return ^blocked & (blocked<<1 | rows.words[i-1].blocked>>63)
}

// run returns the number of the run that holds a free cell.
func (r *regions) run(rows *plane, bit int) int32 {
	return r.runsBefore[bit>>6] + int32(bits.OnesCount64(runStarts(rows, bit>>6)<<(63-bit&63))) - 1
}

// at returns the region of a free cell.
func (r *regions) at(rows *plane, c Cell) int32 { return r.labels[r.run(rows, rows.bit(c.Y, c.X))] }

// update labels the runs, unless the labels are fresh.
func (r *regions) update(rows *plane) {
	if r.fresh {
		return
	}
	r.fresh = true
	r.runsBefore = resize(r.runsBefore, len(rows.words))
	runs := 0
	for i := 1; i < len(rows.words); i++ {
		r.runsBefore[i] = int32(runs)
		runs += bits.OnesCount64(runStarts(rows, i))
	}
	// Until number has run, labels is a forest in which parents precede children.
	r.labels = resize(r.labels, runs)
	for i := range r.labels {
		r.labels[i] = int32(i)
	}
	for i := rows.pitch; i < len(rows.words); i++ {
		shared := ^(rows.words[i].blocked | rows.words[i-rows.pitch].blocked)
		if shared == 0 {
			continue
		}
		carried := ^(rows.words[i-1].blocked | rows.words[i-1-rows.pitch].blocked) >> 63
		for starts := shared &^ (shared<<1 | carried); starts != 0; starts &= starts - 1 {
			bit := i<<6 + bits.TrailingZeros64(starts)
			a, b := r.root(r.run(rows, bit)), r.root(r.run(rows, bit-rows.pitch<<6))
			r.labels[max(a, b)] = min(a, b)
		}
	}
	r.number(rows)
}

func (r *regions) root(run int32) int32 {
	for r.labels[run] != run {
		r.labels[run] = r.labels[r.labels[run]]
		run = r.labels[run]
	}
	return run
}

// number turns the forest into region numbers and measures each region.
func (r *regions) number(rows *plane) {
	r.extents = r.extents[:0]
	run, width := int32(0), (rows.pitch-1)<<6
	for y := range rows.lines {
		for x0, x1 := nextRun(rows, y, 0, width-1); x0 <= x1; x0, x1 = nextRun(rows, y, x1+1, width-1) {
			if parent := r.labels[run]; parent == run {
				r.labels[run] = int32(len(r.extents))
				r.extents = append(r.extents, extent{int16(x0), int16(y), int16(x1), int16(y)})
			} else {
				r.labels[run] = r.labels[parent]
				e := &r.extents[r.labels[run]]
				e.x0, e.x1, e.y1 = min(e.x0, int16(x0)), max(e.x1, int16(x1)), int16(y)
			}
			run++
		}
	}
}

// nextRun returns the first stretch of free cells in row y between the columns
// from and to. There is none if x0 > x1.
func nextRun(rows *plane, y, from, to int) (x0, x1 int) {
	row := rows.words[rows.index(y, 0):]
	x0 = seek(row, from, to, ^uint64(0))
	return x0, seek(row, x0, to, 0) - 1
}

// seek returns the first column from from to to whose blocked bit differs from
// flip's, or else to+1.
func seek(row []word, from, to int, flip uint64) int {
	for ; from <= to; from = (from | 63) + 1 {
		if found := (row[from>>6].blocked ^ flip) >> (from & 63); found != 0 {
			return min(from+bits.TrailingZeros64(found), to+1)
		}
	}
	return to + 1
}

// nearest returns the cell of start's region that is nearest to area, and of
// those the nearest to start. It reads rows outwards from area, and only as
// much of each as could hold a better cell.
func (r *regions) nearest(rows *plane, start Cell, area box) (best Cell, work int) {
	region := r.at(rows, start)
	e := r.extents[region]
	ideal := Cell{clamp(start.X, area.x0, area.x1), clamp(start.Y, area.y0, area.y1)}
	best, bestDist := start, squared(area.gap(start.X, start.Y))
	middle := clamp(ideal.Y, int(e.y0), int(e.y1))
	for step := 0; ; step++ {
		searched := false
		for _, y := range [2]int{middle - step, middle + step + 1} {
			_, dy := area.gap(0, y)
			spare := bestDist - squared(0, dy)
			if spare < 0 || y < int(e.y0) || y > int(e.y1) {
				continue
			}
			searched = true
			reach := int(math.Sqrt(float64(spare))) + 1
			from, to := max(area.x0-reach, int(e.x0)), min(area.x1+reach, int(e.x1))
			work += workPerRun + max(to-from, 0)>>8
			for x0, x1 := nextRun(rows, y, from, to); x0 <= x1; x0, x1 = nextRun(rows, y, x1+1, to) {
				work += workPerRun
				c := Cell{clamp(ideal.X, x0, x1), y}
				dist := squared(area.gap(c.X, y))
				better := dist < bestDist || dist == bestDist &&
					squared(c.X-start.X, y-start.Y) < squared(best.X-start.X, best.Y-start.Y)
				if better && r.at(rows, c) == region {
					best, bestDist = c, dist
				}
			}
		}
		if !searched {
			return best, work
		}
	}
}

func squared(dx, dy int) int64 { return int64(dx)*int64(dx) + int64(dy)*int64(dy) }
