package host_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/sprite"
	"github.com/tickwork/tickwork/systems"
)

// Users keep these in maps and compare them.
var _ map[struct {
	host.Placement
	host.Sprite
	host.Sheet
	host.TextStyle
	host.Camera
	host.CameraConfig
}]bool

// placed returns what is drawn of a sprite of 1 by 2 cells, whose origin is at 4,32 of its 16 by 32 pixels.
func placed(all ...host.Placement) *quadLog {
	s := testSheet().Sprite(1)
	s.Size, s.Origin = geom.V(1, 2), geom.V(.25, 2)
	var b host.Batch
	b.Begin(cameraAt(5, 2.5))
	for _, at := range all {
		b.Add(s, at)
	}
	return drawn(&b)
}

func TestSpriteIsFlippedScaledAndTurnedAboutItsOrigin(t *testing.T) {
	at := geom.V(4, 3)
	for want, placement := range map[string]host.Placement{
		"[56,32 88,48: 16,0 32,0]":  {Pos: at, Scale: host.Scale(2, .5)},
		"[52,16 68,48: 32,0 16,0]":  {Pos: at, Scale: host.Scale(-1, 1)},
		"[96,44 64,60: 16,0 32,0]":  {Pos: at, Angle: math.Pi / 2},
		"[128,24 64,56: 32,0 16,0]": {Pos: at, Angle: math.Pi / 2, FlipX: true, Scale: host.Scale(2, 2)},
		"[16,44 -16,60: 16,0 32,0]": {Pos: geom.V(-1, 3), Angle: math.Pi / 2}, // only turned does it reach the view
	} {
		wantEqual(t, fmt.Sprintf("%+v", placement), placed(placement).String(), want)
	}
}

func TestWhatIsShrunkFadedOrTurnedOutOfSightIsNotDrawn(t *testing.T) {
	at := geom.V(4, 3)
	log := placed(host.Placement{Pos: at, Scale: host.Scale(0, 0)}, host.Placement{Pos: at, Fade: 1}, host.Placement{Pos: at, Angle: math.NaN()},
		host.Placement{Pos: at, Scale: host.Scale(math.NaN(), 1)}, host.Placement{Pos: geom.V(-.1, 3), Angle: -math.Pi / 2})
	wantEqual(t, "quads", log.String(), "")
	v := placed(host.Placement{Pos: at, Fade: .75}).quads[0][0]
	wantEqual(t, "faded colour", [2]float32{v.ColorR, v.ColorA}, [2]float32{.25, .25})
}

func TestBlendKeepsTheOrderAndAddingLightCostsNoCall(t *testing.T) {
	for blend, calls := range map[ebiten.Blend]int{ebiten.BlendLighter: 1, ebiten.BlendDestinationOut: 3} {
		log := placed(host.Placement{Pos: geom.V(3, 3)}, host.Placement{Pos: geom.V(1, 1)}, host.Placement{Pos: geom.V(2, 2), Blend: blend})
		wantEqual(t, "calls", log.calls, calls)
		wantEqual(t, "the middle one's place", log.quads[1][0].DstX, 28)
	}
}

func TestStretchedOrTurnedSpriteReadsOnlyItsOwnTexels(t *testing.T) {
	for _, at := range []host.Placement{{Scale: host.Scale(24, 1)}, {Angle: 1}} {
		var b host.Batch
		b.Begin(cameraAt(0, 0))
		b.Add(host.Sprite{Image: testSheet().Image, Source: image.Rect(3, 3, 4, 4)}, at)
		for _, v := range drawn(&b).quads[0] {
			if v.SrcX <= 3 || v.SrcX >= 4 || v.SrcY <= 3 || v.SrcY >= 4 {
				t.Errorf("%+v reads at %g,%g", at, v.SrcX, v.SrcY)
			}
		}
	}
}

func TestAnimationGivesEachFrameItsOwnTime(t *testing.T) {
	a := host.Animation{Frames: testSheet().Sprites(0, 1, 2), Times: []time.Duration{10, 0, 30}}
	for elapsed, want := range map[time.Duration][2]int{-1: {0, 0}, 9: {0, 0}, 10: {2, 2}, 39: {2, 2}, 40: {2, 0}, 4010: {2, 2}} {
		for i, loop := range []bool{false, true} {
			a.Loop = loop
			wantEqual(t, fmt.Sprint("frame at ", elapsed, loop), a.At(elapsed), a.Frames[want[i]])
		}
	}
	a.Times = a.Times[:2]
	wantPanic(t, "each frame one time", func() { a.At(0) })
}

