package sprite

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// A frameName is what the name of a frame says. By default Aseprite writes
// "title (layer) #tag number.aseprite", without the parts that do not apply. With a
// format of the artist's own, a tag's name and a number are found wherever they stand.
type frameName struct {
	sprite, layer string
	tag           *tagJSON // nil if it names none
	hash          bool     // it has a '#', so its number counts within a tag
	number        int      // -1 if it has none
	usual         bool     // it has the default form, so its number counts from 0
}

var (
	extension  = regexp.MustCompile(`\.[A-Za-z]{3,8}$`)
	usualEnd   = regexp.MustCompile(` (0|[1-9]\d*)\.[A-Za-z]{3,8}$`)
	layerPart  = regexp.MustCompile(` \(.*\)`)
	lastNumber = regexp.MustCompile(`^(.*?)(\d{1,9})(\D*)$`)
)

// maxName bounds the bytes at the end of a name that are looked at.
const maxName = 128

// words returns a text with one space between its words and no other signs.
func words(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), " ")
}

// parseName takes a sheet's tags by their words.
func parseName(text string, tags map[string]*tagJSON) frameName {
	text = text[max(len(text)-maxName, 0):]
	n := frameName{number: -1, usual: usualEnd.MatchString(text)}
	text = extension.ReplaceAllString(text, "")
	title, label, hash := strings.Cut(text, " #")
	n.layer, n.hash = layerPart.FindString(title), hash
	title = words(strings.Replace(title, n.layer, "", 1))
	if !hash {
		n.tag, title = cutTag(title, tags)
		n.sprite, n.number = cutNumber(title)
		return n
	}
	label = words(label)
	if n.usual {
		label, n.number = cutNumber(label)
	}
	n.sprite = title
	for _, name := range []string{label + " " + title, label, title + " " + label} {
		if tags[name] != nil {
			n.tag = tags[name]
		}
	}
	return n
}

// cutTag finds the longest name of a tag among some words, where a number may follow it closely.
func cutTag(text string, tags map[string]*tagJSON) (tag *tagJSON, rest string) {
	longest := 0
	rest = text
	for start := range text {
		if start > 0 && text[start-1] != ' ' || text[start] <= '9' {
			continue
		}
		for end := len(text); end > start+longest; end-- {
			if (end == len(text) || text[end] <= '9') && tags[text[start:end]] != nil {
				tag, rest, longest = tags[text[start:end]], text[:start]+text[end:], end-start
			}
		}
	}
	return tag, rest
}

func cutNumber(text string) (rest string, number int) {
	parts := lastNumber.FindStringSubmatch(text)
	if parts == nil {
		return words(text), -1
	}
	number, _ = strconv.Atoi(parts[2]) // nine digits fit
	return words(parts[1] + " " + parts[3]), number
}
