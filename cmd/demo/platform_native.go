//go:build !js

package main

import (
	"os"
	"strings"
	"time"

	"github.com/tickwork/tickwork/relay"
)

func arguments() []string { return os.Args[1:] }

// serve starts a relay, and returns its URL. stop gives peers that
// are a little behind a few seconds to finish.
func (p program) serve(address string) (url string, stop func() error, err error) {
	server, err := relay.Listen(address, relay.Config{})
	if err != nil {
		return "", nil, about("-serve "+address, err)
	}
	if match := server.URL() + servedMatch; strings.HasPrefix(match, "ws://localhost:") {
		p.say("others join with -join %s but with this machine's address", match)
	} else {
		p.say("others join with -join %s", match)
	}
	return server.URL(), func() error {
		for end := time.Now().Add(5 * time.Second); server.Stats().Connections > 0 && time.Now().Before(end); {
			time.Sleep(20 * time.Millisecond)
		}
		return server.Close()
	}, nil
}
