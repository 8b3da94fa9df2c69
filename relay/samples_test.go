//go:build !js

package relay_test

import (
	"testing"
	"time"

	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/internal/net/wire"
	"github.com/tickwork/tickwork/internal/net/wire/wiretest"
	"github.com/tickwork/tickwork/relay"
)

func TestTheTicketsOfProtocol1AreSignedAndTakenAsEver(t *testing.T) {
	far := time.Date(3000, 1, 1, 0, 0, 0, 0, time.UTC)
	meanings := map[string]relay.Ticket{
		"player":  {Match: "duel-42", User: "account-7", Name: "Zoë", Expires: far},
		"referee": {Match: "duel-42", User: "server", Role: relay.Referee, Expires: far},
		"expired": {Match: "duel-42", User: "account-8", Role: relay.Spectator, Expires: time.Unix(1e9, 0)},
	}
	server, urls := listen(t, relay.Config{Secret: secret}), map[string]string{}
	for _, words := range wiretest.Lines(t, "testdata/protocol1/tickets.txt") {
		text, err := meanings[words[0]].Sign(secret)
		assert.NoError(t, err)
		assert.Equal(t, text, words[1])
		urls[words[0]] = server.URL() + "/duel-42?ticket=" + words[1]
	}
	greet(t, urls["referee"], "key", wire.Referee).found()
	player := greet(t, urls["player"], "key", wire.Player)
	next[*wire.State](player)
	assert.Equal(t, string(player.send(&wire.Loaded{}).nextEntry().Data), "Zoë")
	greet(t, urls["expired"], "key", wire.Spectator).wantClosed(wire.Denied, "expired")
}
