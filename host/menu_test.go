package host_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/internal/check/assert"
)

func menuRig(t *testing.T, store host.KeyStore, chosen *[]string) *rig {
	item := func(label string, err error) host.MenuItem {
		return host.Item(label, func() error { *chosen = append(*chosen, label); return err })
	}
	return newRig(t, newGame(), host.Config{
		Keys: host.Keymap{"jump": {input.KeySpace}, "fire": {input.KeyX, input.KeyGamepadX}}, KeyStore: store,
		PauseMenu: func(*host.Host) host.Menu {
			return host.Menu{Title: "Paused", Back: "Resume", Items: []host.MenuItem{
				item("Save", nil), item("Load", errors.New("nothing is saved")),
				host.Submenu("Keys", host.Menu{Items: []host.MenuItem{host.KeyItem("Jump", "jump"), host.KeyItem("Fire", "fire")}}),
			}}
		},
	})
}

func TestMenuStopsTheGameAndKeepsItsKeysFromIt(t *testing.T) {
	var chosen []string
	r := menuRig(t, nil, &chosen)
	r.down(input.KeyD)
	r.ticks(1)
	r.frame(oneTick, input.KeyEscape)
	r.frame(oneTick, input.KeyS)
	r.wantTick(1)
	r.wantControls("")
	r.down(input.KeySpace)
	r.ticks(1)
	r.wantControls("right")
	r.wantTick(2)
	r.wantApplied("1 steer 1,0")
	wantEqual(t, "chosen", fmt.Sprint(chosen), "[Save]")
}

func TestMenuStaysAfterAnErrorAndGoesBackAStepAtATime(t *testing.T) {
	var chosen []string
	r := menuRig(t, nil, &chosen)
	r.frame(0, input.KeyGamepadStart)
	r.press("Load")
	r.wantShown("nothing is saved")
	r.press("Keys")
	r.frame(0, input.KeyGamepadB)
	r.button("Resume")
	r.frame(0, input.KeyEscape)
	r.ticks(1)
	r.wantTick(1)
	r.wantApplied()
}

func TestMenuWithNoWayBackWaitsForAChoice(t *testing.T) {
	r := newRig(t, newGame(), host.Config{Start: func(h *host.Host) {
		h.ShowMenu(host.Menu{Title: "Title", Running: true, Items: []host.MenuItem{host.Item("Play", nil)}})
	}})
	r.frame(oneTick, input.KeyEscape)
	r.wantTick(1)
	for _, side := range []int{1, 30, 100} { // a tiny window must not panic
		r.screen = ebiten.NewImage(side, side)
		r.frame(0)
	}
	wantEqual(t, "open after Escape", r.InMenu(), true)
	r.frame(0, input.KeyGamepadStart)
	wantEqual(t, "open after Start", r.InMenu(), false)
}

func TestPauseMenuIsWorkedByTouchAlone(t *testing.T) {
	var chosen []string
	r := menuRig(t, nil, &chosen)
	r.tap(geom.V(1, 1))
	r.tap(geom.V(766, 34))
	r.tap(r.button("Save").Center())
	r.ticks(1)
	wantEqual(t, "chosen", fmt.Sprint(chosen), "[Save]")
	r.wantApplied("1 poke 1,1")
}

func TestAChoiceMovesWithinItsEndsAndCyclesWhenChosen(t *testing.T) {
	volume := 7 // as from a damaged file of settings
	r := newRig(t, newGame(), host.Config{})
	r.ShowMenu(host.Menu{Items: []host.MenuItem{host.ChoiceItem("Music", &volume, "off", "low", "high")}})
	r.frame(0)
	r.button("Music: high")
	var seen []int
	for _, key := range []input.Key{input.KeyRight, input.KeyLeft, input.KeyGamepadLeft, input.KeyA, input.KeyEnter, input.KeyEnter, input.KeyEnter} {
		r.frame(0, key)
		r.frame(0)
		seen = append(seen, volume)
	}
	assert.Equal(t, seen, []int{2, 1, 0, 0, 1, 2, 0})
	assert.Panics(t, "no choices", func() { host.ChoiceItem("Music", &volume) })
}

func TestATextTakesTheKeyboardFromTheMenuAndTheTools(t *testing.T) {
	name := "Zoë"
	r := newRig(t, newGame(), host.Config{})
	r.ShowMenu(host.Menu{Back: "Back", Items: []host.MenuItem{host.TextItem("Name", &name)}})
	r.frame(0)
	typeIn := func(text string, keys ...input.Key) {
		r.devices.Typed = []rune(text)
		r.frame(0, keys...)
		r.devices.Typed = nil
	}
	typeIn("x")
	r.press("Name: Zoë")
	typeIn("", input.KeyBackspace)
	typeIn(" p\tś", input.KeySpace, input.KeyP, input.KeyS)
	r.button("Name: Zo pś_")
	wantEqual(t, "paused", r.Loop().Paused(), false)
	r.devices.Command = true
	typeIn("s", input.KeyS)
	r.devices.Command = false
	wantEqual(t, "the name after Cmd+S", name, "Zo pś")
	typeIn(strings.Repeat("é", 40))
	wantEqual(t, "the bytes", len(name), 64)
	r.frame(0, input.KeyEscape)
	wantEqual(t, "open after the editing", r.InMenu(), true)
	typeIn("", input.KeyBackspace)
	wantEqual(t, "the bytes afterwards", len(name), 64)
}
