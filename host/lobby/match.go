package lobby

import (
	"errors"
	"log"
	"slices"
	"time"

	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/internal/phrases"
	"github.com/tickwork/tickwork/netplay"
)

// A match is a session as the host gets it. Until it is played, and after it has
// ended, it has the host hide the game behind one of the lobby's screens.
type match struct {
	*netplay.Session
	lobby *Lobby
	first way

	screen screen
	code   string // of the last match that has taken the player in
	// asksRematch is set in each frame in which the page for that is on show.
	asksRematch bool
	askers      int // how many wanted one in the last frame
}

type screen int

const (
	inPlay screen = iota
	loading
	waitingRoom
	ended
)

func (m *match) dueScreen() screen {
	switch m.Status() {
	case netplay.Over, netplay.Failed:
		return ended
	case netplay.Waiting:
		return waitingRoom
	case netplay.Playing:
		return inPlay
	case netplay.Connecting:
		return loading
	}
	if m.Session.Progress() == 1 && m.screen != loading { // a moment's break
		return m.screen
	}
	return loading
}

// Progress is below 1 for as long as the host is to hide the game.
func (m *match) Progress() float64 {
	if m.dueScreen() == inPlay {
		return 1
	}
	return 0
}

// Advance is the lobby's part of each frame.
func (m *match) Advance(elapsed time.Duration) (ticks int) {
	l := m.lobby
	if l.match != m { // the host is about to switch
		return 0
	}
	m.SetRematch(m.asksRematch)
	m.asksRematch = false
	ticks = m.Session.Advance(elapsed)
	if status := m.Status(); m.Code() != m.code && m.Code() != "" && (status == netplay.Waiting || status == netplay.Playing) {
		m.code = m.Code()
		l.remember(m.code)
	}
	if due := m.dueScreen(); due != m.screen {
		m.screen = due
		m.show()
	}
	m.announceRematch()
	return ticks
}

func (m *match) show() {
	h := m.lobby.host
	switch m.screen {
	case inPlay:
		h.CloseMenu()
	case loading:
		h.ShowMenu(m.loadingMenu())
	case waitingRoom:
		h.ShowMenu(m.waitingMenu())
	case ended:
		if game := m.Confirmed(); m.Err() == nil {
			log.Printf("lobby: the match is over at tick %d, with the hash %v", game.World().Tick(), game.Hash())
		}
		h.ShowMenu(m.endMenu())
	}
}

func (m *match) announceRematch() {
	others := slices.DeleteFunc(m.Room().Members, func(o netplay.Member) bool { return !o.Rematch || o.Player == m.Player() })
	if len(others) > m.askers {
		m.lobby.host.ShowNotice(m.lobby.say(phrases.WantsRematch, m.lobby.nameOf(others[len(others)-1])))
	}
	m.askers = len(others)
}

// retry goes back to the same match if that may still be there, and else sets out
// as the player did at first.
func (m *match) retry() error {
	by := m.first
	refusal := new(netplay.RelayError)
	gone := errors.As(m.Err(), new(*engine.Crash)) || errors.As(m.Err(), &refusal) && (refusal.Code == "gone" || refusal.Code == "crashed")
	if m.code != "" && !gone {
		by = way{open: netplay.Join, code: m.code, role: by.role, key: by.key}
	}
	return m.lobby.switchTo(by, m.first)
}
