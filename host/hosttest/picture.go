// Package hosttest compares what a game draws with kept pictures, in go test.
//
// Drawing needs a display, such as xvfb-run gives on a server. Call [Main] from
// TestMain, and [CheckPicture] for each picture.
package hosttest

import (
	"cmp"
	"fmt"
	"image"
	"os"
	"runtime"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/host"
)

// frames takes functions to call in a frame of the process's one window, once that is open.
var frames chan func()

func hasDisplay() bool {
	return runtime.GOOS == "windows" || runtime.GOOS == "darwin" || os.Getenv("DISPLAY") != ""
}

// Main runs the tests beside a small window, since Ebitengine draws only while one is open
// on the main thread. With no display it just runs them. It does not return.
func Main(m *testing.M) {
	if !hasDisplay() {
		os.Exit(m.Run())
	}
	frames = make(chan func())
	go func() {
		frames <- func() {}
		os.Exit(m.Run())
	}()
	ebiten.SetWindowSize(64, 64)
	ebiten.SetWindowDecorated(false)
	ebiten.SetVsyncEnabled(false)
	ebiten.SetTPS(ebiten.SyncWithFPS)
	err := ebiten.RunGameWithOptions(window{}, &ebiten.RunGameOptions{InitUnfocused: true, SkipTaskbar: true})
	fmt.Fprintln(os.Stderr, "hosttest: the window for drawing has closed, or did not open:", err)
	os.Exit(1)
}

type window struct{}

func (window) Update() error {
	(<-frames)()
	return nil
}

func (window) Draw(*ebiten.Image)         {}
func (window) Layout(_, _ int) (int, int) { return 1, 1 }

// InFrame calls f in a real frame, so that what it draws is rendered, as a benchmark of
// drawing needs. With no display it skips the test.
func InFrame(t testing.TB, f func()) {
	t.Helper()
	if !hasDisplay() {
		t.Skip("hosttest: drawing needs a display; run the tests with xvfb-run")
	}
	if frames == nil {
		t.Fatal("hosttest: add func TestMain(m *testing.M) { hosttest.Main(m) }")
	}
	done := make(chan struct{})
	frames <- func() {
		defer close(done)
		f()
	}
	<-done
}

// CheckPicture plays a game in a host until a tick, draws it at config.Size, and fails the test
// unless that looks like the PNG file. It then writes NAME.got.png and NAME.diff.png beside
// the file. With TICKWORK_ACCEPT=1 it writes the file itself. With no display it skips the test.
//
// Each frame lasts one tick, and there is no input unless config.Devices gives some. If the game
// is at that tick already, as after Step or a load, it is drawn as it stands. Colours may
// differ by a twentieth, as they do between graphics cards.
func CheckPicture(t testing.TB, file string, game *engine.Game, config host.Config, tick int64) {
	t.Helper()
	var got *image.RGBA
	var err error
	if InFrame(t, func() { got, err = draw(game, config, tick) }); err != nil {
		t.Fatalf("hosttest: %s: %v", file, err)
	}
	if err := compare(file, got, os.Getenv("TICKWORK_ACCEPT") == "1"); err != nil {
		t.Errorf("hosttest: %v", err)
	}
}

func draw(game *engine.Game, config host.Config, tick int64) (*image.RGBA, error) {
	w, now := game.World(), time.Unix(1, 0)
	if w.Tick() > tick {
		return nil, fmt.Errorf("the game is at tick %d, which is past %d", w.Tick(), tick)
	}
	config.Now = func() time.Time { return now }
	if config.Devices == nil {
		config.Devices = func() host.Devices { return host.Devices{} }
	}
	size := cmp.Or(config.Size, image.Pt(960, 600))
	h, screen := host.New(game, config), ebiten.NewImage(size.X, size.Y)
	defer screen.Deallocate()
	// The first frames tell the host the screen's size. Drawing all would take long in software.
	for frame, stood := 0, 0; frame < 2 || w.Tick() < tick; frame++ {
		before := w.Tick()
		if frame > 0 && before < tick {
			now = now.Add(time.Second/time.Duration(w.Rate()) + 1)
		}
		if err := h.Update(); err != nil {
			return nil, fmt.Errorf("the game has quit at tick %d: %w", w.Tick(), err)
		}
		if stood++; w.Tick() != before {
			stood = 0
		} else if stood > 10*w.Rate() {
			return nil, fmt.Errorf("the game stands at tick %d, in a menu or a pause, and never gets to %d", before, tick)
		}
		if frame == 0 {
			h.Draw(screen)
		}
	}
	screen.Clear()
	h.Draw(screen)
	picture := image.NewRGBA(screen.Bounds())
	screen.ReadPixels(picture.Pix)
	for i := 3; i < len(picture.Pix); i += 4 {
		picture.Pix[i] = 255 // a window is black behind the game
	}
	return picture, nil
}
