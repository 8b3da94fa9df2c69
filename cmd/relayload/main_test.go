//go:build !js

package main

import (
	"io"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/relay"
)

func TestItPlaysWithTicketsAndStopsByItself(t *testing.T) {
	const secret = "a secret of sixteen bytes"
	server, err := relay.Listen("127.0.0.1:0", relay.Config{Secret: []byte(secret)})
	assert.NoError(t, err)
	args := strings.Fields("-matches 2 -players 2 -every 20ms -for 50ms " + server.URL())
	var stdout, stderr strings.Builder
	assert.Equal(t, run(t.Context(), args, secret, &stdout, &stderr), 0)
	assert.Mentions(t, &stdout, "each took effect once", "Reconnections")
	assert.Equal(t, run(t.Context(), args, "", &stdout, &stderr), 1)
	assert.Mentions(t, &stderr, "ticket")
	assert.NoError(t, server.Close())
}

func TestBadUsageIsOneLineAndAStatus(t *testing.T) {
	for args, word := range map[string]string{
		"": "give the URLs", "-matches 0 ws://127.0.0.1:1": "1 to 10000", "-for 0s ws://127.0.0.1:1": "-for", "127.0.0.1:1": "ws://HOST",
	} {
		var stderr strings.Builder
		assert.Equal(t, run(t.Context(), strings.Fields(args), "", io.Discard, &stderr), 2)
		assert.Mentions(t, &stderr, "relayload: ", word)
	}
}
