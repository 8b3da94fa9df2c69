package wire

import "strings"

// A match's code is what a player reads out to a friend. It has no vowels, so it
// spells no word, and no two of its symbols look alike. There are 10¹¹ codes.
const (
	CodeAlphabet = "BCDFGHJKMPQRTVWXY2346789"
	CodeLength   = 8
	// CodePrefix, and then a code, is the name of the match.
	CodePrefix = "code/"
)

// MakeCode returns the code for a random number.
func MakeCode(random uint64) string {
	code := make([]byte, CodeLength)
	for i := range code {
		code[i], random = CodeAlphabet[random%uint64(len(CodeAlphabet))], random/uint64(len(CodeAlphabet))
	}
	return string(code)
}

// IsCode reports whether the text is a code, exactly.
func IsCode(text string) bool {
	return len(text) == CodeLength && strings.Trim(text, CodeAlphabet) == ""
}
