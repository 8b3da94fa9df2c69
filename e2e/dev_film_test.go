//go:build e2e

package e2e

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/tickwork/tickwork/internal/check/assert"
)

// It films a loop through two edits, for "make dev-film". It goes tick by tick, so a slow machine gives the same film.
func TestDevFilm(t *testing.T) {
	film := os.Getenv("TICKWORK_DEV_FILM")
	if film == "" {
		t.Skip("set TICKWORK_DEV_FILM to the GIF to write")
	}
	const width, height, captionHeight, ticks, ticksAFrame = 720, 440, 34, 66, 3
	s, frames := newWorkshop(t, build(t, "cmd/tickwork"), "-engine", ".."), t.TempDir()
	s.dev()
	s.first("started")
	s.find()
	s.do("windowmove", s.id, 0, 0, "windowsize", s.id, width, height, "windowfocus", s.id)
	s.capture = func() []byte {
		return run(t, s.command("import", "-silent", "-window", s.id, "-define", "png:compression-level=1", "png:-"))
	}
	var shown picture
	press := func(keys string) { // each changes the timeline
		t.Helper()
		last := s.see("the game", func(picture) bool { return true })
		s.do("key", keys)
		shown = s.see("a change", func(p picture) bool { return !bytes.Equal(p.Pix, last.Pix) })
	}
	s.do("key F3")
	s.see("the timeline", func(p picture) bool { return p.count(p.Rect, toolBack) > 10000 && p.Rect.Dx() == width })
	press("F7")
	for tick := range ticks {
		if keys := map[int]string{3: "keydown Right", 6: "keydown space", 50: "keyup space keyup Right"}[tick]; keys != "" {
			s.do(keys)
		}
		press("F4")
	}
	press("F7")
	press("F3")

	mono, err := opentype.Parse(gomono.TTF)
	assert.NoError(t, err)
	face, err := opentype.NewFace(mono, &opentype.FaceOptions{Size: 16, DPI: 72})
	assert.NoError(t, err)
	count, knob := 0, color.NRGBA{R: 0xe8, G: 0xe4, B: 0xee}
	shoot := func(caption string) {
		s.find()
		// The bar's knob is at its left end when a round begins.
		for steps := 0; steps == 0 || shown.count(image.Rect(378, height-34, 392, height-14), knob) < 100; steps++ {
			if press("F4"); steps > ticks {
				t.Fatal("the loop does not come round")
			}
		}
		for tick := range ticks - ticksAFrame {
			if press("F4"); tick%ticksAFrame != 0 {
				continue
			}
			frame := image.NewNRGBA(image.Rect(0, 0, width, captionHeight+height))
			draw.Draw(frame, frame.Rect, image.Black, image.Point{}, draw.Src)
			draw.Draw(frame, frame.Rect.Add(image.Pt(0, captionHeight)), shown, image.Point{}, draw.Src)
			(&font.Drawer{Dst: frame, Src: image.White, Face: face, Dot: fixed.P(10, 22)}).DrawString(caption)
			var file bytes.Buffer
			assert.NoError(t, png.Encode(&file, frame))
			count++
			assert.NoError(t, os.WriteFile(filepath.Join(frames, fmt.Sprintf("%03d.png", count)), file.Bytes(), 0o644))
		}
	}
	shoot("hero.go   body.Gravity = numbers.Gravity")
	s.edit(heroRules, "= numbers.Gravity", "= numbers.Gravity * 0.6")
	s.tick("resumed")
	shoot("hero.go   body.Gravity = numbers.Gravity * 0.6   (saved)")
	s.save("assets/hero.png", s.dyedHero())
	s.tick("swapped")
	shoot("hero.png  (saved)")
	run(t, exec.Command("convert", "-delay", "6", filepath.Join(frames, "*.png"), "+dither", "-colors", "128", "-layers", "Optimize", film))
}
