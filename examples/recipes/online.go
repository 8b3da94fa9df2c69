package recipes

import (
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/netplay"
)

// A Launcher goes from a start menu into a game, alone or online, and back.
type Launcher struct {
	NewGame func() *engine.Game
	View    host.Config    // with the game's Update and Draw
	Match   netplay.Config // with its URL, and the player's name

	session *netplay.Session
}

// Start returns the game and the configuration to give to host.Run.
func (l *Launcher) Start() (*engine.Game, host.Config) {
	config := l.View
	config.Start = func(h *host.Host) {
		h.ShowMenu(host.Menu{Title: "My game", Items: []host.MenuItem{
			host.Item("Play alone", func() error { return l.playAlone(h) }),
			host.Item("Play online", func() error { return l.playOnline(h) }),
			host.TextItem("Name", &l.Match.Name),
		}})
	}
	return l.NewGame(), config
}

func (l *Launcher) playAlone(h *host.Host) error {
	game := l.NewGame()
	netplay.JoinAlone(game, l.Match.Name)
	h.Switch(game, l.inPlay())
	return nil
}

func (l *Launcher) playOnline(h *host.Host) (err error) {
	l.session, err = netplay.Join(l.NewGame, l.Match)
	if err == nil {
		config := l.inPlay()
		config.Session = l.session
		h.Switch(l.session.Game(), config)
	}
	return err
}

func (l *Launcher) inPlay() host.Config {
	config := l.View
	config.PauseMenu = func(h *host.Host) host.Menu {
		return host.Menu{Back: "Resume", Items: []host.MenuItem{host.Item("Leave", func() error {
			h.Switch(l.Start())
			return l.Close()
		}).Ask("Leave this game?")}}
	}
	return config
}

// Close leaves the match, if there is one. Call it after host.Run too.
func (l *Launcher) Close() (err error) {
	if l.session != nil {
		err, l.session = l.session.Close(), nil
	}
	return err
}
