//go:build window

package host_test

import (
	"image"
	"image/color"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

var (
	black, white     = color.NRGBA{A: 255}, color.NRGBA{R: 255, G: 255, B: 255, A: 255}
	red, green, blue = color.NRGBA{R: 255, A: 255}, color.NRGBA{G: 255, A: 255}, color.NRGBA{B: 255, A: 255}
)

// A picture is 320 by 160 pixels of a white screen, which show the cells from 0,0 to 20,10.
// The host draws it in part of a larger image.
type picture struct {
	t *testing.T
	*image.NRGBA
}

func pictureOf(t *testing.T, game *engine.Game, config host.Config) picture {
	p := picture{t, image.NewNRGBA(image.Rect(0, 0, 320, 160))}
	config.Background, config.Camera.Bounds = white, geom.R(0, 0, 20, 10)
	inFrame(func() {
		screen := ebiten.NewImage(400, 200).SubImage(p.Rect.Add(image.Pt(50, 30))).(*ebiten.Image)
		host.New(game, config).Draw(screen)
		screen.ReadPixels(p.Pix)
	})
	return p
}

func (p picture) want(c color.NRGBA, xy ...int) {
	p.t.Helper()
	for ; len(xy) > 0; xy = xy[2:] {
		got := p.NRGBAAt(xy[0], xy[1])
		if near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 6 }; !near(got.R, c.R) || !near(got.G, c.G) || !near(got.B, c.B) || !near(got.A, c.A) {
			p.t.Errorf("the pixel at %v is %v, want %v", xy[:2], got, c)
		}
	}
}

// flag is a cell of 4 by 4 texels whose left half is blue, in a sheet that is red all round it.
func flag() host.Sprite {
	s := framed(4, color.NRGBA{})
	s.Image.SubImage(image.Rect(1, 1, 3, 5)).(*ebiten.Image).Fill(blue)
	s.Origin = geom.Vec{}
	return s
}

func TestAFlashAndAnOutlineFollowTheShapeAndKeepTheOrder(t *testing.T) {
	p := pictureOf(t, newGame(), host.Config{Draw: func(f *host.Frame) {
		s := flag()
		f.Add(s, host.Placement{Pos: geom.V(1, 1), Flash: color.NRGBA{G: 255, A: 128}})
		f.Add(s, host.Placement{Pos: geom.V(3, 1), Outline: green})
		f.Add(s, host.Placement{Pos: geom.V(7, 1), Outline: green, FlipX: true, Fade: .5})
		f.Add(s, host.Placement{Pos: geom.V(9, 1), Flash: green})
		f.Add(s, host.Placement{Pos: geom.V(9, 1.5)})
		f.Add(s, host.Placement{Pos: geom.V(11, 1), Outline: green, Scale: host.Scale(.125, .125)})
	}})
	p.want(color.NRGBA{G: 128, B: 127, A: 255}, 18, 18)
	p.want(blue, 48, 16, 55, 31, 146, 26)
	p.want(green, 44, 20, 47, 20, 56, 20, 59, 20, 50, 12, 50, 35, 146, 20, 175, 16)
	p.want(white, 26, 18, 43, 20, 60, 20, 65, 20, 45, 13, 60, 13, 98, 20)
	p.want(color.NRGBA{R: 127, G: 255, B: 127, A: 255}, 102, 20, 114, 20)
	p.want(color.NRGBA{R: 127, G: 127, B: 255, A: 255}, 108, 20)
}

func TestAShaderTakesASpriteALayerOrThePictureSoFar(t *testing.T) {
	files := kage("c := imageSrc0At(src)\nreturn vec4(c.b*Time, c.r, Blue*c.a, c.a)")
	shader, err := host.LoadShader(files, "fx/a.kage")
	assert.NoError(t, err)
	game := newGame()
	for range 51 { // a second, to the start of the last tick
		game.Step()
	}
	sprites := func(f *host.Frame) {
		for i := range 3 {
			f.Add(flag(), host.Placement{Pos: geom.V(float64(1+i), 1), Layer: i})
		}
	}
	p := pictureOf(t, game, host.Config{Draw: func(f *host.Frame) {
		sprites(f)
		f.Add(flag(), host.Placement{Pos: geom.V(5, 1), Shader: shader})
		f.ShadeLayer(1, shader)
	}})
	p.want(blue, 18, 18, 50, 18)
	p.want(red, 34, 18, 82, 18)
	p.want(white, 42, 18, 90, 18)

	whole := host.Config{Draw: func(f *host.Frame) {
		sprites(f)
		f.Shade(shader)
		f.Fill(geom.R(100, 0, 110, 10), blue)
	}}
	shader.Uniforms["Blue"] = .5
	p = pictureOf(t, game, whole)
	p.want(color.NRGBA{R: 255, B: 128, A: 255}, 18, 18)
	p.want(color.NRGBA{R: 255, G: 255, B: 128, A: 255}, 0, 0, 319, 159)
	p.want(blue, 105, 5)

	files["fx/a.kage"] = kage("return vec4(0, 1, 0, 1)")["fx/a.kage"]
	assert.NoError(t, shader.Reload())
	files["fx/a.kage"] = kage("return")["fx/a.kage"]
	assert.Mentions(t, shader.Reload(), shader.File())
	pictureOf(t, game, whole).want(green, 18, 18)
}

