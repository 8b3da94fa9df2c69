//go:build window

package host_test

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
)

// testLoop is a game that runs beside the tests and lends them its frames.
type testLoop struct {
	idle chan struct{} // sent on between frames
	work chan func()
	done chan int
	code int
}

var windowLoop = testLoop{idle: make(chan struct{}), work: make(chan func()), done: make(chan int)}

func (l *testLoop) Update() error {
	l.idle <- struct{}{}
	select {
	case f := <-l.work:
		f()
		return nil
	case l.code = <-l.done:
		return ebiten.Termination
	}
}
func (*testLoop) Draw(*ebiten.Image)         {}
func (*testLoop) Layout(_, _ int) (int, int) { return 320, 240 }

// inFrame runs f in a frame of its own and waits for that frame to end.
func inFrame(f func()) {
	windowLoop.work <- f
	<-windowLoop.idle
}

func TestMain(m *testing.M) {
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetVsyncEnabled(false)
	go func() {
		<-windowLoop.idle
		windowLoop.done <- m.Run()
	}()
	if err := ebiten.RunGame(&windowLoop); err != nil {
		fmt.Fprintln(os.Stderr, "the window tests need a display, as from xvfb-run:", err)
		os.Exit(1)
	}
	os.Exit(windowLoop.code)
}

func TestPannedTilesNeitherBleedNorShimmer(t *testing.T) {
	_, m := tilemapOf(t, "", tileLayer("", slices.Repeat([]uint32{1, 0x80000001, 0xe0000001, 1}, 100)...))
	screen := ebiten.NewImage(160, 80)
	// shot returns the pixels of a fixed piece of the world.
	shot := func(zoom float64, pan geom.Vec) []byte {
		camera := cameraAt(10, 10)
		camera.SetZoom(zoom)
		before := camera.ToScreen(geom.Vec{})
		camera.Pan(pan)
		moved := camera.ToScreen(geom.Vec{}).Sub(before)
		pixels := make([]byte, 4*120*50)
		inFrame(func() {
			screen.Clear()
			m.Draw(screen, camera, 0)
			screen.SubImage(image.Rect(20, 15, 140, 65).Add(image.Pt(int(moved.X), int(moved.Y)))).(*ebiten.Image).ReadPixels(pixels)
		})
		return pixels
	}
	for _, zoom := range []float64{.5, .75, 1, 1.1, 1.25, 1.5, 1.73, 2.5, 3.3, 8} {
		still := shot(zoom, geom.Vec{})
		for p := still; len(p) > 0; p = p[4:] {
			if p[0] != 0 || p[2] != 255 {
				t.Fatalf("zoom %g: the pixel %v is not from the tile", zoom, p[:4])
			}
		}
		for _, pan := range []geom.Vec{{X: .3, Y: .4}, {X: .5, Y: -.5}, {X: 7.7, Y: 3.2}, {X: -13.1, Y: -9.9}} {
			if !bytes.Equal(still, shot(zoom, pan)) {
				t.Errorf("zoom %g: panning by %v changed the picture", zoom, pan)
			}
		}
	}
}

// BenchmarkDraw times the CPU's side of a frame of sprites on one sheet, sorted
// by y. The GPU's work is done while the timer is stopped. "drawimage" is given
// ready sub-images, and its sort starts from the last frame's order. Run it with
//
//	xvfb-run go test -tags window -bench Draw -benchtime 50x ./host
func BenchmarkDraw(b *testing.B) {
	b.Run("impl=tickwork", func(b *testing.B) { benchmarkBatch(b, 0, false) })
	b.Run("impl=drawimage", func(b *testing.B) { benchmarkDrawImage(b, false) })
}

// BenchmarkDrawRotated is BenchmarkDraw with each sprite at an angle of its own.
func BenchmarkDrawRotated(b *testing.B) {
	b.Run("impl=tickwork", func(b *testing.B) { benchmarkBatch(b, 0, true) })
	b.Run("impl=drawimage", func(b *testing.B) { benchmarkDrawImage(b, true) })
}

