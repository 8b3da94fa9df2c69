package sprite

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tickwork/tickwork/systems"
)

// A Tag is an animation: a named run of a sheet's frames. One inside another is a
// clip of its own, and does not change how the outer one plays. Each way of a ping-pong
// is one repeat. All of a sheet's tags have at most 1,048,576 frames and markers.
type Tag struct {
	// Name is the tag's name in Aseprite: "run".
	Name string
	// Clip is its name in a world, for [systems.PlayClip]: "hero/run".
	Clip string
	// Frames are indexes in [Sheet.Frames], in the order of playing. The tag's
	// direction and repeats are already applied.
	Frames []int
	// Duration is that of all the Frames.
	Duration time.Duration
	// Loop is set unless the tag has a Repeat count in Aseprite.
	Loop bool
	// Markers has the user data of each cel, at the moment when its frame appears.
	Markers []systems.Marker
	// Data is the tag's own user data.
	Data string

	ends []time.Duration // of each of the Frames
}

// At returns the frame to show once elapsed has passed since the start, as an
// index in [Sheet.Frames]. A tag that does not loop stays on its last frame.
func (t *Tag) At(elapsed time.Duration) (frame int) {
	elapsed = max(elapsed, 0)
	if t.Loop {
		elapsed %= t.Duration
	}
	step, _ := slices.BinarySearch(t.ends, min(elapsed, t.Duration-1)+1)
	return t.Frames[step]
}

func (s *Sheet) readTags(meta *metaJSON, timeline *timeline) error {
	markers, err := meta.markers(timeline)
	if err != nil {
		return err
	}
	tags := meta.FrameTags
	if len(tags) == 0 {
		tags = []tagJSON{{Name: "all", To: whole(len(s.Frames) - 1)}}
		timeline.starts[&tags[0]], timeline.doubled = 0, false
	}
	named := map[string]bool{}
	for _, j := range tags {
		if named[j.Name] {
			return fmt.Errorf("two tags are named %q; rename one in Aseprite, or export several files with --tagname-format {title}_{tag}", j.Name)
		}
		named[j.Name] = true
	}
	room := maxSteps
	for i, j := range tags {
		t := Tag{Name: j.Name, Clip: s.Name + "/" + j.Name, Data: j.Data}
		pass, err := timeline.framesOf(&tags[i])
		if pass != nil {
			t.Frames, t.Loop, err = j.playingOrder(pass)
		}
		if err != nil {
			return fmt.Errorf("tag %q: %w", j.Name, err)
		}
		for _, frame := range t.Frames {
			names := markers[s.origins[frame]]
			if room -= 1 + len(names); room < 0 {
				return errTooLong
			}
			for _, name := range names {
				t.Markers = append(t.Markers, systems.Marker{Name: name, At: t.Duration})
			}
			t.Duration += s.Frames[frame].Duration
			t.ends = append(t.ends, t.Duration)
		}
		if pass != nil {
			s.Tags = append(s.Tags, t)
		}
	}
	return nil
}

var errTooLong = fmt.Errorf("with their repeats, the tags have over %d frames and markers", maxSteps)

// markers returns the user data of the cels of each frame.
func (m *metaJSON) markers(t *timeline) (map[origin][]string, error) {
	markers := map[origin][]string{}
	for _, layer := range m.Layers {
		for _, cel := range layer.Cels {
			if name := strings.TrimSpace(cel.Data); name != "" {
				at, err := t.place(layer.Name, int(cel.Frame), false)
				if err != nil {
					return nil, fmt.Errorf("layer %q, which has the marker %q: %w", layer.Name, name, err)
				}
				markers[at] = append(markers[at], name)
			}
		}
	}
	return markers, nil
}

// playingOrder follows Aseprite: each way of a ping-pong counts as one repeat,
// and the frame at which it turns is shown once. It changes pass, the tag's frames.
func (j tagJSON) playingOrder(pass []int) (order []int, loop bool, err error) {
	repeats := int(j.Repeat)
	if repeats < 0 {
		return nil, false, errors.New("its repeat is not a whole number from 0 up")
	}
	if repeats > maxSteps/len(pass) {
		return nil, false, errTooLong
	}
	direction := strings.ToLower(strings.TrimSpace(j.Direction))
	switch direction {
	case "", "forward", "pingpong":
	case "reverse", "pingpong_reverse":
		slices.Reverse(pass)
	default:
		return nil, false, fmt.Errorf("its direction is %q; want forward, reverse, pingpong or pingpong_reverse", j.Direction)
	}
	loop = repeats == 0
	if !strings.HasPrefix(direction, "pingpong") || len(pass) == 1 {
		return slices.Repeat(pass, max(repeats, 1)), loop, nil
	}
	order = slices.Clone(pass)
	if loop {
		slices.Reverse(pass)
		return append(order, pass[1:len(pass)-1]...), true, nil
	}
	for range repeats - 1 {
		slices.Reverse(pass)
		order = append(order, pass[1:]...)
	}
	return order, false, nil
}
