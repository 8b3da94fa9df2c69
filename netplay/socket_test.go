//go:build !js

package netplay_test

import (
	"context"
	"errors"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/relay"
)

func runOnline(t *testing.T, newGame func() *engine.Game, config netplay.Config, frame func(*netplay.Session)) (*netplay.Session, error) {
	s, err := netplay.Join(newGame, config)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	return s, errors.Join(s.Run(ctx, func() { frame(s) }), s.Close())
}

func TestPeersShareALargeStateAndAMatchOverWebSocket(t *testing.T) {
	server, err := relay.Listen("127.0.0.1:0", relay.Config{})
	assert.NoError(t, err)
	ballast := ecs.NewResource[string]("ballast")
	newGame := warWith(func(w *ecs.World) {
		w.Use(ballast)
		*ballast.Get(w) = strings.Repeat("ballast", 100_000)
	})
	var peers sync.WaitGroup
	sessions, failures := make([]*netplay.Session, 3), make([]error, 3)
	for i := range sessions {
		config := netplay.Config{URLs: []string{server.URL() + "/war"}, Players: 3, Until: 90, Lockstep: i == 2}
		peers.Go(func() {
			said := false
			sessions[i], failures[i] = runOnline(t, newGame, config, func(s *netplay.Session) {
				if !said {
					s.Submit(say.For(events.Broadcast, remark{Number: 1}))
				}
				said = true
			})
		})
	}
	peers.Wait()
	assert.NoError(t, errors.Join(append(failures, server.Close())...))
	for _, s := range sessions {
		assert.Equal(t, s.Confirmed().Hash(), sessions[0].Confirmed().Hash())
		assert.Equal(t, s.Confirmed().World().Tick(), 90)
	}
	assert.Equal(t, len(score.Get(sessions[0].Confirmed().World()).Last) > 0, true)
}

func TestAFailureNamesTheRelayAndTheCauseButNotTheTicket(t *testing.T) {
	server, err := relay.Listen("127.0.0.1:0", relay.Config{Secret: []byte("sixteen bytes or more")})
	assert.NoError(t, err)
	config := netplay.Config{URLs: []string{server.URL() + "/war?ticket=private"}, Patience: 100 * ms}
	_, refused := runOnline(t, newWar, config, func(*netplay.Session) {})
	assert.NoError(t, server.Close())
	_, unreachable := runOnline(t, newWar, config, func(*netplay.Session) {})
	assert.Mentions(t, refused, server.URL()+"/war: ", "not signed")
	assert.Mentions(t, unreachable, server.URL()+"/war: ", "no connection for 100ms", "refused")
	assert.Equal(t, strings.Contains(refused.Error()+unreachable.Error(), "private"), false)
}
