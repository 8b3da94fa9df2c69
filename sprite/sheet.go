package sprite

import (
	"bytes"
	"fmt"
	"image"
	_ "image/png" // the format that Aseprite exports
	"io/fs"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/systems"
)

// A Sheet is an image's frames and the animations made of them. Get one from
// [Load]. Nothing here changes it, so any number of worlds may share one.
type Sheet struct {
	// Name is the file's name without folder and extension: "hero".
	Name string
	// Frames are in the order of the file, counted from 0.
	Frames []Frame
	// Tags are in the file's order. A file with none gets one, "all". If only
	// some tags were exported, the others are left out.
	Tags []Tag

	origins         []origin // by frame
	slices          []keyedSlice
	files           fs.FS
	path, imagePath string
}

// A Frame is one picture of a sheet. All its measures are in pixels.
type Frame struct {
	// Source is its part of the image. It may be empty, if a blank frame was trimmed.
	Source image.Rectangle
	// Offset is where the corner of Source lies in the frame before trimming.
	Offset image.Point
	// Size is that of the frame before trimming.
	Size     image.Point
	Duration time.Duration
}

// Tag returns the tag with a name, such as "run", or nil if there is none.
func (s *Sheet) Tag(name string) *Tag {
	for i := range s.Tags {
		if s.Tags[i].Name == name {
			return &s.Tags[i]
		}
	}
	return nil
}

// clipFiles holds the file that each clip came from.
var clipFiles = ecs.NewViewResource[map[string]string]("tickwork.sprite.files")

// DefineClips is a plugin that defines a clip for each tag, under the name
// [Tag.Clip]. It panics if a sheet from another path has taken one of the names.
func (s *Sheet) DefineClips(w *ecs.World) {
	if !w.Uses(clipFiles) {
		w.Use(clipFiles)
		*clipFiles.Get(w) = map[string]string{}
	}
	files := *clipFiles.Get(w)
	for _, t := range s.Tags {
		if other, taken := files[t.Clip]; taken && other != s.path {
			panic(fmt.Sprintf("sprite: %s and %s both define the clip %q; rename one of the files", other, s.path, t.Clip))
		}
		files[t.Clip] = s.path
		systems.DefineClip(w, systems.Clip{Name: t.Clip, Duration: t.Duration, Loop: t.Loop, Markers: t.Markers})
	}
}

// Playing returns the frame that e shows, as an index in Frames. ok is false
// unless e is playing one of the sheet's clips. It depends only on saved state,
// so the simulation may use it to find a hitbox.
func (s *Sheet) Playing(w *ecs.World, e ecs.Entity) (frame int, ok bool) {
	clip, elapsed := systems.PlayingClip(w, e)
	for i := range s.Tags {
		if s.Tags[i].Clip == clip {
			return s.Tags[i].At(elapsed), true
		}
	}
	return 0, false
}

// Image decodes the sheet's picture, anew on each call. It knows PNG and the
// formats that the program has registered with package image. A picture that is
// too small for the frames is an error.
func (s *Sheet) Image() (image.Image, error) {
	data, err := readFile(s.files, s.imagePath)
	if err != nil {
		return nil, fmt.Errorf("%s: its image: %w", s.path, err)
	}
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w; export the sheet as PNG", s.imagePath, err)
	}
	if max(config.Width, config.Height) > maxImageSize {
		return nil, fmt.Errorf("%s: the image is %d by %d pixels; the limit is %d a side", s.imagePath, config.Width, config.Height, maxImageSize)
	}
	for i, f := range s.Frames {
		if !f.Source.In(image.Rect(0, 0, config.Width, config.Height)) {
			return nil, fmt.Errorf("%s: the image is %d by %d pixels, but frame %d of %s reaches to %d by %d; export both files again",
				s.imagePath, config.Width, config.Height, i, s.path, f.Source.Max.X, f.Source.Max.Y)
		}
	}
	img, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.imagePath, err)
	}
	return img, nil
}
