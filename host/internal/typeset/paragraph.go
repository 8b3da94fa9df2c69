package typeset

import (
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/segmenter"

	"github.com/tickwork/tickwork/host/internal/ui"
)

// A paragraph is text with no line feed or tab, and what is known of each of its characters.
type paragraph struct {
	runes       []rune
	faces       []*face
	levels      []bidi.Level // odd where it runs from right to left
	letters     []int        // where each begins, with its accents, and then the end
	size        float64
	rightToLeft bool
}

// A span is the characters from one index up to another.
type span struct{ from, to int }

func (s *Setter) paragraph(text string, size float64) *paragraph {
	p := &paragraph{runes: []rune(text), size: size}
	s.breaks.Init(p.runes)
	for letters := s.breaks.GraphemeIterator(); letters.Next(); {
		letter := letters.Grapheme()
		f := s.faceFor(letter.Text)
		p.letters = append(p.letters, letter.Offset)
		for range letter.Text {
			p.faces = append(p.faces, f)
		}
	}
	p.letters = append(p.letters, len(p.runes))
	p.findLevels(&s.bidi)
	return p
}

// findLevels asks a library for each character's direction. That gives only runs of
// one direction, so the levels go no deeper than a number in a phrase in a sentence.
func (p *paragraph) findLevels(algorithm *bidi.Paragraph) {
	way, plain := bidi.LeftToRight, slices.Clone(p.runes)
	for i, r := range plain {
		if unicode.In(r, unicode.Cc, unicode.Zp) { // at some of which the library would stop
			plain[i] = ' '
		}
	}
	if p.rightToLeft = ui.ReadsRightToLeft(string(plain)); p.rightToLeft {
		way = bidi.RightToLeft
	}
	runs := algorithm.Segment(plain, way)
	p.levels = make([]bidi.Level, len(plain))
	for i := range runs.NumRuns() {
		run, level := runs.Run(i), bidi.Level(2)
		switch {
		case !run.IsLeftToRight():
			level = 1
		case p.rightToLeft:
		case run.Level == 2: // a number that ends an Arabic phrase, and then the sentence goes on
			run.End = run.Start + numberLength(plain[run.Start:run.End])
		default:
			continue
		}
		for at := run.Start; at < run.End; at++ {
			p.levels[at] = level
		}
	}
}

// numberLength returns how many characters at the start are a number, such as "1,000".
func numberLength(runes []rune) (length int) {
	for i, r := range runes {
		if unicode.IsDigit(r) {
			length = i + 1
		} else if !strings.ContainsRune(",.:/٫٬", r) {
			break
		}
	}
	return length
}

// wrap fills each line with as many words as fit. Unicode's rules say where a word
// ends, which in Chinese and Japanese is after most letters.
func (p *paragraph) wrap(breaks *segmenter.Segmenter, width float64, splitsWord *bool) (lines []span) {
	if width <= 0 {
		return []span{{0, len(p.runes)}}
	}
	width += .5 // so that text fits the width that was measured for it
	start, used := 0, 0.0
	add := func(part span) {
		if part.from > start && used+p.width(p.trimmed(part)) > width {
			lines, start, used = append(lines, p.trimmed(span{start, part.from})), part.from, 0
		}
		used += p.width(part)
	}
	for words := breaks.LineIterator(); words.Next(); {
		word := span{words.Line().Offset, words.Line().Offset + len(words.Line().Text)}
		if p.width(p.trimmed(word)) <= width {
			add(word)
			continue
		}
		*splitsWord = true
		for i, _ := slices.BinarySearch(p.letters, word.from); p.letters[i] < word.to; i++ {
			add(span{p.letters[i], min(p.letters[i+1], word.to)})
		}
	}
	return append(lines, p.trimmed(span{start, len(p.runes)}))
}

func (p *paragraph) trimmed(s span) span {
	for s.to > s.from && unicode.IsSpace(p.runes[s.to-1]) {
		s.to--
	}
	return s
}

func (p *paragraph) width(s span) (sum float64) {
	for _, r := range p.runs(s) {
		sum += r.width
	}
	return sum
}

// runs divides a span where the face or the level changes, in the order of reading.
func (p *paragraph) runs(s span) (runs []run) {
	for from, to := s.from, s.from; from < s.to; from = to {
		for to < s.to && p.faces[to] == p.faces[from] && p.levels[to] == p.levels[from] {
			to++
		}
		runs = append(runs, newRun(p.runes[from:to], p.faces[from], p.levels[from], p.size))
	}
	return runs
}

// line puts a span's runs in order from left to right. first counts the characters before the paragraph.
func (p *paragraph) line(s span, first int) line {
	l, deepest := line{runs: p.runs(s), rightToLeft: p.rightToLeft}, bidi.Level(0)
	first += s.from
	for i := range l.runs {
		r := &l.runs[i]
		r.first, first = first, first+len(r.runes)
		l.width, deepest = l.width+r.width, max(deepest, r.level)
	}
	for level := deepest; level > 0; level-- { // rule L2 of Unicode's bidirectional algorithm
		for from, to := 0, 0; from < len(l.runs); from = to + 1 {
			for to = from; to < len(l.runs) && l.runs[to].level >= level; {
				to++
			}
			slices.Reverse(l.runs[from:to])
		}
	}
	for i := 1; i < len(l.runs); i++ {
		l.runs[i].x = l.runs[i-1].x + l.runs[i-1].width
	}
	return l
}
