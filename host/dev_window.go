//go:build tickwork_dev

package host

import (
	"encoding/json"
	"image"
	"slices"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host/internal/drawing"
	"github.com/tickwork/tickwork/host/internal/ui"
	"github.com/tickwork/tickwork/internal/dev"
)

// A windowPlace is what the window of the next build takes over.
type windowPlace struct {
	Configured                     image.Point // Config.Size, whose edit wins over the author's dragging
	At, Size                       image.Point
	Monitor                        int
	Focused, Maximized, Fullscreen bool

	hidden bool // since open
}

// open puts the coming window where the last one is, if there is one.
func (p *windowPlace) open(last dev.Message, configured image.Point) *ebiten.RunGameOptions {
	defer func() { p.Configured = configured }()
	if json.Unmarshal(last.Data, p) != nil {
		return new(ebiten.RunGameOptions)
	}
	if monitors := ebiten.AppendMonitors(nil); p.Monitor < len(monitors) {
		ebiten.SetMonitor(monitors[p.Monitor])
	}
	if p.Configured == configured && p.Size.X > 0 && p.Size.Y > 0 {
		ebiten.SetWindowSize(p.Size.X, p.Size.Y)
	}
	ebiten.SetWindowPosition(p.At.X, p.At.Y)
	ebiten.SetWindowVisible(false) // or on Linux it would cover the last one before it has a picture
	p.hidden, p.Focused = true, p.Focused && !last.Unfocused
	return &ebiten.RunGameOptions{InitUnfocused: !p.Focused}
}

// show follows open, once there is a picture.
func (p *windowPlace) show() {
	if !p.hidden {
		return
	}
	ebiten.SetWindowVisible(true)
	ebiten.SetWindowPosition(p.At.X, p.At.Y) // now that it has a frame
	if p.Maximized {
		ebiten.MaximizeWindow()
	}
	if p.Fullscreen {
		ebiten.SetFullscreen(true)
	}
}

// measure returns where the window is now, for open.
func (p *windowPlace) measure() []byte {
	p.Focused, p.Maximized, p.Fullscreen = ebiten.IsFocused(), ebiten.IsWindowMaximized(), ebiten.IsFullscreen()
	if !p.Maximized && !p.Fullscreen && !ebiten.IsWindowMinimized() { // or the place that it goes back to stays
		p.At, p.Size = image.Pt(ebiten.WindowPosition()), image.Pt(ebiten.WindowSize())
	}
	p.Monitor = max(slices.Index(ebiten.AppendMonitors(nil), ebiten.Monitor()), 0)
	data, _ := json.Marshal(p) // it has no floats
	return data
}

// A banner lies over the top of the window. It shows a fault until that is mended, or
// else news for a while. It shares nothing with the game's drawing, which may have panicked.
type banner struct {
	fault, news string
	until       time.Time
	hud         drawing.HUD
	theme       Theme
}

func (b *banner) tell(first string, more ...string) {
	b.news = strings.TrimSpace(first + "\n" + strings.Join(more, "\n"))
	b.until = time.Now().Add(3*time.Second + time.Duration(len(b.news))*40*time.Millisecond)
}

func (b *banner) draw(screen *ebiten.Image, scale float64) {
	const margin, maxLines, maxBytes = 10, 10, 1500
	text, ink := b.fault, ui.Alarm
	if text == "" && time.Now().Before(b.until) {
		text, ink = b.news, ui.Accent
	}
	if text == "" {
		return
	}
	if lines := strings.Split(text, "\n"); len(lines) > maxLines || len(text) > maxBytes {
		text = strings.Join(lines[:min(len(lines), maxLines)], "\n")
		text = strings.ToValidUTF8(text[:min(len(text), maxBytes)], "") + "\n… the terminal has the rest"
	}
	text = strings.ReplaceAll(text, "\t", "    ")
	size := geom.V(float64(screen.Bounds().Dx()), float64(screen.Bounds().Dy())).Scale(1 / scale)
	b.hud.Begin(screen.Bounds(), scale, &b.theme)
	b.hud.Reset(geom.Rect{Max: size})
	s, style := drawing.Surface{HUD: &b.hud}, ui.Style{Mono: true, Size: 13, Width: size.X - 2*margin, Ink: ink}
	bottom := s.Measure(text, style).Y + 2*margin
	s.Fill(geom.R(0, 0, size.X, bottom), ui.Back)
	s.Fill(geom.R(0, bottom, size.X, bottom+3), ink)
	s.Text(text, geom.V(margin, margin), style)
	b.hud.Draw(screen)
}
