package menu

import (
	"time"
	"unicode/utf8"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host/internal/drawing"
)

// A notice is a sentence that shows for a while, over the game or a menu.
type notice struct {
	text  string
	warns bool
	left  time.Duration
}

// Tell shows a notice in place of the last, for as long as it takes to read.
func (s *Stack) Tell(text string) {
	s.notice = notice{text, false, 2500*time.Millisecond + time.Duration(utf8.RuneCountInString(text))*60*time.Millisecond}
}

// Warn is Tell for a failure.
func (s *Stack) Warn(text string) {
	s.Tell(text)
	s.notice.warns = true
}

// DrawNotice draws the notice at the bottom, above what the HUD has placed there.
func (s *Stack) DrawNotice(hud *drawing.HUD) {
	ink := hud.Theme.Card.Text
	if s.notice.warns {
		ink = hud.Theme.Warning
	}
	if s.notice.left > 0 {
		hud.Notice(s.words.Say(s.notice.text), geom.V(.5, 1), ink)
	}
}
