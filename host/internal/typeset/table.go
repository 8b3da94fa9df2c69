package typeset

import (
	"slices"
	"strings"

	"github.com/tickwork/tickwork/host/internal/ui"
)

// A table is the lines of a text that have tabs, whose cells line up in columns.
type table struct {
	widths      []float64
	gap, width  float64
	rightToLeft bool // the first column is on the right
}

// measureTable makes each column as wide as its widest cell. If that is too much for
// the text's width, the widest columns give way.
func (s *Setter) measureTable(r request) (t table) {
	for row := range strings.SplitSeq(r.text, "\n") {
		if !strings.Contains(row, "\t") {
			continue
		}
		if t.widths == nil {
			t.gap, t.rightToLeft = r.size, ui.ReadsRightToLeft(row)
		}
		for i, cell := range strings.Split(row, "\t") {
			if i == len(t.widths) {
				t.widths = append(t.widths, 0)
			}
			p := s.paragraph(cell, r.size)
			t.widths[i] = max(t.widths[i], p.width(span{0, len(p.runes)}))
		}
	}
	t.width = t.gap * float64(len(t.widths)-1)
	most := t.widestThatFits(r.width - t.width)
	for i := range t.widths {
		if r.width > 0 {
			t.widths[i] = min(t.widths[i], most)
		}
		t.width += t.widths[i]
	}
	return t
}

// widestThatFits returns how wide any one column may be, if all are to fit in a room.
func (t *table) widestThatFits(room float64) (most float64) {
	for i, width := range slices.Sorted(slices.Values(t.widths)) {
		if most = room / float64(len(t.widths)-i); width > most {
			break
		}
		room -= width
	}
	return max(most, t.gap)
}

// row sets one row, on as many lines as its tallest cell. first counts the characters before it.
func (s *Setter) row(b *Block, t *table, text string, first int) (lines []line) {
	start := 0.0
	for column, cell := range strings.Split(text, "\t") {
		p := s.paragraph(cell, b.size)
		for i, span := range p.wrap(&s.breaks, t.widths[column], &b.SplitsWord) {
			if i == len(lines) {
				lines = append(lines, line{width: t.width, rightToLeft: t.rightToLeft})
			}
			part, x := p.line(span, first), start
			if t.rightToLeft {
				x = t.width - start - part.width
			}
			for _, r := range part.runs {
				r.x += x
				lines[i].runs = append(lines[i].runs, r)
			}
		}
		start, first = start+t.widths[column]+t.gap, first+len(p.runes)+1
	}
	return lines
}