func heroSheet(t *testing.T, slices string) *sprite.Sheet {
	var picture bytes.Buffer
	assert.NoError(t, png.Encode(&picture, image.NewNRGBA(image.Rect(0, 0, 64, 16))))
	frame := func(x, w, left, ms int) string {
		return fmt.Sprintf(`{"frame":{"x":%d,"y":0,"w":%d,"h":16},"spriteSourceSize":{"x":%d,"y":0,"w":%[2]d,"h":16},"sourceSize":{"w":16,"h":16},"duration":%[4]d}`, x, w, left, ms)
	}
	sheet, err := sprite.Load(fstest.MapFS{"hero.png": {Data: picture.Bytes()}, "hero.json": {Data: fmt.Appendf(nil,
		`{"frames":[%s,%s,%s],"meta":{"image":"hero.png","size":{"w":64,"h":16},"slices":[%s],
		"frameTags":[{"name":"idle","from":0,"to":0},{"name":"run","from":1,"to":2}]}}`,
		frame(0, 16, 0, 100), frame(16, 8, 4, 40), frame(24, 0, 0, 100), slices)}}, "hero.json")
	assert.NoError(t, err)
	return sheet
}

func TestArtDrawsTheClipThatAnEntityPlaysWithItsTrimming(t *testing.T) {
	sheet := heroSheet(t, "")
	art, err := host.NewArt(host.ArtConfig{Anchor: geom.V(.5, 1)}, sheet)
	assert.NoError(t, err)
	game := newGame(sheet.DefineClips)
	e, shown := game.World().Spawn(), ""
	r := newRig(t, game, host.Config{Draw: func(f *host.Frame) {
		f.Add(art.Playing(f, e, "hero/idle"), host.Placement{})
		shown = drawn(&f.Batch).String()
	}})
	wantEqual(t, "idle", shown, "[392,284 408,300: 0,0 16,0]")
	systems.PlayClip(r.World(), e, "hero/run")
	r.ticks(1)
	wantEqual(t, "trimmed", shown, "[396,284 404,300: 16,0 24,0]")
	r.ticks(1)
	wantEqual(t, "blank", shown, "")

	wantPanic(t, `"hero/run"`, func() { art.Animation("hero/fly") })
	if _, err := host.NewArt(host.ArtConfig{}, sheet, sheet); err == nil {
		t.Error("two sheets with one name were taken")
	}
}

func TestSliceNamedOriginOverridesTheAnchor(t *testing.T) {
	for pivot, want := range map[string]geom.Vec{`,"pivot":{"x":0,"y":2}`: geom.V(.5, .75), "": geom.V(.75, .75)} {
		sheet := heroSheet(t, `{"name":"origin","keys":[{"frame":0,"bounds":{"x":4,"y":4,"w":4,"h":4}`+pivot+`}]}`)
		art, err := host.NewArt(host.ArtConfig{CellSize: image.Pt(8, 8)}, sheet)
		assert.NoError(t, err)
		wantEqual(t, "origin", art.Animation("hero/idle").At(0).Origin, want)
	}
}

func TestShakeShowsAtTheEdgeOfTheBoundsAndDiesAway(t *testing.T) {
	for _, bounds := range []geom.Rect{{}, geom.R(0, 0, 30, 30), geom.R(0, 0, 10, 5)} {
		c := cameraAt(0, 0)
		c.SetBounds(bounds)
		rest, center, views := c.Visible(), c.Center(), map[geom.Rect]bool{}
		c.Shake(.5, time.Second/2)
		c.Shake(.01, time.Hour) // weaker, so it is ignored
		for range 31 {
			c.Advance(time.Second / 60)
			view := c.Visible()
			views[view] = true
			if view.Min.Dist(rest.Min) > .75 || c.Center() != center || bounds.Max.X == 30 && min(view.Min.X, view.Min.Y) < 0 {
				t.Fatalf("within %v the view went to %v", bounds, view)
			}
		}
		if len(views) < 10 || c.Visible() != rest {
			t.Errorf("within %v there were %d views, the last %v", bounds, len(views), c.Visible())
		}
	}
}

