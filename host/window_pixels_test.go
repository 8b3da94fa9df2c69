//go:build window

package host_test

import (
	"bytes"
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
)

// pixelsOf returns what draw leaves on a grey screen of 400 by 200, whose camera has the world's origin in the middle.
func pixelsOf(draw func(screen *ebiten.Image, b *host.Batch)) []byte {
	pixels := make([]byte, 4*400*200)
	inFrame(func() {
		screen, camera := ebiten.NewImage(400, 200), cameraAt(0, 0)
		screen.Fill(color.Gray{Y: 64})
		camera.SetViewport(screen.Bounds(), 1)
		var b host.Batch
		b.Begin(camera)
		draw(screen, &b)
		b.Draw(screen)
		screen.ReadPixels(pixels)
	})
	return pixels
}

// framed returns a sprite of one colour in a sheet that is red all round it.
func framed(side int, c color.NRGBA) host.Sprite {
	sheet, source := ebiten.NewImage(side+2, side+2), image.Rect(1, 1, side+1, side+1)
	sheet.Fill(color.NRGBA{R: 255, A: 255})
	sheet.SubImage(source).(*ebiten.Image).Fill(c)
	return host.Sprite{Image: sheet, Source: source, Origin: geom.V(.5, .5)}
}

func TestStretchedAndTurnedSpritesShowNoForeignPixel(t *testing.T) {
	placements := []host.Placement{{Scale: host.Scale(24, 1)}, {Scale: host.Scale(-24, 12)}}
	for angle := .1; angle < 7; angle += .3 {
		placements = append(placements, host.Placement{Angle: angle, Scale: host.Scale(9, 7)})
	}
	for _, side := range []int{1, 16} {
		for _, at := range placements {
			pixels := pixelsOf(func(_ *ebiten.Image, b *host.Batch) { b.Add(framed(side, color.NRGBA{B: 255, A: 255}), at) })
			if !bytes.Contains(pixels, []byte{0, 0, 255, 255}) {
				t.Fatalf("%+v drew nothing", at)
			}
			for p := range slices.Chunk(pixels, 4) {
				if p[0] == 255 {
					t.Fatalf("%d texels at %+v show their neighbour", side, at)
				}
			}
		}
	}
}

func TestTurnedAndBlendedSpriteIsWhatDrawImageDraws(t *testing.T) {
	for _, blend := range []ebiten.Blend{{}, ebiten.BlendLighter, ebiten.BlendDestinationOut} {
		s := framed(16, color.NRGBA{G: 200, B: 90, A: 200})
		got := pixelsOf(func(_ *ebiten.Image, b *host.Batch) {
			b.Add(s, host.Placement{Angle: .7, Scale: host.Scale(5, 2), Blend: blend, Fade: .25})
		})
		want := pixelsOf(func(screen *ebiten.Image, _ *host.Batch) {
			options := ebiten.DrawImageOptions{Blend: blend}
			options.GeoM.Translate(-8, -8)
			options.GeoM.Scale(5, 2)
			options.GeoM.Rotate(.7)
			options.GeoM.Translate(200, 100)
			options.ColorScale.ScaleAlpha(.75)
			screen.DrawImage(s.Image.SubImage(s.Source).(*ebiten.Image), &options)
		})
		differing := 0
		for i := 0; i < len(got); i += 4 {
			if !bytes.Equal(got[i:i+4], want[i:i+4]) {
				differing++
			}
		}
		// DrawImage moves corners by up to a third of a pixel, which shows along the 224 pixels of the outline.
		if differing > 224/3 {
			t.Errorf("with the blend %+v, %d of the sprite's 2,560 pixels differ", blend, differing)
		}
	}
}

func TestTextFadesAndShrinksToNothing(t *testing.T) {
	ink := func(style host.TextStyle) (sum int) {
		style.Background = color.NRGBA{R: 200, A: 255}
		pixels := pixelsOf(func(screen *ebiten.Image, _ *host.Batch) {
			host.New(newGame(), host.Config{Draw: func(f *host.Frame) { f.Text("Ouch", geom.V(50, 50), style) }}).Draw(screen)
		})
		for p := range slices.Chunk(pixels, 4) {
			sum += int(p[0]) - 64
		}
		return sum
	}
	full := ink(host.TextStyle{})
	for _, half := range []host.TextStyle{{Fade: .5}, {Scale: host.Scale(.5, 1)}} {
		if got := ink(half); got < full*4/10 || got > full*6/10 || got == 0 {
			t.Errorf("%+v leaves %d of %d", half, got, full)
		}
	}
	wantEqual(t, "faded", ink(host.TextStyle{Fade: 1}), 0)
	wantEqual(t, "shrunk", ink(host.TextStyle{Scale: host.Scale(0, 0)}), 0)
}
