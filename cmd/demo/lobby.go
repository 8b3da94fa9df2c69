package main

import (
	"errors"
	"strings"

	"github.com/tickwork/tickwork/cmd/demo/internal/report"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/host/lobby"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/slots"
)

// hasLobby reports whether the player may go from game to game. A run with a script,
// an ending or a file to write is about one game, and ends with it.
func (o *options) hasLobby() bool {
	return !o.headless && o.ticks == untilDone && !o.tour && o.script+o.replay+o.record+o.save == ""
}

// runLobby is runWindow for such a run. Standard output follows the game on show.
func (p program) runLobby(play *play, o options, out *output) error {
	own, sound := play.game, &speaker{say: p.say, mute: o.mute}
	config := lobby.Config{NewGame: own.Fresh, Match: own.MatchConfig(p.matchConfig(o)), Join: o.code + strings.Join(o.join, ",")}
	if store, err := slots.Open("tickwork"); err == nil { // or else the name lasts for this run
		config.Store = store
	}
	var l *lobby.Lobby
	var failed error
	config.View = func(game *engine.Game, session *netplay.Session) host.Config {
		play.game, play.confirmed = own.Showing(game, session)
		report.Follow(play.confirmed, out.entry)
		v, shown, err := viewOf(play, sound)
		if err != nil {
			failed = err
			return host.Config{Start: func(h *host.Host) { h.Quit(err) }}
		}
		v.Online = l.Items
		return shown
	}
	l = lobby.New(config)
	game, first, err := l.Start(own.Game)
	if err = errors.Join(err, failed); err == nil {
		err = blameWindow(play, host.Run(game, first))
	}
	return both(err, l.Close())
}
