// Package lobby is the menus by which players meet for a match: hosting with a code,
// joining by code or link, a quick match, the waiting room, a rematch, leaving, and
// what to do after a failure. Keys, a gamepad, the mouse and touch all work them.
//
//   - Play in a window: [New], [Lobby.Run]. In a host of your own: [Lobby.Start], [Lobby.Close].
//   - Let the player in and out: add [Lobby.Items] to the title and the pause menu.
//
// It is apart from package host so that a game which is played alone links no network code.
package lobby

import (
	"cmp"
	"encoding/json"
	"errors"
	"log"
	"strings"

	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/host/internal/page"
	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/phrases"
	"github.com/tickwork/tickwork/netplay"
)

// Config sets up a [Lobby]. NewGame, View and the URLs of Match are required.
type Config struct {
	// NewGame returns a game as a match begins. See [netplay.Join].
	NewGame func() *engine.Game
	// View returns how to show a game, and is called once for each. The session is
	// nil for one that is played alone. The lobby sets [host.Config.Session].
	View func(game *engine.Game, session *netplay.Session) host.Config
	// Match sets each match up. Its URLs are those of relays, with no name. A hosted
	// match has a ready check, and a quick one is for its Players, or else for two.
	Match netplay.Config
	// Join, if set, is entered at the start: a code, or the URLs of a match with commas
	// between. In a browser the default is a code in the page's query, as in ?join=CODE.
	// Only this match is entered with the Role and the Key of Match.
	Join string
	// Store, if set, keeps the player's name and last match from one run to the next.
	Store host.KeyStore
}

// A Lobby takes a host from a game that is played alone into matches, and back.
type Lobby struct {
	config Config
	host   *host.Host
	name   string
	last   lastMatch

	game  *engine.Game     // that is played alone
	alone *engine.Snapshot // of that game, during a match
	match *match           // nil while there is none
}

// lastMatch is what the store keeps.
type lastMatch struct {
	Name string `json:"name"`
	Code string `json:"code,omitempty"` // unless the player has left it
}

const storedName = "lobby"

// New returns a lobby. It panics if config lacks what is required.
func New(config Config) *Lobby {
	if config.NewGame == nil || config.View == nil || len(config.Match.URLs) == 0 {
		panic("lobby: a Config needs NewGame, View, and the URL of a relay in Match.URLs")
	}
	l := &Lobby{config: config}
	if config.Store != nil {
		stored, _ := config.Store.Read(storedName)
		_ = json.Unmarshal(stored, &l.last) // without it the player only has to type again
	}
	l.name = cmp.Or(page.Kept(), config.Match.Name, l.last.Name)
	return l
}

// Run is [host.Run] for game, which is played alone, and for the matches that the
// player enters. After each of those the game goes on from where it stood. If the
// window is closed on a match that has failed, its error is returned.
func (l *Lobby) Run(game *engine.Game) error {
	game, config, err := l.Start(game)
	if err != nil {
		return err
	}
	return errors.Join(host.Run(game, config), l.Close())
}

// Start returns what to give to [host.New], in place of calling [Lobby.Run]. An
// error is about [Config.Join] or [Config.Match].
func (l *Lobby) Start(game *engine.Game) (*engine.Game, host.Config, error) {
	l.game = game
	join := l.config.Join
	if code, ok := netplay.ParseCode(page.Parameter("join")); ok && join == "" {
		join = code
	}
	if join == "" {
		return game, l.view(game, nil), nil
	}
	first := way{open: netplay.Join, code: join, role: l.config.Match.Role, key: l.config.Match.Key}
	if strings.Contains(join, "/") {
		first.code, first.urls = "", strings.Fields(strings.ReplaceAll(join, ",", " "))
	}
	if err := l.enter(first, first); err != nil {
		return nil, host.Config{}, err
	}
	return l.match.Game(), l.view(l.match.Game(), l.match), nil
}

// Close ends the session, if there is one, and returns its error. The player can
// still come back to their seat.
func (l *Lobby) Close() error {
	m := l.match
	if m == nil {
		return nil
	}
	l.match = nil
	return errors.Join(m.Err(), m.Close())
}

func (l *Lobby) view(game *engine.Game, m *match) host.Config {
	var config host.Config
	if m == nil {
		config = l.config.View(game, nil)
		config.Session = nil
	} else {
		config = l.config.View(game, m.Session)
		config.Session = m
	}
	start := config.Start
	config.Start = func(h *host.Host) {
		l.host = h
		if start != nil {
			start(h)
		}
	}
	return config
}

// A way is how a match is entered.
type way struct {
	open       func(func() *engine.Game, netplay.Config) (*netplay.Session, error)
	urls       []string // of a match with a name
	code       string
	typed      bool // the player has given the code
	readyCheck bool
	players    int
	role       netplay.Role
	key        string
}

// enter starts a session in place of any other. first is how the player set out.
func (l *Lobby) enter(by, first way) error {
	config := l.config.Match
	config.Name, config.Code, config.Role, config.Key = l.name, by.code, by.role, by.key
	config.Players, config.ReadyCheck = max(config.Players, by.players), config.ReadyCheck || by.readyCheck
	if by.urls != nil {
		config.URLs = by.urls
	}
	session, err := by.open(l.config.NewGame, config)
	if err != nil {
		return err
	}
	if l.match != nil {
		_ = l.Close() // the host has logged its error
	} else if l.alone = new(engine.Snapshot); l.game.Snapshot(l.alone) != nil {
		l.alone = nil
	}
	l.match = &match{Session: session, lobby: l, first: first}
	return nil
}

// switchTo is enter, for a host that is running.
func (l *Lobby) switchTo(by, first way) error {
	if err := l.enter(by, first); err != nil {
		log.Printf("lobby: %v", err)
		return errors.New(phrases.CannotStart)
	}
	l.host.Switch(l.match.Game(), l.view(l.match.Game(), l.match))
	return nil
}

// leave goes back to the game that was played alone. That is a new one in the same
// state, since a host's observers cannot be taken off the old one.
func (l *Lobby) leave() error {
	_ = l.Close() // the host has logged its error
	l.remember("")
	seated := bus.Of((*core.World)(l.game.World())).Local != nil
	l.game = l.config.NewGame()
	if seated { // which is no part of the state
		netplay.JoinAlone(l.game, l.name)
	}
	if l.alone != nil {
		if err := l.game.Restore(l.alone); err != nil {
			log.Printf("lobby: the game that was played alone cannot go on: %v", err)
		}
	}
	l.host.Switch(l.game, l.view(l.game, nil))
	return nil
}

// remember keeps the code for a reloaded page and a restarted program, or forgets it.
func (l *Lobby) remember(code string) {
	page.SetParameter("join", code)
	page.Keep(l.name)
	if now := (lastMatch{l.name, code}); now != l.last {
		l.last = now
		if data, err := json.Marshal(now); err == nil && l.config.Store != nil {
			_ = l.config.Store.Write(storedName, data) // as in New
		}
	}
}
