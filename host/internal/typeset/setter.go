package typeset

import (
	"cmp"
	"log"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/segmenter"
)

// A Setter sets text, and keeps what it has set lately. The zero value is ready.
type Setter struct {
	// Font is for text that names none. What a text's font lacks is looked for in
	// Font, then in each of Fallback, and then in [Plain].
	Font     *Font
	Fallback []*Font

	blocks   map[request]*Block
	frame    int
	faces    []*face
	reported map[rune]bool
	breaks   segmenter.Segmenter
	bidi     bidi.Paragraph
}

type request struct {
	text        string
	font        *Font
	size, width float64
}

// keptBlocks is how many a setter holds before it drops those that are no longer drawn.
const keptBlocks = 1024

// NextFrame lets the setter forget text that the last frame did not use.
func (s *Setter) NextFrame() {
	if len(s.blocks) > keptBlocks {
		maps.DeleteFunc(s.blocks, func(_ request, b *Block) bool { return b.frame != s.frame })
	}
	s.frame++
}

// Set returns text in lines of at most a width, or of any if that is 0. Measures are
// in pixels, and font may be nil. Text that was set lately costs one look-up.
func (s *Setter) Set(text string, font *Font, size, width float64) *Block {
	s.faces = s.faces[:0]
	if font != nil {
		s.faces = append(s.faces, font.face)
	}
	s.faces = append(s.faces, cmp.Or(s.Font, Plain()).face)
	for _, f := range s.Fallback {
		s.faces = append(s.faces, f.face)
	}
	s.faces = append(s.faces, Plain().face)

	key := request{text, font, size, width}
	b := s.blocks[key]
	if b == nil || !slices.Equal(b.faces, s.faces) {
		if s.blocks == nil {
			s.blocks, s.reported = map[request]*Block{}, map[rune]bool{}
		}
		b = s.set(key)
		s.blocks[key] = b
	}
	b.frame = s.frame
	return b
}

func (s *Setter) set(r request) *Block {
	b := &Block{Text: r.text, size: r.size, faces: slices.Clone(s.faces)}
	if r.text == "" {
		return b
	}
	first, table := 0, s.measureTable(r)
	for part := range strings.SplitSeq(r.text, "\n") {
		if strings.Contains(part, "\t") {
			b.lines = append(b.lines, s.row(b, &table, part, first)...)
		} else {
			p := s.paragraph(part, r.size)
			for _, span := range p.wrap(&s.breaks, r.width, &b.SplitsWord) {
				b.lines = append(b.lines, p.line(span, first))
			}
		}
		first += utf8.RuneCountInString(part) + 1
	}
	for _, l := range b.lines {
		b.Width = max(b.Width, l.width)
	}
	b.Height = r.size * (float64(len(b.lines)-1)*LineSpacing + lineHeight)
	return b
}

// faceFor returns the first face that has all of a letter, or else its first character.
func (s *Setter) faceFor(letter []rune) *face {
	for _, needed := range [][]rune{letter, letter[:1]} {
		for _, f := range s.faces {
			if !slices.ContainsFunc(needed, func(r rune) bool { return !isInvisible(r) && !f.has(r) }) {
				return f
			}
		}
		for _, r := range needed {
			s.reportIfMissing(r)
		}
	}
	return s.faces[len(s.faces)-1] // which draws a box
}

// maxReported keeps a page of text in an unknown script from filling the log.
const maxReported = 100

func (s *Setter) reportIfMissing(r rune) {
	if isInvisible(r) || s.reported[r] || len(s.reported) == maxReported || slices.ContainsFunc(s.faces, func(f *face) bool { return f.has(r) }) {
		return
	}
	s.reported[r] = true
	log.Printf("host: no font has %#U; add one that does to Theme.Fallback, such as pixelfont.Font()", r)
}

// isInvisible reports whether a character needs no glyph.
func isInvisible(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp, unicode.Variation_Selector)
}
