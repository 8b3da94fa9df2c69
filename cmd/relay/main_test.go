//go:build !js

package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/internal/check/assert"
)

func TestItPrintsItsURLServesItsPagesAndStopsCleanly(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	output, stdout := io.Pipe()
	status := make(chan int)
	go func() { status <- run(ctx, []string{"-listen", "127.0.0.1:0"}, "", stdout, io.Discard) }()
	line, err := bufio.NewReader(output).ReadString('\n')
	assert.NoError(t, err)
	assert.Mentions(t, line, "ws://127.0.0.1:")
	get := func(path string) string {
		response, err := http.Get("http" + strings.TrimSpace(line)[2:] + path)
		assert.NoError(t, err)
		body, err := io.ReadAll(response.Body)
		assert.NoError(t, err)
		assert.NoError(t, response.Body.Close())
		return string(body)
	}
	assert.Equal(t, get("/healthz"), "ok\n")
	assert.Mentions(t, get("/metrics"), "tickwork_relay_matches 0", `tickwork_relay_closed_total{code="flooding"} 0`, `bytes_total{direction="out"}`, "go_goroutines")
	stop()
	assert.Equal(t, <-status, 0)
}

func TestBadUsageIsOneLineAndAStatus(t *testing.T) {
	for _, c := range []struct {
		args, secret, word string
		status             int
	}{
		{"-nonsense", "", "-nonsense", 2},
		{"8900", "", `"8900" is not a flag`, 2},
		{"-tls-cert a.pem", "", "go together", 2},
		{"-max-seats 65", "", "at most 64", 2},
		{"-nats-streams 2", "", "no -nats URL", 2},
		{"-nats nats://127.0.0.1:1 -nats-name a.b", "", `"a.b"`, 1},
		{"-log loud", "", "loud", 2},
		{"", "short", "16 bytes", 2},
		{"-tls-cert missing.pem -tls-key missing.pem", "", "missing.pem", 1},
		{"-listen 127.0.0.1:99999", "", "99999", 1},
	} {
		var stderr strings.Builder
		assert.Equal(t, run(t.Context(), strings.Fields(c.args), c.secret, io.Discard, &stderr), c.status)
		assert.Mentions(t, &stderr, "relay: ", c.word)
		assert.Equal(t, strings.Count(stderr.String(), "\n"), 1)
	}
}
