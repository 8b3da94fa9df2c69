package host_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/slots"
)

// lettersRig shows the items a, b and c, and adds each that is chosen to chosen.
func lettersRig(t *testing.T, config host.Config, chosen *string) *rig {
	config.PauseMenu = func(*host.Host) (m host.Menu) {
		for _, letter := range []string{"a", "b", "c"} {
			m.Items = append(m.Items, host.Item(letter, func() error { *chosen += letter; return nil }))
		}
		return m
	}
	r := newRig(t, newGame(), config)
	r.keys(input.KeyEscape)
	return r
}

func TestNoRebindingChangesWhatAKeyDoesInAMenu(t *testing.T) {
	for _, keymap := range []string{
		`{"tickwork.down": ["space", "enter", "gamepad_a"]}`,
		`{"tickwork.down": ["up"], "tickwork.up": ["down", "s"]}`,
		`{"tickwork.down": [], "tickwork.up": ["j"]}`,
		`{"tickwork.menu.confirm": ["down"], "tickwork.menu.back": ["enter"]}`,
	} {
		var chosen string
		r := lettersRig(t, host.Config{KeyStore: storeWith(t, keymap)}, &chosen)
		r.keys(input.KeySpace, input.KeyEscape, input.KeyDown, input.KeyEnter, input.KeyEscape, input.KeyS, input.KeyJ, input.KeyS, input.KeyGamepadA)
		r.keys(input.KeyEscape, input.KeyUp, input.KeyEnter)
		wantEqual(t, keymap, chosen, "abcc")
	}
}

func TestAGamesOwnKeysWorkAMenuUnlessItHasAUseForThem(t *testing.T) {
	var chosen string
	r := lettersRig(t, host.Config{Keys: host.Keymap{host.Down: {input.KeyK, input.KeySpace, input.KeyUp}, host.MenuConfirm: {input.KeySpace, input.KeyGamepadB}, host.MenuBack: nil}}, &chosen)
	r.keys(input.KeyK, input.KeyK, input.KeyUp, input.KeyEnter, input.KeySpace, input.KeyEscape, input.KeyGamepadB)
	wantEqual(t, "chosen", chosen, "ba")
}

func TestANewMenuIgnoresAHeldKeyAndTakesAFreshPress(t *testing.T) {
	const fresh, held = "a fresh press", "a key that repeats"
	for _, key := range []input.Key{input.KeySpace, input.KeyGamepadA} {
		chosen := 0
		over := func(*host.Host) host.Menu {
			return host.Menu{Items: []host.MenuItem{host.Item("Again", func() error { chosen++; return nil })}}
		}
		r := newRig(t, newGame(titled), host.Config{StateMenus: map[string]func(*host.Host) host.Menu{"playing": over}})
		r.Submit(poke.For(events.Broadcast, geom.Vec{}))
		r.hold(key)
		for range 10 {
			r.frame(oneTick, key)
		}
		wantEqual(t, "state", scene.CurrentState(r.World()), "playing")
		wantEqual(t, held, chosen, 0)
		r.up(key)
		r.down(key)
		wantEqual(t, fresh, chosen, 1)
	}
}

func TestAPressInTheFrameThatOpensAStatesMenuIsNotForIt(t *testing.T) {
	over := func(*host.Host) host.Menu { return host.Menu{Items: []host.MenuItem{host.Item("Again", nil)}} }
	r := newRig(t, newGame(titled), host.Config{StateMenus: map[string]func(*host.Host) host.Menu{"playing": over}})
	r.game.Step(poke.For(events.Broadcast, geom.Vec{}))
	r.game.Step()
	r.keys(input.KeySpace)
	wantEqual(t, "open", r.InMenu(), true)
}

func TestTheSecondHalfOfADoubleTapReachesNoOtherPageAndNotTheWorld(t *testing.T) {
	for name, press := range map[string]func(*rig, geom.Vec){"tap": (*rig).tap, "click": (*rig).clickAt} {
		t.Run(name, func(t *testing.T) {
			chosen := 0
			item := host.Item("Give up", func() error { chosen++; return nil })
			r := newRig(t, newGame(), host.Config{})
			r.ShowMenu(host.Menu{Items: []host.MenuItem{host.Submenu("More", host.Menu{Items: []host.MenuItem{item}}), item}})
			r.frame(0)
			for _, label := range []string{"More", "Back"} {
				at := r.button(label).Center()
				for i := range 6 {
					press(r, at.Add(geom.V(float64(i), 0)))
					r.frame(150 * time.Millisecond)
				}
				r.frame(time.Second)
			}
			wantEqual(t, "chosen by bursts of presses", chosen, 0)
			at := r.button("Give up").Center()
			press(r, at)
			press(r, at)
			r.ticks(1)
			wantEqual(t, "chosen", chosen, 1)
			r.wantApplied()
			press(r, at)
			r.ticks(1)
			wantEqual(t, "commands after a third press", len(r.applied), 1)
		})
	}
}

