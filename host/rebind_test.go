package host_test

import (
	"fmt"
	"slices"
	"testing"

	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/slots"
)

// keysRig has the menu of keys open.
func keysRig(t *testing.T, store host.KeyStore) *rig {
	r := menuRig(t, store, nil)
	r.keys(input.KeyEscape)
	r.choose("Keys")
	return r
}

func storeWith(t *testing.T, keys string) *slots.Store {
	store := slots.OpenDir(t.TempDir())
	assert.NoError(t, store.Write("keys", []byte(keys)))
	return store
}

func wantStored(t *testing.T, store host.KeyStore, name, want string) {
	t.Helper()
	data, err := store.Read(name)
	assert.NoError(t, err)
	wantEqual(t, name, string(data), want)
}

func (r *rig) wantKeys(c host.Control, want string) {
	r.t.Helper()
	wantEqual(r.t, string(c), fmt.Sprint(r.Input().Keys(c)), want)
}

func TestKeysChangedInAMenuSwapAndLastToTheNextRun(t *testing.T) {
	store := slots.OpenDir(t.TempDir())
	r := keysRig(t, store)
	r.choose("Jump: Space")
	r.button("Jump: press a key")
	r.keys(input.KeyX)
	r.button("Fire: Space")
	wantStored(t, store, "keys", `{"fire":["gamepad_x","space"],"jump":["x"]}`)

	r = menuRig(t, store, nil)
	r.keys(input.KeyX)
	r.wantControls("+jump")
}

func TestRebindingIsCancelledByWhatLeavesAMenu(t *testing.T) {
	for name, cancel := range map[string]func(r *rig){
		"Escape":                  func(r *rig) { r.keys(input.KeyEscape) },
		"Start":                   func(r *rig) { r.keys(input.KeyGamepadStart) },
		"a click on Back":         func(r *rig) { r.choose("Back") },
		"a click on another item": func(r *rig) { r.choose("Fire") },
		"a click beside the menu": func(r *rig) { r.clickAt(geom.V(5, 5)) },
		"a tap":                   func(r *rig) { r.tap(r.button("Reset").Center()) },
	} {
		t.Run(name, func(t *testing.T) {
			r := keysRig(t, nil)
			r.choose("Jump")
			cancel(r)
			r.wantKeys("jump", "[space]")
			r.wantShown("Fire: X")
			wantEqual(t, "waiting for", r.Input().Rebinding(), "")
		})
	}
}

func TestTheMouseIsBoundByAClickOfItsOwnOnTheItem(t *testing.T) {
	r := keysRig(t, nil)
	r.choose("Jump")
	r.press("Jump") // the rest of a double click
	r.wantKeys("jump", "[space]")
	r.choose("Jump: press a key")
	r.wantKeys("jump", "[mouse_left_button]")
}

func TestAKeyThatThePlayerChoosesWorksNoToolAndNoWay(t *testing.T) {
	store := slots.OpenDir(t.TempDir())
	r := keysRig(t, store)
	r.choose("Fire")
	r.keys(input.KeyPageDown)
	r.choose("Jump")
	r.keys(input.KeyUp, input.KeyEscape, input.KeyEscape)
	for _, r := range []*rig{r, menuRig(t, store, nil)} {
		r.frame(0, input.KeyPageDown, input.KeyUp)
		r.wantControls("+fire +jump")
		wantEqual(t, "speed", r.Loop().Speed(), 1)
	}
}

func TestResetAsksAndThenBringsBackEveryDefault(t *testing.T) {
	store := storeWith(t, `{"jump":["page_down"],"of-a-later-version":["k"]}`)
	r := keysRig(t, store)
	r.choose("Reset keys", "Cancel")
	r.wantKeys("jump", "[page_down]")
	r.choose("Reset keys", "Reset keys")
	r.wantShown("Jump: Space")
	r.wantKeys(host.Slower, "[page_down]")
	wantStored(t, store, "keys", `{"of-a-later-version":["k"]}`)
}

