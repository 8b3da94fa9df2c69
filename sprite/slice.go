package sprite

import (
	"cmp"
	"fmt"
	"image"
	"iter"
	"slices"
)

// A Slice is a named region of one frame, such as a hitbox. All its measures are
// in pixels from the top left corner of the frame before trimming.
type Slice struct {
	Name   string
	Bounds image.Rectangle
	// Center is the middle of a nine-patch, and otherwise empty.
	Center image.Rectangle
	// Pivot is the slice's pivot if it has one, and otherwise the corner of Bounds.
	Pivot    image.Point
	HasPivot bool
	// Data is the slice's user data.
	Data string
}

// A keyedSlice is a slice through time, in order of frame.
type keyedSlice []sliceKey

// A sliceKey holds from its frame until the next key.
type sliceKey struct {
	origin
	Slice
}

// Slices yields the slices that a frame has, in the file's order.
func (s *Sheet) Slices(frame int) iter.Seq[Slice] {
	return func(yield func(Slice) bool) {
		if frame < 0 || frame >= len(s.origins) {
			return
		}
		for _, keys := range s.slices {
			slice := keys.at(s.origins[frame])
			if !slice.Bounds.Empty() && !yield(slice) {
				return
			}
		}
	}
}

// Slice returns the first of a frame's slices with a name. One holds from key to key.
// ok is false if there
// is none, as before the slice's first key, or where its key is empty.
func (s *Sheet) Slice(name string, frame int) (slice Slice, ok bool) {
	for slice := range s.Slices(frame) {
		if slice.Name == name {
			return slice, true
		}
	}
	return Slice{}, false
}

func (keys keyedSlice) at(frame origin) Slice {
	for _, key := range slices.Backward(keys) {
		if key.sprite == frame.sprite && key.step <= max(frame.step, 0) {
			return key.Slice
		}
	}
	return Slice{}
}

func (j sliceJSON) read(t *timeline) (keys keyedSlice, err error) {
	for _, k := range j.Keys {
		if !k.Bounds.valid() || !k.Center.valid() || k.Pivot != nil && !k.Pivot.valid() {
			return nil, fmt.Errorf("slice %q: frame %d: %w", j.Name, k.Frame, errMeasure)
		}
		from, err := t.place(j.Name, int(k.Frame), true)
		if err != nil {
			return nil, fmt.Errorf("slice %q: %w", j.Name, err)
		}
		// Aseprite gives the centre and the pivot from the corner of the bounds.
		corner := k.Bounds.rect().Min
		slice := Slice{Name: j.Name, Bounds: k.Bounds.rect(), Pivot: corner, Data: j.Data}
		if !k.Center.rect().Empty() {
			slice.Center = k.Center.rect().Add(corner)
		}
		if k.Pivot != nil {
			slice.Pivot, slice.HasPivot = k.Pivot.rect().Min.Add(corner), true
		}
		keys = append(keys, sliceKey{from, slice})
	}
	slices.SortStableFunc(keys, func(a, b sliceKey) int { return cmp.Compare(a.step, b.step) })
	return keys, nil
}