func TestCameraRestsWhileItsTargetIsInTheDeadZone(t *testing.T) {
	c := host.NewCamera(host.CameraConfig{DeadZone: geom.V(4, 2)})
	c.SetViewport(image.Rect(0, 0, 160, 80), 1)
	rest := c.Visible()
	for x := -2.; x < 2; x += .037 {
		c.Follow(geom.V(x, x/2), time.Second/60)
		wantEqual(t, "view", c.Visible(), rest)
	}
	c.Follow(geom.V(5, -.5), time.Minute)
	wantNear(t, "centre", c.Center(), geom.V(3, 0), 1e-9)
}

func TestPixelPerfectKeepsAllOnTheArtsPixelsAndWithinBounds(t *testing.T) {
	c := host.NewCamera(host.CameraConfig{PixelPerfect: true, FitSize: geom.V(10, 5), Bounds: geom.R(0, 0, 20, 20)})
	c.SetViewport(image.Rect(0, 0, 601, 400), 1.25)
	wantEqual(t, "cell", c.CellSize(), geom.V(48, 48))
	var b host.Batch
	for x := -5.; x < 25; x += .113 {
		c.Follow(geom.V(x, x), time.Second/10)
		b.Begin(c)
		b.Add(testSheet().Sprite(0), host.Placement{Pos: c.Center().Add(geom.V(.01, .02))})
		corner, view := drawn(&b).quads[0][0], c.Visible()
		if int(corner.DstX)%3 != 0 || int(corner.DstY)%3 != 0 || min(view.Min.X, view.Min.Y) < 0 || max(view.Max.X, view.Max.Y) > 20 {
			t.Fatalf("a sprite is at %g,%g in the view %v", corner.DstX, corner.DstY, view)
		}
	}
}

func particleQuads(p *host.Particles) *quadLog {
	var b host.Batch
	b.Begin(cameraAt(0, 0))
	p.AddTo(&b)
	return drawn(&b)
}

func TestParticlesFlyAsToldAtAnyFrameRateAndEnd(t *testing.T) {
	burst := host.Burst{Count: 30, Speed: 8, Angle: math.Pi, Spread: .2, Gravity: geom.V(0, 50), Color: color.NRGBA{R: 255, A: 255}}
	var slow, fast host.Particles
	slow.Emit(burst, geom.Vec{})
	fast.Emit(burst, geom.Vec{})
	slow.Advance(200 * time.Millisecond)
	for range 200 {
		fast.Advance(time.Millisecond)
	}
	log := particleQuads(&slow)
	wantEqual(t, "at a higher rate", particleQuads(&fast).String(), log.String())
	wantEqual(t, "count", len(log.quads), 30)
	for _, q := range log.quads { // 0.4 to 1.6 cells to the left, and one down
		if x, y := q[0].DstX-79, q[0].DstY-39; x < -26 || x > -6 || y < 13 || y > 19 || q[0].ColorG != 0 {
			t.Errorf("a particle has moved by %g,%g pixels, with green %g", x, y, q[0].ColorG)
		}
	}
	slow.Advance(300 * time.Millisecond)
	wantEqual(t, "after their life", len(particleQuads(&slow).quads), 0)
}

func TestStreamEmitsItsCountEachSecondAndParticlesAreBounded(t *testing.T) {
	var p host.Particles
	for range 1000 {
		p.Advance(time.Millisecond)
		p.Stream(host.Burst{Count: 300, Life: time.Hour}, geom.Vec{})
	}
	if n := len(particleQuads(&p).quads); n < 250 || n > 350 {
		t.Errorf("a second's stream has %d", n)
	}
	p.Emit(host.Burst{Count: math.MaxInt32}, geom.V(1000, 0))
	wantEqual(t, "the oldest", len(particleQuads(&p).quads), 0)
}

func TestHostsParticlesPauseWithTheGameGoWithARestoreAndLeaveItsHash(t *testing.T) {
	r, bare := newRig(t, newGame(), host.Config{}), newGame()
	var start engine.Snapshot
	assert.NoError(t, r.game.Snapshot(&start))
	r.Particles().Emit(host.Burst{Speed: 5}, geom.Vec{})
	first := particleQuads(r.Particles()).String()
	r.ticks(1)
	bare.Step()
	r.Loop().Pause()
	r.ticks(1)
	paused := particleQuads(r.Particles()).String()
	r.ticks(50)
	if now := particleQuads(r.Particles()).String(); now != paused || now == first || now == "" || r.game.Hash() != bare.Hash() {
		t.Errorf("the particles were %s, %s and %s", first, paused, now)
	}
	assert.NoError(t, r.game.Restore(&start))
	wantEqual(t, "after a restore", particleQuads(r.Particles()).String(), "")
}

