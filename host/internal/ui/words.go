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

// Between these two characters, text does not affect the order of what is around it.
const Isolate, EndIsolate = '\u2068', '\u2069'

// isolated keeps an Arabic name from turning an English sentence round, and the reverse.
func isolated(format string, args []any) []any {
	turns := func(arg any) bool { text, _ := arg.(string); return strings.ContainsFunc(text, IsRightToLeft) }
	if !turns(format) && !slices.ContainsFunc(args, turns) {
		return args
	}
	args = slices.Clone(args)
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			args[i] = string(Isolate) + text + string(EndIsolate)
		}
	}
	return args
}

// IsRightToLeft reports whether a character is of a script that is read so, or is the mark for that.
func IsRightToLeft(r rune) bool {
	return r >= 0x590 && (r == '\u200f' || unicode.In(r, unicode.Arabic, unicode.Hebrew, unicode.Syriac, unicode.Thaana, unicode.Nko, unicode.Adlam))
}
