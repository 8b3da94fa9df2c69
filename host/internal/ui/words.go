package ui

import (
	"cmp"
	"fmt"
	"log"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/tickwork/tickwork/internal/phrases"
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
	text := w.fill(wording, args)
	if wording == format || !strings.Contains(text, "%!") {
		return text
	}
	english := w.fill(format, args)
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

// fill is fmt.Sprintf, in which an Arabic name does not turn an English sentence round, nor the reverse.
func (w *Words) fill(format string, args []any) string {
	turns := func(arg any) bool {
		return isString(arg) && strings.ContainsFunc(reflect.ValueOf(arg).String(), isRightToLeft)
	}
	if !strings.ContainsFunc(format, isRightToLeft) && !slices.ContainsFunc(args, turns) {
		return fmt.Sprintf(format, args...)
	}
	args = slices.Clone(args)
	for i, arg := range args {
		if isString(arg) {
			args[i] = isolated{arg}
		}
	}
	lines := strings.Split(fmt.Sprintf(format, args...), "\n")
	for i, line := range lines {
		if line != "" && firstLetter(line) == 0 && ReadsRightToLeft(w.Say(phrases.GoBack)) { // "%s: %s" goes the way of the player's language
			lines[i] = string(rightToLeftMark) + line
		}
	}
	return strings.Join(lines, "\n")
}

func isString(arg any) bool { return reflect.ValueOf(arg).Kind() == reflect.String }

// An isolated argument gets its marks after its verb, which could quote them or cut them off.
type isolated struct{ arg any }

// Format implements [fmt.Formatter].
func (i isolated) Format(to fmt.State, verb rune) {
	text, start := fmt.Sprintf(fmt.FormatString(to, verb), i.arg), leftToRightIsolate
	if ReadsRightToLeft(text) {
		start = rightToLeftIsolate
	}
	_, _ = fmt.Fprintf(to, "%c%s%c", start, text, endIsolate) // into fmt's own buffer
}

// ReadsRightToLeft goes by a text's first letter that is in no isolated part, such as a name.
func ReadsRightToLeft(text string) bool { return isRightToLeft(firstLetter(text)) }

func firstLetter(text string) rune {
	depth := 0
	for _, r := range text {
		switch {
		case r >= leftToRightIsolate && r <= anyIsolate:
			depth++
		case r == endIsolate:
			depth = max(depth-1, 0)
		case depth == 0 && (unicode.IsLetter(r) || r == leftToRightMark || r == rightToLeftMark):
			return r
		}
	}
	return 0
}

// These count as letters, and do not show.
const leftToRightMark, rightToLeftMark = '\u200e', '\u200f'

func isRightToLeft(r rune) bool {
	return r >= 0x590 && (r == rightToLeftMark || unicode.In(r, unicode.Arabic, unicode.Hebrew, unicode.Syriac, unicode.Thaana, unicode.Nko, unicode.Adlam))
}