func TestEmitOnStartsWhereADespawnedTargetWas(t *testing.T) {
	r := newRig(t, newGame(systems.Space), host.Config{Start: func(h *host.Host) { host.EmitOn(h, poke, host.Burst{}) }})
	w := r.World()
	poke.On(w, events.Default, func(w *ecs.World, e *events.Event[geom.Vec]) { w.Despawn(e.Target) })
	r.Submit(poke.For(events.Broadcast, geom.Vec{}))
	r.ticks(1)
	wantEqual(t, "for an event with no place", particleQuads(r.Particles()).String(), "")
	r.Submit(poke.For(w.Spawn(systems.Position.With(systems.At(geom.V(2, 1)))), geom.Vec{}))
	r.ticks(1)
	var want host.Particles
	want.Emit(host.Burst{}, geom.V(2, 1))
	want.Advance(oneTick)
	wantEqual(t, "for a despawned target", particleQuads(r.Particles()).String(), particleQuads(&want).String())
}

func TestArtFacesEachWayAndFlipsOnlyWithNoLeft(t *testing.T) {
	var picture bytes.Buffer
	assert.NoError(t, png.Encode(&picture, image.NewNRGBA(image.Rect(0, 0, 5, 1))))
	var frames, tags []string
	for i, name := range []string{"walk/down", "walk/up", "walk/right", "aim/right", "aim/left"} {
		frames = append(frames, fmt.Sprintf(`{"frame":{"x":%d,"y":0,"w":1,"h":1},"duration":100}`, i))
		tags = append(tags, fmt.Sprintf(`{"name":%q,"from":%d,"to":%[2]d}`, name, i))
	}
	sheet, err := sprite.Load(fstest.MapFS{"a.png": {Data: picture.Bytes()}, "a.json": {Data: fmt.Appendf(nil,
		`{"frames":[%s],"meta":{"image":"a.png","frameTags":[%s]}}`, strings.Join(frames, ","), strings.Join(tags, ","))}}, "a.json")
	assert.NoError(t, err)
	art, err := host.NewArt(host.ArtConfig{}, sheet)
	assert.NoError(t, err)
	for _, c := range []struct {
		clip, want string
		way        geom.Vec
	}{
		{"a/walk", "0 false", geom.Vec{}}, {"a/walk", "1 false", geom.V(-.3, -1)}, {"a/walk", "2 false", geom.V(1, 1)},
		{"a/walk", "2 true", geom.V(-1, -1)}, {"a/aim", "4 false", geom.V(-1, 0)},
	} {
		animation, flip := art.Facing(c.clip, c.way)
		wantEqual(t, fmt.Sprint(c.clip, c.way), fmt.Sprint(animation.At(0).Source.Min.X, flip), c.want)
	}
	wantPanic(t, `no clip "a/aim/up"`, func() { art.Facing("a/aim", geom.V(0, -1)) })
}

func TestParticlesEndWithTheirLevelAndTheNextMayStartItsOwn(t *testing.T) {
	for level, want := range map[string]int{"bare": 0, "sparkling": 3} {
		r := newRig(t, newGame(func(w *ecs.World) {
			scene.DefineLevel(w, "bare", func(*ecs.World) {})
			scene.DefineLevel(w, "sparkling", func(w *ecs.World) {
				events.Send(w, poke.To(w.Spawn(systems.Position.With(systems.At(geom.V(2, 1)))), geom.Vec{}))
			})
			scene.Begin(w, func(w *ecs.World) { scene.ChangeLevel(w, "bare") })
		}), host.Config{Start: func(h *host.Host) { host.EmitOn(h, poke, host.Burst{Count: 3}) }})
		r.ticks(1)
		r.Particles().Emit(host.Burst{}, geom.Vec{})
		scene.ChangeLevel(r.World(), level)
		r.ticks(1)
		wantEqual(t, level, len(particleQuads(r.Particles()).quads), want)
	}
}