// newYard has a wall at 8,4 and water at 5,7, and a viewer at 5,4 who has come from 15,4.
func newYard() *engine.Game {
	var viewer ecs.Entity
	game := newGame(systems.Fog, func(w *ecs.World) {
		systems.SetMap(w, nav.NewMap(20, 10, func(c nav.Cell) nav.Terrain {
			return map[nav.Cell]nav.Terrain{{X: 8, Y: 4}: {Name: "wall", Stops: nav.Everything}, {X: 5, Y: 7}: {Name: "water", Stops: nav.Walkers}}[c]
		}))
		viewer = w.Spawn(systems.Position.With(systems.At(geom.V(15.5, 4.5))), systems.Viewer.With(systems.Vision{Team: 1, Range: 2}))
	})
	game.Step()
	systems.Teleport(game.World(), viewer, geom.V(5.5, 4.5))
	game.Step()
	return game
}

func TestWallsShadeALightAndWaterDoesNot(t *testing.T) {
	lit := host.Config{Draw: func(f *host.Frame) {
		host.DrawLights(f, color.NRGBA{B: 50, A: 255}, host.Light{Pos: geom.V(5.5, 4.5), Radius: 200, Color: red})
		f.Fill(geom.R(300, 70, 310, 80), green)
	}}
	p, dark, bright := pictureOf(t, newYard(), lit), color.NRGBA{B: 50, A: 255}, color.NRGBA{R: 253, B: 50, A: 255}
	// The shadow's edge goes from the light through the wall's corner at 8,4, and so through 13,3.
	p.want(bright, 88, 72, 132, 72, 88, 150, 208, 46, 208, 98, 0, 0)
	p.want(dark, 150, 72, 208, 50, 208, 94, 290, 72)
	p.want(green, 305, 75)
	pictureOf(t, newGame(), lit).want(bright, 150, 72)
}

func TestFogIsDrawnThroughEachCamera(t *testing.T) {
	p := pictureOf(t, newYard(), host.Config{Draw: func(f *host.Frame) {
		host.DrawFog(f, 1)
		f.View("", host.NewCamera(host.CameraConfig{Bounds: geom.R(0, 0, 20, 10), Fit: true}), geom.R(0, 120, 80, 160), func(f *host.Frame) {
			f.Screen.Fill(red)
			host.DrawFog(f, 1)
		})
	}})
	p.want(white, 88, 72)
	p.want(color.NRGBA{R: 119, G: 119, B: 119, A: 255}, 248, 72)
	p.want(black, 0, 0, 170, 72, 319, 159, 42, 138, 0, 159)
	p.want(red, 22, 138)
	p.want(color.NRGBA{R: 119, A: 255}, 62, 138)
}

func TestAFadeAndAWipeCoverTheHUD(t *testing.T) {
	game := newHouse()
	game.Step(poke.For(events.Broadcast, geom.V(2, 2)))
	game.Step()
	config := host.Config{Draw: func(f *host.Frame) { f.Fill(geom.R(0, 0, 10, 10), red) }, Now: func() time.Time { return time.Time{} }}
	pictureOf(t, game, config).want(color.NRGBA{R: 128, A: 255}, 5, 5)
	config.Transition = host.Wipe(blue)
	p := pictureOf(t, game, config)
	p.want(blue, 5, 5, 159, 159)
	p.want(white, 160, 0)
}

func TestANinePatchKeepsItsCornersAndABarLooksEmptyOnlyWhenItIs(t *testing.T) {
	p := pictureOf(t, newGame(), host.Config{Start: func(h *host.Host) {
		art := framed(3, blue)
		art.Image.Set(2, 2, green)
		h.Theme().Card.Art = &host.NinePatch{Image: art.Image, Source: art.Source, Center: art.Source.Inset(1), Zoom: 4}
	}, Draw: func(f *host.Frame) {
		f.Card(geom.R(10, 10, 300, 60))
		f.Bar(geom.R(0, 100, 102, 110), .0001, red)
		f.Bar(geom.R(0, 120, 102, 130), .9999, red)
		f.Image(flag(), geom.R(200, 100, 300, 140))
	}})
	p.want(blue, 10, 10, 13, 30, 150, 13, 299, 59, 296, 30, 231, 101, 248, 138)
	p.want(green, 14, 14, 295, 55)
	p.want(white, 9, 30, 300, 30, 228, 120, 252, 120, 271, 120)
	p.want(red, 1, 105, 99, 125)
	assert.Equal(t, p.NRGBAAt(2, 105) == red || p.NRGBAAt(100, 125) == red, false)
}
