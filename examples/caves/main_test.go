package main

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/audio"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/examples/caves/internal/rules"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/host/lobby"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/netplay/nettest"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/slots"
	"github.com/tickwork/tickwork/sprite"
	"github.com/tickwork/tickwork/systems"
)

const frameTime = time.Second / 15

// A rig plays the game with a clock and devices of its own.
type rig struct {
	*host.Host
	t       *testing.T
	mixer   *audio.Mixer
	screen  *ebiten.Image
	now     time.Time
	pad     host.Gamepad
	keys    []input.Key
	finger  []host.Touch
	view    *view
	game    *engine.Game
	between func() // called before each frame
}

func newRig(t *testing.T) *rig { return newRigOn(t, nil) }

// newRigOn meets others over a transport.
func newRigOn(t *testing.T, transport netplay.Transport) *rig {
	levels, sheets := must(level.LoadAll(files, "assets/caves.world")), must(sprite.LoadAll(files, "assets/*.json"))
	r := &rig{t: t, screen: ebiten.NewImage(1200, 720), now: time.Unix(1, 0)}
	r.mixer = must(audio.New(audio.Config{Files: files, Report: func(err error) { t.Error(err) }}))
	r.view = newView(levels, sheets, r.mixer, slots.OpenDir(t.TempDir()))
	r.view.lobby = lobby.New(lobby.Config{
		NewGame: func() *engine.Game { return rules.NewMatch(levels, sheets) },
		Match:   netplay.Config{URLs: []string{nettest.Relay}, Transport: transport},
		View: func(game *engine.Game, _ *netplay.Session) host.Config {
			config := r.view.config()
			r.game, config.Now = game, func() time.Time { return r.now }
			config.Devices = func() host.Devices {
				return host.Devices{Pressed: r.keys, Touches: r.finger, Gamepads: []host.Gamepad{r.pad}}
			}
			return config
		},
	})
	game, config, err := r.view.lobby.Start(rules.New(levels, sheets))
	assert.NoError(t, err)
	r.Host = host.New(game, config)
	r.frames(3)
	return r
}

func (r *rig) frames(n int) {
	for range n {
		r.now = r.now.Add(frameTime)
		if r.between != nil {
			r.between()
		}
		assert.NoError(r.t, r.Update())
		r.Draw(r.screen)
	}
}

func (r *rig) press(buttons ...input.Key) {
	for _, button := range buttons {
		if strings.HasPrefix(button.String(), "gamepad") {
			r.pad.Held = []input.Key{button}
		} else {
			r.keys = []input.Key{button}
		}
		r.frames(1)
		r.pad.Held, r.keys = nil, nil
		r.frames(1)
	}
}

func (r *rig) hero() geom.Vec {
	at, _ := systems.PointOf(r.World(), netplay.OwnedBy(r.World(), 1))
	return at
}

func TestAGamepadPlaysSavesAndLoads(t *testing.T) {
	a, down, start := input.KeyGamepadA, input.KeyGamepadDown, input.KeyGamepadStart
	r := newRig(t)
	assert.Equal(t, r.InMenu(), true)
	r.press(a)
	assert.Equal(t, scene.CurrentState(r.World()), rules.Playing)
	entrance := r.hero()
	r.press(start, down, a, a) // Save, in the first slot

	r.pad.LeftStick = geom.V(1, 0)
	r.frames(8)
	r.pad.LeftStick = geom.Vec{}
	r.press(a)
	if at := r.hero(); at.X < entrance.X+3 || at.Y > entrance.Y-1 {
		t.Fatalf("running and jumping from %v led to %v", entrance, at)
	}
	sound := make([]byte, 4096)
	must(r.mixer.Read(sound))
	assert.Equal(t, len(bytes.Trim(sound, "\x00")) > 0, true)

	r.press(start, down, down, a, a) // Load
	assert.Equal(t, r.hero(), entrance)
}
