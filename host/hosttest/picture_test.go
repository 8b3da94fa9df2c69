package hosttest_test

import (
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/host/hosttest"
	"github.com/tickwork/tickwork/internal/check/assert"
)

func TestMain(m *testing.M) { hosttest.Main(m) }

// A listener keeps a failure in place of reporting it.
type listener struct {
	testing.TB
	said string
}

func (l *listener) Errorf(format string, args ...any) { l.said = fmt.Sprintf(format, args...) }

func (l *listener) Fatalf(format string, args ...any) {
	l.Errorf(format, args...)
	runtime.Goexit()
}

// bar grows by a pixel in each tick.
var bar = host.Config{Size: image.Pt(80, 40), Draw: func(f *host.Frame) {
	f.Fill(geom.R(0, 0, float64(f.World.Tick()), 10), color.NRGBA{G: 200, A: 255})
}}

func TestAPictureIsKeptAndThenComparedAtItsTick(t *testing.T) {
	if runtime.GOOS == "linux" && os.Getenv("DISPLAY") == "" {
		t.Skip("needs a display")
	}
	folder := filepath.Join(t.TempDir(), "new folder")
	check := func(config host.Config, tick int64, accept string) string {
		t.Setenv("TICKWORK_ACCEPT", accept)
		l, done := &listener{TB: t}, make(chan struct{})
		go func() {
			defer close(done)
			hosttest.CheckPicture(l, filepath.Join(folder, "bar.png"), engine.New(engine.Config{}), config, tick)
		}()
		<-done
		return l.said
	}
	assert.Mentions(t, check(bar, 30, ""), "no such file", "bar.got.png", "TICKWORK_ACCEPT=1")
	assert.Equal(t, check(bar, 30, "1"), "")
	assert.Mentions(t, check(bar, 32, ""), "20 pixels within (30,0)-(32,10)", "bar.diff.png")

	file, err := os.Open(filepath.Join(folder, "bar.diff.png"))
	assert.NoError(t, err)
	marked, err := png.Decode(file)
	assert.NoError(t, err)
	assert.NoError(t, file.Close())
	assert.Equal(t, []color.Color{marked.At(31, 5), marked.At(32, 5)}, []color.Color{color.RGBA{R: 255, A: 255}, color.RGBA{170, 170, 170, 255}})

	assert.Equal(t, check(bar, 30, ""), "")
	left, err := os.ReadDir(folder)
	assert.NoError(t, err)
	assert.Equal(t, len(left), 1)

	wide, paused := bar, bar
	wide.Size.X, paused.Start = 90, func(h *host.Host) { h.Loop().Pause() }
	assert.Mentions(t, check(wide, 30, ""), "(80,40)", "(90,40)")
	assert.Mentions(t, check(paused, 30, ""), "stands at tick 0")
	assert.Mentions(t, check(bar, -1, ""), "past")
}
