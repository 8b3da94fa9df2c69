package menu

import (
	"image/color"
	"time"
	"unicode/utf8"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host/internal/ui"
)

// A notice is a sentence that shows for a while, over the game or a menu.
type notice struct {
	text string
	ink  color.NRGBA
	left time.Duration
}

// Tell shows a notice in place of the last, for as long as it takes to read.
func (s *Stack) Tell(text string) {
	s.notice = notice{text, ui.Plain, 2500*time.Millisecond + time.Duration(utf8.RuneCountInString(text))*60*time.Millisecond}
}

// Warn is Tell for a failure.
func (s *Stack) Warn(text string) {
	s.Tell(text)
	s.notice.ink = ui.Alarm
}

// DrawNotice draws the notice at the bottom of a screen, where it moves no button.
func (s *Stack) DrawNotice(surface ui.Surface, screen geom.Vec) {
	if n := s.notice; n.left > 0 {
		style := ui.Style{Size: 18, Ink: n.ink, Back: ui.Back, Anchor: geom.V(.5, 1)}
		surface.Text(ui.Wrap(surface, n.text, style, screen.X-2*gap), geom.V(screen.X/2, screen.Y-gap), style)
	}
}
