package typeset

import (
	"math"
	"strings"

	"github.com/go-text/typesetting/bidi"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/text/v2"
)

// The measures of a line, as multiples of its size. They are the same in every font,
// so that a change of language moves nothing.
const (
	LineSpacing = 1.3
	lineHeight  = 1.16
	baseline    = .93
)

// A Block is text that has been set. Its measures are in pixels.
type Block struct {
	Text          string
	Width, Height float64
	// SplitsWord is set if a word was wider than a line.
	SplitsWord bool

	lines []line
	size  float64
	faces []*face
	frame int // the last in which it was used
}

type line struct {
	runs        []run // from left to right, in each cell of a table
	width       float64
	rightToLeft bool // its paragraph is read so
}

// A run is characters of one face and one direction.
type run struct {
	runes []rune
	first int // the index of the first in the whole text
	level bidi.Level
	from  *face
	sized text.Face
	zoom  float64
	shown string // what text/v2 is given
	width float64
	x     float64 // from the left end of its line
}

func newRun(runes []rune, f *face, level bidi.Level, size float64) run {
	r := run{runes: runes, level: level, from: f}
	r.sized, r.zoom = f.sized(size, r.rightToLeft())
	r.shown = strings.Map(func(c rune) rune {
		joins := c == '\u200c' || c == '\u200d' || c == '\ufe0f' // these choose among a font's glyphs
		if isInvisible(c) && (!joins || f.outlines == nil) {
			return -1
		}
		return c
	}, string(runes))
	if f.outlines == nil {
		r.shown = f.pixels.Shape(r.shown, r.rightToLeft())
	}
	r.width = text.AdvanceAt(r.shown, len(r.shown), r.sized) * r.zoom
	return r
}

func (r *run) rightToLeft() bool { return r.level%2 == 1 }

// Across returns where the first line lies in a wider space, from 0 at the left to 1
// at the right. align goes from 0, where reading starts, to 1.
func (b *Block) Across(align float64) float64 {
	if len(b.lines) == 0 {
		return align
	}
	return b.lines[0].across(align)
}

func (l *line) across(align float64) float64 {
	if l.rightToLeft {
		return 1 - align
	}
	return align
}

// Draw draws the first so many characters, each where it lies in the whole text.
// place takes the block's top left corner to the screen.
func (b *Block) Draw(screen *ebiten.Image, place ebiten.GeoM, tint ebiten.ColorScale, align float64, characters int) {
	b.each(align, characters, func(r *run, x, y float64) {
		var options text.DrawOptions
		options.ColorScale = tint
		options.GeoM.Translate(0, r.from.pixels.Drop-math.Floor(r.sized.Metrics().HAscent))
		options.GeoM.Scale(r.zoom, r.zoom)
		options.GeoM.Translate(math.Round(x), math.Round(y))
		options.GeoM.Concat(place)
		if r.from.outlines == nil {
			options.Filter = ebiten.FilterPixelated
		} else if place.Element(0, 0) != 1 || place.Element(1, 1) != 1 {
			options.Filter = ebiten.FilterLinear
		}
		if r.rightToLeft() && r.from.outlines != nil {
			options.PrimaryAlign = text.AlignEnd
		}
		text.Draw(screen, r.shown, r.sized, &options)
	})
}

// each visits what shows of each run, with the left end of its baseline.
func (b *Block) each(align float64, characters int, visit func(r *run, x, y float64)) {
	for i := range b.lines {
		l := &b.lines[i]
		x, y := (b.Width-l.width)*l.across(align), b.size*(baseline+float64(i)*LineSpacing)
		for j := range l.runs {
			switch r := &l.runs[j]; {
			case characters >= r.first+len(r.runes):
				visit(r, x+r.x, y)
			case characters > r.first:
				part, skip := newRun(r.runes[:characters-r.first], r.from, r.level, b.size), 0.0
				if r.rightToLeft() {
					skip = r.width - part.width
				}
				visit(&part, x+r.x+skip, y)
			}
		}
	}
}
