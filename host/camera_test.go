package host_test

import (
	"fmt"
	"image"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
)

// cameraAt returns a camera of 160 by 80 pixels, which is 10 by 5 cells at zoom 1.
func cameraAt(x, y float64) *host.Camera {
	c := host.NewCamera(host.CameraConfig{})
	c.SetViewport(image.Rect(0, 0, 160, 80), 1)
	c.MoveTo(geom.V(x, y))
	return c
}

func wantNear(t *testing.T, what string, got, want geom.Vec, tolerance float64) {
	t.Helper()
	if close := got.Dist(want) <= tolerance; !close {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func wantEqual[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func wantPanic(t *testing.T, remedy string, f func()) {
	t.Helper()
	defer func() {
		if got := fmt.Sprint(recover()); !strings.HasPrefix(got, "host: ") || !strings.Contains(got, remedy) {
			t.Errorf("panic is %q, want one that says %q", got, remedy)
		}
	}()
	f()
}

func TestCameraConvertsBetweenScreenAndWorld(t *testing.T) {
	c := host.NewCamera(host.CameraConfig{CellSize: image.Pt(16, 8), Zoom: 1.5})
	c.SetViewport(image.Rect(100, 20, 580, 260), 2)
	c.MoveTo(geom.V(10, 10))
	wantEqual(t, "cell", c.CellSize(), geom.V(48, 24))
	wantEqual(t, "visible", c.Visible(), geom.R(5, 5, 15, 15))
	wantEqual(t, "screen", c.ToScreen(geom.V(6, 6)), geom.V(148, 44))
	c.Pan(geom.V(48.3, -24))
	wantNear(t, "centre", c.Center(), geom.V(11, 9), .01)
	wantNear(t, "round trip", c.ToWorld(c.ToScreen(geom.V(3.3, 7.7))), geom.V(3.3, 7.7), 1e-9)
}

func TestZoomKeepsThePointUnderTheCursorEvenAtItsLimits(t *testing.T) {
	c, cursor := cameraAt(50, 50), geom.V(20, 70)
	under := c.ToWorld(cursor)
	for _, step := range []struct{ factor, zoom float64 }{{2, 2}, {100, 8}, {2, 8}, {1e-9, .25}, {math.NaN(), .25}} {
		c.ZoomAt(cursor, step.factor)
		wantEqual(t, "zoom", c.Zoom(), step.zoom)
		wantNear(t, "point", c.ToScreen(under), cursor, .75)
	}
}

func TestCameraStaysWithinBoundsOrCentresOnThem(t *testing.T) {
	c := cameraAt(-100, 100)
	c.SetBounds(geom.R(0, 0, 30, 30))
	wantEqual(t, "corner", c.Visible(), geom.R(0, 25, 10, 30))
	c.SetZoom(.25)
	wantEqual(t, "zoomed out", c.Visible(), geom.R(-5, 10, 35, 30))
	c.MoveTo(geom.V(math.NaN(), 0))
	wantEqual(t, "after NaN", c.Center(), geom.V(15, 20))
}

func TestFollowIsEquallyFastAtEveryFrameRate(t *testing.T) {
	for _, frames := range []time.Duration{1, 4, 50} {
		c := cameraAt(0, 0)
		for range frames {
			c.Follow(geom.V(8, 0), 200*time.Millisecond/frames)
		}
		wantNear(t, "centre after two half-lives", c.Center(), geom.V(6, 0), 1e-9)
	}
}

func TestMisuseOfDrawingPanicsWithTheRemedy(t *testing.T) {
	var b host.Batch
	wantPanic(t, "MinZoom at most MaxZoom", func() { host.NewCamera(host.CameraConfig{MinZoom: 2, MaxZoom: 1}) })
	wantPanic(t, "NewCamera", func() { b.Begin(&host.Camera{}) })
	wantPanic(t, "call Begin", func() { b.Add(testSheet().Sprite(0), host.Placement{}) })
	wantPanic(t, "no Image", func() { b.Begin(cameraAt(0, 0)); b.Add(host.Sprite{}, host.Placement{}) })
	wantPanic(t, "no frame 16", func() { testSheet().Sprite(16) })
	wantPanic(t, "FrameSize", func() { host.Sheet{}.Sprite(0) })
	wantPanic(t, "set Frames", func() { host.Animation{}.At(0) })
}

func TestAFittingCameraShowsAllOfItsBoundsInAnyViewport(t *testing.T) {
	c := host.NewCamera(host.CameraConfig{Bounds: geom.R(0, 0, 20, 10), Fit: true})
	for size, want := range map[image.Point]geom.Rect{{640, 320}: geom.R(0, 0, 20, 10), {320, 320}: geom.R(0, -5, 20, 15), {640, 160}: geom.R(-10, 0, 30, 10)} {
		c.SetViewport(image.Rectangle{Max: size}, 2)
		if c.Visible() != want {
			t.Errorf("in %v it sees %v, want %v", size, c.Visible(), want)
		}
	}
}
