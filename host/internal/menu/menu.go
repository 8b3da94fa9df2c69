// Package menu works and draws the host's menus and notices. Package host has
// [Menu] and [MenuItem] under the same names.
package menu

import (
	"cmp"
	"slices"
	"time"

	"github.com/tickwork/tickwork/host/internal/controls"
	"github.com/tickwork/tickwork/host/internal/ui"
	"github.com/tickwork/tickwork/internal/phrases"
)

// A Menu is a list of choices over the game, such as a title or a pause screen.
// Keys, a gamepad, the mouse and touch all work it. While it is open the game
// waits, and sees no input. Its words are translated as they are drawn.
type Menu struct {
	// Text goes under the title. Both wrap, and tabs make a table.
	Title, Text string
	Items       []MenuItem
	// Back labels an item that leaves the menu, as Escape does. Without it the
	// player must choose, except in a submenu, where it is "Back" by default.
	Back string
	// Running lets the game go on behind the menu.
	Running bool
	// Update, if set, is called in each frame in which the menu is on show, and may
	// change it: to name a key that the player can rebind, say.
	Update func(m *Menu)

	bar    float64 // how full, if hasBar
	hasBar bool
	typed  func(r rune)
	note   string
}

// WithNote returns a menu that has a line of the engine's under its text.
func WithNote(m Menu, note string) Menu {
	m.note = note
	return m
}

// WithBar returns a menu that shows progress, from 0 to 1, under its text.
func WithBar(m Menu, progress float64) Menu {
	m.bar, m.hasBar = progress, true
	return m
}

// Backspace is what that key types.
const Backspace = '\b'

// WithTyping returns a menu that gives typed the keyboard's characters. A key that
// types one does nothing else there.
func WithTyping(m Menu, typed func(r rune)) Menu {
	m.typed = typed
	return m
}

// A page is a menu that is open.
type page struct {
	Menu
	backLast bool       // as in a submenu, where "Resume" and "Cancel" come first
	rows     []MenuItem // the Items, with those that the engine adds
	selected int
	clicked  bool // the selected row, in this frame

	scroll   float64 // how far it has moved up, in points
	followed int     // the row that was last scrolled to
}

// A Stack is the open menus, of which the last is on show, and the notice over them.
type Stack struct {
	in     *controls.Reader
	words  *ui.Words
	pages  []*page
	notice notice
}

// NewStack returns one with no menu open.
func NewStack(in *controls.Reader, words *ui.Words) *Stack { return &Stack{in: in, words: words} }

// IsOpen reports whether a menu is open.
func (s *Stack) IsOpen() bool { return len(s.pages) > 0 }

// Pauses reports whether a menu is open for which the game waits.
func (s *Stack) Pauses() bool { return s.IsOpen() && !s.pages[0].Running }

// Show opens a menu in place of any other.
func (s *Stack) Show(m Menu) {
	s.Close()
	s.push(m, false)
}

// Close closes all menus.
func (s *Stack) Close() {
	if s.IsOpen() {
		s.pages = nil
		s.in.Interrupt()
	}
}

func (s *Stack) top() *page { return s.pages[len(s.pages)-1] }

func (s *Stack) push(m Menu, backLast bool) {
	m.Items = slices.Clone(m.Items)
	p := &page{Menu: m, backLast: backLast, followed: -1}
	p.listRows()
	s.pages = append(s.pages, p)
	s.in.NoteNewMenu()
}

func (s *Stack) pop() {
	s.pages = s.pages[:len(s.pages)-1]
	s.in.NoteNewMenu()
}

// listRows brings the page up to date.
func (p *page) listRows() {
	if p.Update != nil {
		p.Update(&p.Menu)
	}
	p.rows = slices.DeleteFunc(append(p.rows[:0], p.Items...), MenuItem.isZero)
	if len(p.controls()) > 0 {
		p.rows = append(p.rows, MenuItem{label: phrases.ResetKeys, question: phrases.ResetKeysAsk, inPlace: func(s *Stack) { s.in.ResetKeys() }})
	}
	if p.backLast {
		p.rows = append(p.rows, MenuItem{label: cmp.Or(p.Back, phrases.GoBack), inPlace: (*Stack).pop})
	} else if p.Back != "" {
		p.rows = slices.Insert(p.rows, 0, MenuItem{label: p.Back, inPlace: (*Stack).pop})
	}
	p.selected = max(min(p.selected, len(p.rows)-1), 0)
}

// controls returns those that the page can rebind.
func (p *page) controls() (list []controls.Control) {
	for _, item := range p.Items {
		if item.control != "" {
			list = append(list, item.control)
		}
	}
	return list
}

// Update lets the open menu take the frame's input.
func (s *Stack) Update(elapsed time.Duration) {
	s.notice.left -= min(elapsed, time.Second/4) // a stall must not swallow it
	if !s.IsOpen() {
		return
	}
	p, in := s.top(), s.in
	if typed := in.Typed(); p.typed != nil && len(typed) > 0 {
		for _, r := range typed {
			p.typed(r)
		}
		in.TakeAll()
	}
	canLeave := p.backLast || p.Back != ""
	back, confirm := in.MenuPressed(controls.MenuBack), in.MenuPressed(controls.MenuConfirm) || p.clicked
	// Start, which opens the pause menu, also starts the game from a title.
	if in.MenuPressed(controls.ToggleMenu) {
		back, confirm = canLeave, !canLeave
	}
	if !p.clicked {
		p.moveSelection(in)
	}
	p.clicked = false
	p.scroll -= in.Pointer().Scroll.Y + in.Pointer().Wheel*rowPitch
	if back || confirm {
		in.TakeAll()
	} else {
		in.Mute()
	}
	switch {
	case back && canLeave:
		s.pop()
	case confirm && len(p.rows) > 0:
		s.choose(p.rows[p.selected])
	}
	if s.IsOpen() {
		s.top().listRows()
	}
}

func (s *Stack) choose(item MenuItem) {
	s.notice = notice{}
	var err error
	switch {
	case item.question != "":
		s.ask(item)
	case item.inPlace != nil:
		item.inPlace(s)
	case item.open != nil:
		var m Menu
		if m, err = item.open(); err == nil {
			s.push(m, true)
		}
	case item.choice != nil:
		item.choice.cycle()
	case item.typed != nil:
		s.in.Ask(s.words.Say(item.label), item.typed)
	case item.control != "":
		s.in.RebindAmong(item.control, s.top().controls())
	default:
		open := s.pages
		s.Close()
		if item.choose != nil {
			err = item.choose()
		}
		if err != nil {
			s.pages = open
		}
	}
	if err != nil {
		s.Warn(err.Error())
	}
}

// ask opens an item's question, with Cancel selected.
func (s *Stack) ask(item MenuItem) {
	question, answer := item.question, cmp.Or(item.answer, item.label)
	item.question = ""
	yes := MenuItem{label: answer, inPlace: func(s *Stack) {
		s.pop()
		s.choose(item)
	}}
	s.push(Menu{Title: answer, Text: question, Back: phrases.Cancel, Items: []MenuItem{yes}}, false)
}
