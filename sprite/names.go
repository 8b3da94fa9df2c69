package sprite

import (
	"regexp"
	"slices"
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

// A run is frames in a row whose names differ only in a rising number.
type run struct {
	frameName // of the first
	start     int
	numbers   []int
}

func (r *run) hasGap() bool {
	return r.number >= 0 && r.numbers[len(r.numbers)-1] != r.number+len(r.numbers)-1
}

func (r *run) isWholeTag() bool {
	return r.tag != nil && !r.hasGap() && len(r.numbers) == r.tag.length()
}

func runsOf(frames []frameJSON, tags []tagJSON) (runs []run) {
	byWords := map[string]*tagJSON{}
	for i := range tags {
		byWords[words(tags[i].Name)] = &tags[i]
	}
	var last frameName
	for i, f := range frames {
		n := parseName(f.Filename, byWords)
		rises := n.number > last.number || n.number < 0 && last.number < 0
		if last.number = n.number; i == 0 || n != last || !rises {
			runs = append(runs, run{frameName: n, start: i})
		}
		r := &runs[len(runs)-1]
		r.numbers, last = append(r.numbers, n.number), n
	}
	if len(runs) == 1 && runs[0].tag == nil && len(tags) > 0 { // the '#' is part of the title
		runs[0].hash = false
	}
	for i, r := range runs { // a sprite of one frame has no number, so a digit is part of its title
		if name := frames[r.start].Filename; len(r.numbers) == 1 && r.tag == nil && !r.usual && !r.hash && strings.Contains(name, ".ase") {
			runs[i].usual, runs[i].numbers[0], runs[i].number = true, 0, 0
			runs[i].sprite = words(layerPart.ReplaceAllString(extension.ReplaceAllString(name, ""), ""))
		}
	}
	return runs
}

// inOrder reports whether the numbers in the names show that the sheet is one timeline, with
// no frame left out. They may count from 0 or from 1, in the timeline or in each tag.
func inOrder(runs []run) bool {
	fits := func(base int, inTag bool) bool {
		return !slices.ContainsFunc(runs, func(r run) bool {
			first, from, to := r.start, r.start, r.start+len(r.numbers)-1
			if r.tag != nil && inTag {
				first -= int(r.tag.From)
			}
			outside := r.tag != nil && (from < int(r.tag.From) || to > int(r.tag.To))
			return r.hash || r.sprite != runs[0].sprite || r.hasGap() || outside || r.number >= 0 && r.number != base+first
		})
	}
	return fits(0, false) || fits(0, true) || !runs[0].usual && (fits(1, false) || fits(1, true))
}
