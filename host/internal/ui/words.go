package ui

import (
	"cmp"
	"fmt"
	"log"
	"slices"
	"strings"
	"unicode"
)

// Words puts what a player reads into their language. The zero value leaves it as it is.
type Words struct {
	// Translate returns the wording of a text, or else "".
	Translate func(text string) string

	reported []string
}

// Say returns a text's wording. With arguments it is [Words.Format].
func (w *Words) Say(text string, args ...any) string {
	if len(args) > 0 {
		return w.Format(text, args)
	}
	if w.Translate == nil || text == "" {
		return text
	}
	return cmp.Or(w.Translate(text), text)
}

// Format fills in the wording of a format for fmt. One that does not fit the arguments
// is logged once, and passed over.
func (w *Words) Format(format string, args []any) string {
	wording := w.Say(format)
	text := fmt.Sprintf(wording, isolated(wording, args)...)
	if wording == format || !strings.Contains(text, "%!") {
		return text
	}
	english := fmt.Sprintf(format, isolated(format, args)...)
	if strings.Count(text, "%!") <= strings.Count(english, "%!") { // they came with an argument
		return text
	}
	if !slices.Contains(w.reported, wording) {
		w.reported = append(w.reported, wording)
		log.Printf("host: the translation %q does not have the verbs of %q; to change their order, write %%[2]d", wording, format)
	}
	return english
}

// Text from one of these characters to endIsolate does not affect the order of what is around it.
const leftToRightIsolate, rightToLeftIsolate, anyIsolate, endIsolate = '\u2066', '\u2067', '\u2068', '\u2069'

// isolated keeps an Arabic name from turning an English sentence round, and the reverse.
func isolated(format string, args []any) []any {
	turns := func(arg any) bool { text, _ := arg.(string); return strings.ContainsFunc(text, isRightToLeft) }
	if !turns(format) && !slices.ContainsFunc(args, turns) {
		return args
	}
	args = slices.Clone(args)
	for i, arg := range args {
		if text, ok := arg.(string); ok && ReadsRightToLeft(text) {
			args[i] = string(rightToLeftIsolate) + text + string(endIsolate)
		} else if ok {
			args[i] = string(leftToRightIsolate) + text + string(endIsolate)
		}
	}
	return args
}

// ReadsRightToLeft goes by a text's first letter, and by one in an isolated part, such
// as a name, only if there is no other.
func ReadsRightToLeft(text string) (rightToLeft bool) {
	depth, found := 0, false
	for _, r := range text {
		switch {
		case r >= leftToRightIsolate && r <= anyIsolate:
			depth++
		case r == endIsolate:
			depth = max(depth-1, 0)
		case !unicode.IsLetter(r) && r != leftToRightMark && r != rightToLeftMark:
		case depth == 0:
			return isRightToLeft(r)
		case !found:
			rightToLeft, found = isRightToLeft(r), true
		}
	}
	return rightToLeft
}

// These count as letters, and do not show.
const leftToRightMark, rightToLeftMark = '\u200e', '\u200f'

func isRightToLeft(r rune) bool {
	return r >= 0x590 && (r == rightToLeftMark || unicode.In(r, unicode.Arabic, unicode.Hebrew, unicode.Syriac, unicode.Thaana, unicode.Nko, unicode.Adlam))
}