func TestStoredKeysGiveAllThatCanBeUnderstood(t *testing.T) {
	for text, want := range map[string]string{
		"\ufeff{\r\n\t\"jump\": [\"K\"]\r\n}\r\n\r\n": "[k]",
		`{"jump": ["k"], "fire": ["?"]}`:              "[k]",
		`{"fire": 7, "jump": ["esc", "k"]}`:           "[k]",
		`{"jump": []}`:                                "[]",
		`{"jump": ["esc"]}`:                           "[space]",
		`{"jump": "k"}`:                               "[space]",
		`{"jump": ["k"],}`:                            "[space]",
		`null`:                                        "[space]",
		"":                                            "[space]",
	} {
		wantEqual(t, text, fmt.Sprint(menuRig(t, storeWith(t, text), nil).Input().Keys("jump")), want)
	}
	r := menuRig(t, storeWith(t, `{"late": ["k"]}`), nil)
	r.Input().Bind("late", input.KeyL)
	r.wantKeys("late", "[k]")
}

func TestARebindingLosesNothingElseThatIsStored(t *testing.T) {
	store := storeWith(t, `{}`)
	r := keysRig(t, store)
	assert.NoError(t, store.Write("keys", []byte(`{"fire":["esc"],"jump":["paddle_1"],"version":{"major":2}}`))) // by another window
	r.choose("Jump")
	r.keys(input.KeyK)
	wantStored(t, store, "keys", `{"fire":["esc"],"jump":["k","paddle_1"],"version":{"major":2}}`)

	const typo = `{"fire": ["f"],}`
	store = storeWith(t, typo)
	r = keysRig(t, store)
	r.choose("Jump")
	r.keys(input.KeyK)
	wantStored(t, store, "keys", `{"jump":["k"]}`)
	wantStored(t, store, "keys-damaged", typo)
}

// A tightStore has no room while full is set.
type tightStore struct {
	*slots.Store
	full bool
}

func (s *tightStore) Write(name string, data []byte) error {
	if s.full {
		return slots.ErrFull
	}
	return s.Store.Write(name, data)
}

func TestAFullStoreIsToldToThePlayerAndTheKeysAreWrittenLater(t *testing.T) {
	store := &tightStore{slots.OpenDir(t.TempDir()), true}
	r := keysRig(t, store)
	r.choose("Jump")
	r.keys(input.KeyK)
	r.wantShown("Jump: K", "could not be stored")
	store.full = false
	r.choose("Fire")
	r.keys(input.KeyF)
	r.wantHidden("could not be stored")
	wantStored(t, store, "keys", `{"fire":["gamepad_x","f"],"jump":["k"]}`)
}

func FuzzStoredKeys(f *testing.F) {
	f.Add(`{"jump": ["ctrl+a", "esc"], "fire": 7, "later": [[]]}`)
	f.Add("\ufeff[1,")
	f.Fuzz(func(t *testing.T, text string) {
		store := storeWith(t, text)
		r := menuRig(t, store, nil)
		fire := r.Input().Keys("fire")
		r.Input().Rebind("jump")
		r.keys(input.KeyK)
		r = menuRig(t, store, nil)
		assert.Equal(t, r.Input().Keys("fire"), fire)
		if !slices.Contains(r.Input().Keys("jump"), input.KeyK) && !slices.Contains(r.Input().Keys(host.ToggleMenu), input.KeyK) {
			t.Errorf("the new key is lost: jump has %v", r.Input().Keys("jump"))
		}
	})
}

func TestRebindingWithoutAStoreOutlastsASwitch(t *testing.T) {
	config := host.Config{Keys: host.Keymap{"jump": {input.KeySpace}}}
	r := newRig(t, newGame(), config)
	r.Input().Rebind("jump")
	r.keys(input.KeyJ)
	config.Devices = func() host.Devices { return r.devices }
	r.Switch(newGame(), config)
	r.frame(0)
	if keys := r.Input().Keys("jump"); !slices.Equal(keys, []input.Key{input.KeyJ}) {
		t.Errorf("the keys are %v, want J", keys)
	}
}
