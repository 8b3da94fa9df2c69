package sprite

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tickwork/tickwork/systems"
)

// A Tag is an animation: a named run of a sheet's frames.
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

func (s *Sheet) readTags(meta *metaJSON) error {
	markers := meta.markers()
	tags := meta.FrameTags
	if len(tags) == 0 {
		tags = []tagJSON{{Name: "all", To: len(s.Frames) - 1}}
	}
	named, room := map[string]bool{}, maxSteps
	for _, j := range tags {
		if named[j.Name] {
			return fmt.Errorf("two tags are named %q; rename one in Aseprite, or export several files with --tagname-format {title}_{tag}", j.Name)
		}
		named[j.Name] = true
		order, loop, err := j.playingOrder(len(s.Frames))
		if err != nil {
			return fmt.Errorf("tag %q: %w", j.Name, err)
		}
		t := Tag{Name: j.Name, Clip: s.Name + "/" + j.Name, Frames: order, Loop: loop, Data: j.Data}
		for _, frame := range order {
			room -= 1 + len(markers[frame])
			if room < 0 {
				return errTooLong
			}
			for _, name := range markers[frame] {
				t.Markers = append(t.Markers, systems.Marker{Name: name, At: t.Duration})
			}
			t.Duration += s.Frames[frame].Duration
			t.ends = append(t.ends, t.Duration)
		}
		s.Tags = append(s.Tags, t)
	}
	return nil
}

var errTooLong = fmt.Errorf("with their repeats, the tags have over %d frames and markers", maxSteps)

// markers returns the user data of the cels of each frame.
func (m *metaJSON) markers() map[int][]string {
	markers := map[int][]string{}
	for _, layer := range m.Layers {
		for _, cel := range layer.Cels {
			if name := strings.TrimSpace(cel.Data); name != "" {
				markers[cel.Frame] = append(markers[cel.Frame], name)
			}
		}
	}
	return markers
}

// playingOrder follows Aseprite: each way of a ping-pong counts as one repeat,
// and the frame at which it turns is shown once.
func (j tagJSON) playingOrder(frames int) (order []int, loop bool, err error) {
	if j.From < 0 || j.From > j.To || j.To >= frames {
		return nil, false, fmt.Errorf("it has frames %d to %d, but the sheet has 0 to %d; export all frames, with Ignore Empty off", j.From, j.To, frames-1)
	}
	repeats := 0
	if j.Repeat != "" {
		repeats, err = strconv.Atoi(j.Repeat.String())
	}
	if err != nil || repeats < 0 {
		return nil, false, errors.New("its repeat is not a whole number from 0 up")
	}
	if repeats > maxSteps/(j.To-j.From+1) {
		return nil, false, errTooLong
	}

	var pass []int
	for frame := j.From; frame <= j.To; frame++ {
		pass = append(pass, frame)
	}
	direction := strings.ToLower(j.Direction)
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
