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
	origins []origin            // by frame of the sheet
	frames  map[origin]int      // the other way
	starts  map[*tagJSON]int    // the first frame of each tag that has its own copy of them all
	named   map[*tagJSON]string // the sprite of each tag that some frame names
	sprites []string
	usual   bool // all names have the default form
	byTag   bool // only frames of tags were exported, so other tags may have none
	doubled bool // some frame of a sprite is there more than once, apart from tags' own copies
}

// An origin is a frame of a sprite.
type origin struct {
	sprite string
	step   int // unknown if the names do not tell
}

const unknown = -1

func newTimeline(frames []frameJSON, meta *metaJSON) *timeline {
	t := &timeline{frames: map[origin]int{}, starts: map[*tagJSON]int{}, named: map[*tagJSON]string{}, byTag: true, usual: true}
	runs := runsOf(frames, meta.FrameTags)
	// Another tool's names mean nothing, unless they look like Aseprite's.
	foreign := !strings.Contains(meta.App, "aseprite") && !strings.Contains(strings.ToLower(meta.App), "libresprite") && !slices.ContainsFunc(runs, func(r run) bool {
		return r.usual && r.numbers[0] != r.numbers[len(r.numbers)-1] || r.hash || r.tag != nil || r.hasGap()
	})
	if inOrder(runs) || len(frames) == 1 && !runs[0].hash || foreign {
		runs = []run{{frameName: frameName{number: unknown}, numbers: make([]int, len(frames))}}
	}
	for _, r := range runs {
		t.add(&r)
	}
	return t
}

func (t *timeline) add(r *run) {
	if !slices.Contains(t.sprites, r.sprite) {
		t.sprites = append(t.sprites, r.sprite)
	}
	if _, again := t.starts[r.tag]; r.isWholeTag() {
		t.starts[r.tag], t.doubled = r.start, t.doubled || again
	}
	t.named[r.tag] = r.sprite
	t.byTag, t.usual = t.byTag && r.tag != nil && r.hash, t.usual && (r.usual && !r.isWholeTag() || r.hash)
	for i := range r.numbers {
		o := origin{r.sprite, r.step(i)}
		if _, again := t.frames[o]; !again {
			t.frames[o] = len(t.origins)
		} else if o.step != unknown && r.tag == nil {
			t.doubled = true
		}
		t.origins = append(t.origins, o)
	}
}

// step returns where one of the run's frames lies in its sprite's timeline.
func (r *run) step(i int) int {
	switch {
	case r.isWholeTag():
		return int(r.tag.From) + i
	case r.hash && r.tag != nil:
		return int(r.tag.From) + max(r.numbers[i], 0)
	case r.hash:
		return unknown
	case r.usual || r.tag == nil && r.number == 0:
		return r.numbers[i]
	case r.tag == nil && r.number <= 1 && !r.hasGap():
		return i
	}
	return unknown
}

// framesOf returns a tag's frames in the sheet, or none if the tag was not exported.
func (t *timeline) framesOf(tag *tagJSON) ([]int, error) {
	if t.doubled {
		return nil, errors.New("the sheet has several pictures of one frame; export with Split Layers and Split Grid off, or one layer to a file")
	}
	if tag.From < 0 || tag.From > tag.To || tag.To-tag.From >= maxFrames {
		return nil, fmt.Errorf("it has frames %d to %d", tag.From, tag.To)
	}
	frames := make([]int, 0, min(tag.length(), len(t.origins)))
	if start, own := t.starts[tag]; own {
		for i := range tag.length() {
			frames = append(frames, start+i)
		}
		return frames, nil
	}
	sprite, named := t.named[tag]
	if !named {
		var known bool
		if sprite, known = t.owner(tag.Name); !known {
			return nil, errors.New("the frames' names show several sprites, and not whose tag it is; export with --tagname-format {title}_{tag} and the default Item Filename")
		}
	}
	for i := range tag.length() {
		frame, there := t.frames[origin{sprite, int(tag.From) + i}]
		switch {
		case there && (t.usual || len(t.starts) == 0): // names of the artist's own tell only of whole tags
			frames = append(frames, frame)
		case t.byTag && !named:
			return nil, nil
		default:
			return nil, fmt.Errorf("it has frames %d to %d, and the sheet lacks some; export all frames, with Ignore Empty off and the default Item Filename", tag.From, tag.To)
		}
	}
	return frames, nil
}

// owner returns the sprite that a tag, layer or slice belongs to: the only one, or
// that with the longest title with which the name starts.
func (t *timeline) owner(name string) (sprite string, ok bool) {
	if len(t.sprites) == 1 {
		return t.sprites[0], true
	}
	name = words(name) + " "
	for _, title := range t.sprites {
		if len(title) > len(sprite) && strings.HasPrefix(name, title+" ") {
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
