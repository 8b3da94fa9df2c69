package sprite

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Tags, markers and slices count the frames of their own sprite's timeline, whatever
// was exported. The sheet may lack frames, repeat them or hold several sprites, and
// only the frames' names tell. A timeline works that out.
type timeline struct {
	origins []origin          // by frame of the sheet
	frames  map[origin]int    // the other way
	starts  map[*tagJSON]int  // the first frame of each tag that has its own copy of them all
	named   map[*tagJSON]bool // the tags that some frame names
	sprites []string
	byTag   bool // only frames of tags were exported, so other tags may have none
	doubled bool // some frame of a sprite is there more than once, apart from tags' own copies
}

// An origin is a frame of a sprite.
type origin struct {
	sprite string
	step   int // unknown if the names do not tell
}

const unknown = -1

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
	for i, r := range runs { // a sprite of one frame has no number, so a digit is part of its title
		if name := frames[r.start].Filename; len(r.numbers) == 1 && r.tag == nil && !r.usual && !r.hash && strings.Contains(name, ".ase") {
			runs[i].sprite = words(layerPart.ReplaceAllString(extension.ReplaceAllString(name, ""), ""))
		}
	}
	return runs
}

// inOrder reports whether names of a form that is not Aseprite's own leave the frames
// in the order of one timeline, with none left out.
func inOrder(runs []run, tags []tagJSON) bool {
	lengths, longest := map[string]int{}, 0
	for _, r := range runs {
		misplaced := r.isWholeTag() && r.start != int(r.tag.From)
		restarts := r.tag == nil && lengths[r.sprite] > 0 && r.number >= 0 && r.number < r.start
		if r.hash || r.usual && r.tag == nil || r.hasGap() || misplaced || restarts {
			return false
		}
		lengths[r.sprite] += len(r.numbers)
		longest = max(longest, lengths[r.sprite])
	}
	// What look like several sprites are one, if a tag fits none of them.
	return len(lengths) == 1 && (len(runs) > 1 || !runs[0].usual) || slices.ContainsFunc(tags, func(t tagJSON) bool { return len(lengths) > 1 && int(t.To) >= longest })
}

func newTimeline(frames []frameJSON, tags []tagJSON) *timeline {
	t := &timeline{frames: map[origin]int{}, starts: map[*tagJSON]int{}, named: map[*tagJSON]bool{}, byTag: true}
	runs := runsOf(frames, tags)
	if inOrder(runs, tags) {
		runs = []run{{frameName: frameName{number: unknown}, numbers: make([]int, len(frames))}}
	}
	count := map[string]int{}
	for _, r := range runs {
		if count[r.sprite]++; count[r.sprite] == 1 {
			t.sprites = append(t.sprites, r.sprite)
		}
	}
	for _, r := range runs {
		_, again := t.starts[r.tag]
		if r.isWholeTag() {
			t.starts[r.tag], t.doubled = r.start, t.doubled || again
		}
		t.named[r.tag] = true
		t.byTag = t.byTag && r.tag != nil && (r.hash || r.isWholeTag())
		for i, number := range r.numbers {
			o := origin{r.sprite, unknown}
			switch {
			case r.isWholeTag():
				o.step = int(r.tag.From) + i
			case r.hash && r.tag != nil:
				o.step = int(r.tag.From) + max(number, 0)
			case r.hash:
			case r.usual && len(frames) > 1 || r.tag == nil && r.number == 0:
				o.step = number
			case count[r.sprite] == 1 && !r.hasGap():
				o.step = i
			}
			if _, again := t.frames[o]; !again {
				t.frames[o] = len(t.origins)
			} else if o.step != unknown && !r.hash {
				t.doubled = true
			}
			t.origins = append(t.origins, o)
		}
	}
	return t
}

// framesOf returns a tag's frames in the sheet, or none if the tag was not exported.
func (t *timeline) framesOf(tag *tagJSON) ([]int, error) {
	if t.doubled {
		return nil, errors.New("the sheet has several pictures of one frame; export with Split Layers and Split Grid off, or one layer to a file")
	}
	if tag.From < 0 || tag.From > tag.To || tag.To-tag.From >= maxFrames {
		return nil, fmt.Errorf("it has frames %d to %d", tag.From, tag.To)
	}
	var found []int
	if start, own := t.starts[tag]; own {
		for i := range tag.length() {
			found = append(found, start+i)
		}
		return found, nil
	}
	sprites := t.sprites
	if sprite, ok := t.owner(tag.Name); ok {
		sprites = []string{sprite}
	}
	for _, sprite := range sprites {
		var frames []int
		for i := range tag.length() {
			frame, there := t.frames[origin{sprite, int(tag.From) + i}]
			if !there {
				frames = nil
				break
			}
			frames = append(frames, frame)
		}
		if frames != nil && found != nil {
			return nil, errors.New("the sheet has several sprites, and does not say whose tag it is; export with --tagname-format {title}_{tag}")
		}
		found = append(found, frames...)
	}
	if found == nil && (!t.byTag || t.named[tag]) {
		return nil, fmt.Errorf("it has frames %d to %d, and the sheet lacks some; export all frames, with Ignore Empty off", tag.From, tag.To)
	}
	return found, nil
}

// owner returns the sprite that a tag, layer or slice belongs to: the only one, or
// that with the longest title with which the name starts or ends.
func (t *timeline) owner(name string) (sprite string, ok bool) {
	if len(t.sprites) == 1 {
		return t.sprites[0], true
	}
	name = " " + words(name) + " "
	for _, title := range t.sprites {
		if len(title) > len(sprite) && (strings.HasPrefix(name, " "+title+" ") || strings.HasSuffix(name, " "+title+" ")) {
			sprite, ok = title, true
		}
	}
	return sprite, ok
}

// place returns the origin of a slice's key or of a cel with user data. holds says
// that it goes on over the later frames.
func (t *timeline) place(name string, step int, holds bool) (origin, error) {
	sprite, ok := t.owner(name)
	if !ok {
		return origin{}, errors.New("the sheet has several sprites, and does not say whose it is; start its name with its sprite's, or export one sprite to a file")
	}
	if _, lost := t.frames[origin{sprite, unknown}]; lost && (step > 0 || !holds) {
		return origin{}, errors.New("the frames' names do not say where in the timeline they lie; export with the default Item Filename, and Tags ticked")
	}
	return origin{sprite, step}, nil
}
