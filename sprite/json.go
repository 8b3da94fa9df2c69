package sprite

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"reflect"
	"slices"
)

type sheetJSON struct {
	Frames framesJSON
	Meta   metaJSON
}

type frameJSON struct {
	Filename                     string
	Frame                        *box
	SpriteSourceSize, SourceSize *box
	Rotated                      bool
	Duration                     whole // milliseconds
}

type metaJSON struct {
	App, Image string
	FrameTags  []tagJSON
	Slices     []sliceJSON
	Layers     []struct {
		Name string
		Cels []struct {
			Frame whole
			Data  string
		}
	}
}

type tagJSON struct {
	Name, Direction, Data string
	From, To              whole
	Repeat                whole // Aseprite writes it in quotes
}

func (j *tagJSON) length() int { return int(j.To-j.From) + 1 }

type sliceJSON struct {
	Name, Data string
	Keys       []struct {
		Frame          whole
		Bounds, Center box
		Pivot          *box
	}
}

// A whole number may stand in quotes or end in ".0".
type whole int

func (n *whole) UnmarshalJSON(text []byte) error {
	var number json.Number
	err := json.Unmarshal(text, &number)
	f, _ := number.Float64() // null is zero
	if *n = whole(int32(f)); err != nil || float64(*n) != f {
		return &json.UnmarshalTypeError{Value: fmt.Sprintf("%.20q", bytes.Trim(text, `"`)), Type: reflect.TypeFor[int]()}
	}
	return nil
}

// A box is a rectangle, a point or a size.
type box struct{ X, Y, W, H whole }

var errMeasure = fmt.Errorf("a size is negative, or a measure is over %d pixels", maxMeasure)

func (b box) valid() bool {
	return min(b.W, b.H) >= 0 && min(b.X, b.Y) >= -maxMeasure && max(b.X, b.Y, b.W, b.H) <= maxMeasure
}

func (b box) rect() image.Rectangle {
	return image.Rect(int(b.X), int(b.Y), int(b.X+b.W), int(b.Y+b.H))
}

// framesJSON reads both layouts: an array, and an object whose order matters.
type framesJSON []frameJSON

func (f *framesJSON) UnmarshalJSON(data []byte) error {
	d := json.NewDecoder(bytes.NewReader(data))
	open, err := d.Token()
	if err != nil || open != json.Delim('{') && open != json.Delim('[') {
		return errors.New(`"frames" is neither an array nor an object`)
	}
	for d.More() {
		if len(*f) == maxFrames {
			return fmt.Errorf("the sheet has over %d frames", maxFrames)
		}
		var frame frameJSON
		if open == json.Delim('{') {
			key, _ := d.Token() // the caller has checked the syntax
			frame.Filename, _ = key.(string)
		}
		err := d.Decode(&frame)
		if err != nil {
			return fmt.Errorf("frame %d: %s", len(*f), describe(err))
		}
		*f = append(*f, frame)
	}
	if open == json.Delim('{') {
		f.sortByNumber()
	}
	return nil
}

// sortByNumber orders each row of frames whose names differ only in a number. A tool
// that sorts an object's keys puts "hero 10" before "hero 2".
func (f framesJSON) sortByNumber() {
	rests, numbers := map[string]string{}, map[string]int{}
	for _, frame := range f {
		rests[frame.Filename], numbers[frame.Filename] = cutNumber(frame.Filename)
	}
	for start, end := 0, 0; start < len(f); start = end {
		for end < len(f) && rests[f[end].Filename] == rests[f[start].Filename] {
			end++
		}
		slices.SortStableFunc(f[start:end], func(a, b frameJSON) int { return cmp.Compare(numbers[a.Filename], numbers[b.Filename]) })
	}
}

// describe words an error of package json without Go's types.
func describe(err error) string {
	var wrong *json.UnmarshalTypeError
	if errors.As(err, &wrong) {
		return fmt.Sprintf("%s has a value of the wrong type (%s)", cmp.Or(wrong.Field, "it"), wrong.Value)
	}
	return err.Error()
}