func TestAQuestionIsAnsweredNoByDefault(t *testing.T) {
	chosen := 0
	r := newRig(t, newGame(), host.Config{})
	r.ShowMenu(host.Menu{Items: []host.MenuItem{host.Item("Give up", func() error { chosen++; return nil }).Ask("Lose it all?")}})
	r.keys(input.KeyEnter)
	r.wantShown("Give up\nLose it all?\nCancel\nGive up")
	r.keys(input.KeyEnter, input.KeyEnter, input.KeyEscape, input.KeyGamepadStart, input.KeyGamepadStart)
	wantEqual(t, "chosen without a move", chosen, 0)
	r.keys(input.KeyEnter, input.KeyDown, input.KeyEnter)
	wantEqual(t, "chosen", chosen, 1)
	wantEqual(t, "open", r.InMenu(), false)
}

func savesRig(t *testing.T, saves host.SaveSlots, running bool) *rig {
	return newRig(t, newGame(), host.Config{PauseMenu: func(h *host.Host) host.Menu {
		return host.Menu{Running: running, Items: []host.MenuItem{h.SaveItem("Save", saves, "Cellar")}}
	}})
}

func TestASaveSaysThatItWorkedAndAsksBeforeItOverwrites(t *testing.T) {
	saves := host.SaveSlots{Store: slots.OpenDir(t.TempDir())}
	r := savesRig(t, saves, false)
	wantSavedAt := func(tick int64) {
		t.Helper()
		other := newGame()
		assert.NoError(t, saves.Store.Load("1", other))
		wantEqual(t, "the saved tick", other.World().Tick(), tick)
	}
	r.keys(input.KeyEscape, input.KeyEnter, input.KeyEnter)
	r.wantShown("Saved")
	r.ticks(200)
	r.wantHidden("Saved")

	r.keys(input.KeyEscape, input.KeyEnter, input.KeyEnter)
	r.wantShown("Overwrite this save?\n1: Cellar, ")
	r.keys(input.KeyEnter)
	wantSavedAt(0)
	r.choose("1: Cellar", "Overwrite")
	wantSavedAt(200)
	r.wantShown("Saved")
}

func TestAGameSaysWhenItCannotBeSaved(t *testing.T) {
	saves := host.SaveSlots{Store: slots.OpenDir(t.TempDir()), WhyNot: func(w *ecs.World) string {
		return strings.Repeat("You have fallen.", int(min(w.Tick(), 1)))
	}}
	r := savesRig(t, saves, true)
	r.keys(input.KeyEscape, input.KeyEnter)
	r.ticks(1)
	r.keys(input.KeyEnter)
	r.wantShown("1: empty", "You have fallen.")
	r.keys(input.KeyEscape, input.KeyEnter)
	r.wantShown("You have fallen.")
	r.wantHidden("1: empty")
	list, err := saves.Store.List()
	assert.NoError(t, err)
	assert.Equal(t, len(list), 0)
}

func TestASaveThatFailsSaysSoInOneSentence(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "saves")
	r := savesRig(t, host.SaveSlots{Store: slots.OpenDir(folder)}, false)
	r.keys(input.KeyEscape, input.KeyEnter)
	assert.NoError(t, os.WriteFile(folder, nil, 0o644)) // where the folder should be made
	r.keys(input.KeyEnter)
	r.wantShown("1: empty", "The game could not be saved.")
	r.wantHidden(folder)
}

func TestThePauseMenuSaysWhetherTheGameWaits(t *testing.T) {
	var chosen string
	lettersRig(t, host.Config{}, &chosen).wantShown("Paused\na")
	match := newRaceRig(t)
	match.play(1, input.KeyEscape)
	match.wantShown("Menu\nThe match goes on.")
}

func TestAMenuChangesWhileItIsOpen(t *testing.T) {
	r := newRig(t, newGame(), host.Config{Keys: host.Keymap{"jump": {input.KeySpace}}})
	keys := host.Submenu("Keys", host.Menu{Items: []host.MenuItem{host.KeyItem("Jump", "jump")}})
	items := []host.MenuItem{keys, host.Item("Other", nil)}
	r.ShowMenu(host.Menu{Update: func(m *host.Menu) { m.Text, m.Items = r.Input().KeyName("jump")+" jumps", items }})
	r.wantShown("Space jumps")
	r.keys(input.KeyEnter, input.KeyEnter, input.KeyK, input.KeyEscape, input.KeyDown)
	r.wantShown("K jumps")
	items = items[:1] // and so the selected one is gone
	r.frame(0)
	r.keys(input.KeyEnter)
	r.wantShown("Jump: K")
}
