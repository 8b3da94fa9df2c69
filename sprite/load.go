package sprite

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The limits, which docs/sprites.md states.
const (
	maxFileSize  = 64 << 20
	maxImageSize = 16384
	maxMeasure   = 1 << 20
	maxFrames    = 65535 // Aseprite's own, as is the next
	maxFrameTime = 65535 * time.Millisecond
	maxNames     = 1 << 14 // tags, slices and layers
	maxSteps     = 1 << 20 // frames and markers of all tags, with their repeats
)

const howToExport = "in Aseprite, choose File > Export > Export Sprite Sheet and tick JSON Data"

var errNoSheet = errors.New("it has no frames; " + howToExport)

// Load reads the JSON that Aseprite's Export Sprite Sheet writes, in the Hash or
// the Array layout. The picture is not read until [Sheet.Image].
//
// The frames' names say which of them a tag, marker or slice means, so the sheet may
// hold several sprites, one tag, split tags, or no empty frames. Where the names cannot
// tell, or a tag has lost a frame, the sheet is refused. Two exports cannot be told from
// a whole one, if the tags still fit: selected frames that do not start at the first,
// and an ignored first frame where the names have a format that may count from 1.
//
// An error is one line, with the file and the cause. For a missing file it wraps
// [fs.ErrNotExist].
func Load(fsys fs.FS, name string) (*Sheet, error) {
	data, err := readFile(fsys, name)
	if err != nil {
		return nil, err
	}
	s := &Sheet{Name: strings.TrimSuffix(path.Base(name), path.Ext(name)), files: fsys, path: name}
	err = s.read(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return s, nil
}

func readFile(fsys fs.FS, name string) ([]byte, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, maxFileSize+1))
	if len(data) > maxFileSize {
		return nil, fmt.Errorf("%s: the file is over the limit of %d MiB", name, maxFileSize>>20)
	}
	return data, err
}

func (s *Sheet) read(data []byte) error {
	file, err := parse(data)
	if err != nil {
		return err
	}
	if len(file.Frames) == 0 {
		return errNoSheet
	}
	if n := len(file.Meta.FrameTags) + len(file.Meta.Slices) + len(file.Meta.Layers); n > maxNames {
		return fmt.Errorf("it has %d tags, slices and layers; the limit is %d", n, maxNames)
	}
	timeline := newTimeline(file.Frames, &file.Meta)
	s.origins = timeline.origins
	for i, j := range file.Frames {
		frame, err := j.read()
		if err != nil {
			return fmt.Errorf("frame %d: %w", i, err)
		}
		s.Frames = append(s.Frames, frame)
	}
	for _, j := range file.Meta.Slices {
		keys, err := j.read(timeline)
		if err != nil {
			return err
		}
		s.slices = append(s.slices, keys)
	}
	s.imagePath = imagePath(s.path, cmp.Or(file.Meta.Image, s.Name+".png"))
	return s.readTags(&file.Meta, timeline)
}

func parse(data []byte) (*sheetJSON, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) {
		if json.Valid(text) {
			return nil, errNoSheet
		}
		return nil, errors.New("it is not JSON; " + howToExport)
	}
	var file sheetJSON
	err = json.Unmarshal(text, &file)
	var syntax *json.SyntaxError
	switch {
	case errors.As(err, &syntax):
		return nil, fmt.Errorf("line %d: %w", 1+bytes.Count(text[:syntax.Offset], []byte("\n")), err)
	case err != nil:
		return nil, errors.New(describe(err))
	}
	return &file, nil
}

// imagePath finds the image from the folder of the JSON. Old versions of Aseprite
// wrote the whole path on the artist's machine, of which only the name is of use.
func imagePath(sheet, picture string) string {
	picture = strings.ReplaceAll(picture, `\`, "/")
	if path.IsAbs(picture) || strings.Contains(picture, ":/") {
		picture = path.Base(picture)
	}
	return path.Join(path.Dir(sheet), picture)
}

func (j frameJSON) read() (Frame, error) {
	if j.Frame == nil {
		return Frame{}, errors.New(`it has no "frame" rectangle; ` + howToExport)
	}
	kept := cmp.Or(j.SpriteSourceSize, &box{W: j.Frame.W, H: j.Frame.H})
	size := cmp.Or(j.SourceSize, kept)
	switch {
	case j.Rotated:
		return Frame{}, errors.New("it is rotated; pack the sheet without rotation")
	case !j.Frame.valid() || !kept.valid() || !size.valid():
		return Frame{}, errMeasure
	case j.Frame.X < 0 || j.Frame.Y < 0:
		return Frame{}, errors.New("it begins outside the image")
	case j.Duration < 1 || j.Duration > whole(maxFrameTime.Milliseconds()):
		return Frame{}, fmt.Errorf("its duration is %d ms; want 1 to %d", j.Duration, maxFrameTime.Milliseconds())
	}
	source := j.Frame.rect()
	// Inner Padding widens the frame's rectangle, and no other measure.
	if padding := j.Frame.W - kept.W; padding > 0 && padding == j.Frame.H-kept.H {
		source = source.Inset(int(padding) / 2)
	}
	return Frame{
		Source: source, Offset: kept.rect().Min, Size: size.rect().Size(),
		Duration: time.Duration(j.Duration) * time.Millisecond,
	}, nil
}