// BenchmarkDrawWithAsManyOffScreen is BenchmarkDraw with 10,000 more sprites that the camera does not see.
func BenchmarkDrawWithAsManyOffScreen(b *testing.B) {
	b.Run("impl=tickwork", func(b *testing.B) { benchmarkBatch(b, 10_000, false) })
}

func benchmarkDrawImage(b *testing.B, rotated bool) {
	screen, camera, units := crowd(0, rotated)
	frames := make([]*ebiten.Image, len(units))
	order := make([]int, len(units))
	for i, u := range units {
		frames[i], order[i] = u.sprite.Image.SubImage(u.sprite.Source).(*ebiten.Image), i
	}
	var options ebiten.DrawImageOptions
	timeFrames(b, screen, func() {
		slices.SortFunc(order, func(i, j int) int { return cmp.Compare(units[i].pos.Y, units[j].pos.Y) })
		origin, cell := camera.ToScreen(geom.Vec{}), camera.CellSize()
		for _, i := range order {
			options.GeoM.Reset()
			if rotated {
				options.GeoM.Rotate(units[i].angle)
			}
			options.GeoM.Translate(origin.X+units[i].pos.X*cell.X, origin.Y+units[i].pos.Y*cell.Y)
			screen.DrawImage(frames[i], &options)
		}
	})
}

func benchmarkBatch(b *testing.B, offScreen int, rotated bool) {
	screen, camera, units := crowd(offScreen, rotated)
	var batch host.Batch
	timeFrames(b, screen, func() {
		batch.Begin(camera)
		for i := range units {
			batch.Add(units[i].sprite, host.Placement{Pos: units[i].pos, Angle: units[i].angle})
		}
		batch.Draw(screen)
	})
	if batch.Len() != 10_000 {
		b.Fatalf("%d sprites were visible", batch.Len())
	}
}

type crowdUnit struct {
	sprite host.Sprite
	pos    geom.Vec
	angle  float64
}

func crowd(offScreen int, rotated bool) (*ebiten.Image, *host.Camera, []crowdUnit) {
	screen, camera, sheet := ebiten.NewImage(1280, 720), cameraAt(40, 22.5), testSheet()
	camera.SetViewport(screen.Bounds(), 1)
	rng := rand.New(rand.NewPCG(1, 2))
	units := make([]crowdUnit, 10_000+offScreen)
	for i := range units {
		units[i] = crowdUnit{sprite: sheet.Sprite(i % 16), pos: geom.V(.1+79*rng.Float64()+float64(i/10_000*100), .1+44*rng.Float64())}
		if rotated {
			units[i].angle = 2 * math.Pi * rng.Float64()
		}
	}
	return screen, camera, units
}

// timeFrames draws in real frames, because Ebitengine reuses its buffers only when one ends.
func timeFrames(b *testing.B, screen *ebiten.Image, frame func()) {
	b.ReportAllocs()
	b.StopTimer()
	for i := -8; i < b.N; i++ { // the first frames grow the buffers
		inFrame(func() {
			if i >= 0 {
				b.StartTimer()
			}
			frame()
			b.StopTimer()
			screen.At(0, 0) // waits for the GPU, so that its work does not overlap the next frame's
		})
	}
}

// BenchmarkDrawOutlined is BenchmarkDraw with an outline on every fifth sprite, as when an army is selected.
func BenchmarkDrawOutlined(b *testing.B) {
	screen, camera, units := crowd(0, false)
	var batch host.Batch
	timeFrames(b, screen, func() {
		batch.Begin(camera)
		for i := range units {
			at := host.Placement{Pos: units[i].pos}
			if i%5 == 0 {
				at.Outline = white
			}
			batch.Add(units[i].sprite, at)
		}
		batch.Draw(screen)
	})
}
