package main

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/netplay/nettest"
)

func TestOnePlayersFirefliesAppearForTheOther(t *testing.T) {
	network := nettest.New(nettest.Config{})
	join := func() *netplay.Session {
		line := network.Line(nettest.Quality{RoundTrip: 80 * time.Millisecond})
		session, err := netplay.Join(newGame, netplay.Config{URLs: []string{nettest.URL}, Transport: line})
		if err != nil {
			t.Fatal(err)
		}
		return session
	}
	own, other := join(), join()
	devices, screen := host.Devices{Cursor: geom.V(400, 300)}, ebiten.NewImage(800, 600)
	h := host.New(own.Game(), host.Config{
		Update: update, Draw: draw, Session: own,
		Now:     func() time.Time { return time.Unix(1, 0).Add(network.Now()) },
		Devices: func() host.Devices { return devices },
	})
	for frame := range 120 {
		devices.Pressed = nil
		if frame == 60 {
			devices.Pressed = []input.Key{input.KeyMouseLeft}
		}
		network.Run(nettest.DefaultFrame, other)
		if err := h.Update(); err != nil {
			t.Fatal(err)
		}
		h.Draw(screen)
	}
	if n := Fireflies.Count(other.Game().World()); n != 24 {
		t.Errorf("the other player has %d fireflies, want 24", n)
	}
}

func TestItIsTheMinimalGameWithAtMostFifteenMoreLines(t *testing.T) {
	read := func(name string) (code, game string) {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		_, code, _ = strings.Cut(strings.ReplaceAll(string(data), "\r\n", "\n"), "package main")
		_, game, _ = strings.Cut(code, "\nvar (")
		game, _, _ = strings.Cut(game, "\nfunc main()")
		return code, game
	}
	alone, game := read("../minimal/main.go")
	online, _ := read("main.go")
	if more := strings.Count(online, "\n") - strings.Count(alone, "\n"); more > 15 || game == "" || !strings.Contains(online, game) {
		t.Errorf("it has %d more lines, or no longer has the minimal game's rules", more)
	}
}
