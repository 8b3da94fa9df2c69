package recipes_test

import (
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/examples/recipes"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/netplay/nettest"
)

func TestTheLauncherPlaysAloneThenOnlineAndLeaves(t *testing.T) {
	network, devices := nettest.New(nettest.Config{}), host.Devices{}
	newGame := func() *engine.Game { return engine.New(engine.Config{}, netplay.Roster) }
	match := func(name string) netplay.Config {
		return netplay.Config{URLs: []string{nettest.URL}, Name: name, Transport: network.Line(nettest.Quality{RoundTrip: 50 * time.Millisecond})}
	}
	friend, err := netplay.Join(newGame, match("Bo"))
	assert.NoError(t, err)
	l := recipes.Launcher{NewGame: newGame, Match: match("An"), View: host.Config{
		Now:     func() time.Time { return time.Unix(1, 0).Add(network.Now()) },
		Devices: func() host.Devices { return devices },
	}}
	h, screen := host.New(l.Start()), ebiten.NewImage(800, 600)
	press := func(keys ...input.Key) {
		for _, key := range keys {
			devices.Pressed = []input.Key{key}
			for range 40 {
				network.Run(nettest.DefaultFrame, friend)
				assert.NoError(t, h.Update())
				h.Draw(screen)
				devices = host.Devices{}
			}
		}
	}
	leave := []input.Key{input.KeyEscape, input.KeyDown, input.KeyEnter, input.KeyDown, input.KeyEnter}

	press(input.KeyEnter)
	assert.Equal(t, netplay.Players(h.World()), []netplay.Seat{{Player: 1, Name: "An"}})
	press(leave...)
	assert.Equal(t, len(netplay.Players(h.World())), 0)

	press(input.KeyUp, input.KeyEnter)
	devices.Typed = []rune("n")
	press(input.KeyN, input.KeyEnter, input.KeyUp, input.KeyEnter)
	assert.Equal(t, netplay.Players(h.World()), []netplay.Seat{{Player: 1, Name: "Bo"}, {Player: 2, Name: "Ann"}})
	press(leave...)
	assert.Equal(t, netplay.Players(friend.Game().World()), []netplay.Seat{{Player: 1, Name: "Bo"}})
	assert.Equal(t, h.InMenu(), true)
}
