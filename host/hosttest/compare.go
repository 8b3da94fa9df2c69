package hosttest

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// tolerance is how far a channel may be from the kept one, out of 255.
const tolerance = 12

func compare(file string, got *image.RGBA, accept bool) error {
	name := strings.TrimSuffix(file, filepath.Ext(file))
	gotFile, diffFile := name+".got.png", name+".diff.png"
	for _, old := range []string{gotFile, diffFile} {
		if err := os.Remove(old); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	want, err := readPicture(file)
	if err == nil && want.Bounds() != got.Rect {
		err = fmt.Errorf("%s has the size %v, and the game %v", file, want.Bounds().Size(), got.Rect.Size())
	}
	if err == nil {
		marked, count, area := difference(want, got)
		if count == 0 {
			return nil
		}
		if err = fmt.Errorf("%s differs in %d pixels within %v, which are red in %s", file, count, area, diffFile); !accept {
			err = errors.Join(err, writePicture(diffFile, marked))
		}
	}
	if accept {
		return writePicture(file, got)
	}
	return errors.Join(fmt.Errorf("%w. If %s is right, run the test with TICKWORK_ACCEPT=1", err, gotFile), writePicture(gotFile, got))
}

// difference returns got in pale grey, with the pixels that differ in red.
func difference(want image.Image, got *image.RGBA) (marked *image.RGBA, count int, area image.Rectangle) {
	marked = image.NewRGBA(got.Rect)
	apart := func(a, b uint8) bool { return max(a, b)-min(a, b) > tolerance }
	for y := range got.Rect.Dy() {
		for x := range got.Rect.Dx() {
			a, b := color.RGBAModel.Convert(want.At(x, y)).(color.RGBA), got.RGBAAt(x, y)
			marked.Set(x, y, color.Gray{Y: 170 + color.GrayModel.Convert(b).(color.Gray).Y/3})
			if apart(a.R, b.R) || apart(a.G, b.G) || apart(a.B, b.B) {
				marked.SetRGBA(x, y, color.RGBA{R: 255, A: 255})
				count, area = count+1, area.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return marked, count, area
}

func readPicture(file string) (image.Image, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return picture, nil
}

func writePicture(file string, picture image.Image) error {
	var data bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	if err := errors.Join(encoder.Encode(&data, picture), os.MkdirAll(filepath.Dir(file), 0o755)); err != nil {
		return err
	}
	return os.WriteFile(file, data.Bytes(), 0o644)
}
