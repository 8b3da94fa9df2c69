package host_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/internal/check/assert"
)

// wantControls compares the state of the game's own controls and the four ways: "+c" is pressed, "c" held and "-c" released.
func (r *rig) wantControls(want string) {
	r.t.Helper()
	var got []string
	for _, c := range slices.Sorted(maps.Keys(r.Input().Keymap())) {
		name := strings.TrimPrefix(string(c), "tickwork.")
		switch in := r.Input(); {
		case name != string(c) && !slices.Contains([]host.Control{host.Up, host.Down, host.Left, host.Right, host.Click}, c):
		case in.Pressed(c):
			got = append(got, "+"+name)
		case in.Held(c):
			got = append(got, name)
		case in.Released(c):
			got = append(got, "-"+name)
		}
	}
	wantEqual(r.t, "the controls", strings.Join(got, " "), want)
}

// down presses keys and keeps them down with those that are.
func (r *rig) down(keys ...input.Key) {
	r.devices.Held = append(r.devices.Held, keys...)
	r.frame(0, keys...)
}

// up lets go of keys.
func (r *rig) up(keys ...input.Key) {
	r.devices.Held = slices.DeleteFunc(r.devices.Held, func(key input.Key) bool { return slices.Contains(keys, key) })
	r.frame(0)
}

func TestControlIsReleasedWithItsLastKey(t *testing.T) {
	r := newRig(t, newGame(), host.Config{})
	r.down(input.KeyA, input.KeyLeft)
	r.up(input.KeyA)
	r.wantControls("left")
	r.up(input.KeyLeft)
	r.wantControls("-left")
	r.frame(0)
	r.wantControls("")
}

func TestEitherModifierAndTheWheelArePressedLikeKeys(t *testing.T) {
	r := newRig(t, newGame(), host.Config{Keys: host.Keymap{
		"alt": {input.KeyAlt}, "ctrl": {input.KeyControl}, "shift": {input.KeyShift}, "in": {input.KeyWheelUp}, "out": {input.KeyWheelDown},
	}})
	r.devices.Wheel = 1
	r.down(input.KeyShiftRight, input.KeyControlLeft, input.KeyAltLeft)
	r.wantControls("+alt +ctrl +in +shift")
	r.devices.Wheel = -1
	r.up(input.KeyAltLeft)
	r.wantControls("-alt ctrl -in +out shift")
}

func TestBoundChordFiresInPlaceOfItsPlainKey(t *testing.T) {
	save := input.KeyWithModifier(input.KeyS, input.ModControl)
	r := newRig(t, newGame(), host.Config{Keys: host.Keymap{"save": {save}, "saveAs": {input.KeyWithModifier(input.KeyS, input.ModControlShift)}}})
	r.down(input.KeyControlLeft)
	r.down(input.KeyS, input.KeyD)
	r.wantControls("+save +right")
	r.up(input.KeyControlLeft, input.KeyD)
	r.wantControls("-save -right")
	r.up(input.KeyS)
	r.down(input.KeyControlRight, input.KeyShiftLeft, input.KeyS)
	r.wantControls("+saveAs")
	r.up(input.KeyControlRight, input.KeyS)
	r.down(input.KeyS) // Shift+S is not bound
	r.wantControls("+down")
	r.up(input.KeyShiftLeft, input.KeyS)
	r.frame(0)
	r.frame(0, save, input.KeyS)
	r.wantControls("+save")
}

func heldValues[T comparable](t *testing.T, beforeEachTick ...[]T) string {
	command, got := events.New[T]("held"), ""
	r := newRig(t, newGame(func(w *ecs.World) {
		w.Use(command)
		command.Observe(w, func(e events.Effect[T]) { got += fmt.Sprint(e.Tick, ":", e.Data, " ") })
	}), host.Config{Update: idle})
	for _, values := range beforeEachTick {
		for _, value := range values {
			host.Hold(r.Host, events.Broadcast, command, value)
		}
		r.ticks(1)
	}
	return got
}

func TestHoldDeliversAPartThatIsTappedBetweenTwoTicks(t *testing.T) {
	type pad struct {
		X    float64
		Jump bool
	}
	wantEqual(t, "while held", heldValues(t, []pad{{1, false}}, []pad{{1, true}, {1, false}}, nil), "1:{1 false} 2:{1 true} 3:{1 false} ")
	wantEqual(t, "while a stick moves", heldValues(t, []pad{{.1, false}, {.2, true}, {.3, false}}, nil), "1:{0.2 true} 2:{0.3 false} ")
	wantEqual(t, "a stick alone", heldValues(t, []pad{{.1, false}, {.2, false}}, nil), "1:{0.2 false} ")
	wantEqual(t, "bits", heldValues(t, []uint8{1}, []uint8{5, 2}, nil), "1:1 2:5 3:2 ")
	wantEqual(t, "an array", heldValues(t, [][2]bool{{true, true}, {true, false}}, nil), "1:[true true] 2:[true false] ")
}

func TestEachGamepadIsAPlayerAndOneThatIsLeftIsStillRead(t *testing.T) {
	r := newRig(t, newGame(), host.Config{})
	in := r.Input()
	r.devices.Gamepads = []host.Gamepad{{Held: []input.Key{input.KeyGamepadLeft}}, {LeftStick: geom.V(0, 1)}}
	r.down(input.KeyW)
	wantEqual(t, "directions", [3]geom.Vec{in.Keyboard().Direction(), in.Gamepad(0).Direction(), in.Gamepad(1).Direction()},
		[3]geom.Vec{geom.V(0, -1), geom.V(-1, 0), geom.V(0, 1)})
	r.devices.Gamepads[0].Unplugged = true
	r.up(input.KeyW)
	r.wantControls("down -left -up")
	wantEqual(t, "connected", [4]bool{in.Gamepad(0).Connected(), in.Gamepad(1).Connected(), in.Gamepad(2).Connected(), in.Gamepad(99).Connected()},
		[4]bool{false, true, false, false})
	wantEqual(t, "the second's release", in.Gamepad(1).Released(host.Left), false)
	r.devices.Unfocused = true
	r.frame(0)
	wantEqual(t, "movement without the focus", in.Movement(), geom.Vec{})
}

func TestStickHasADeadZoneAndIsAnalogBeyondIt(t *testing.T) {
	r := newRig(t, newGame(), host.Config{})
	for raw, want := range map[geom.Vec]geom.Vec{
		{X: .14, Y: .14}: {}, {X: math.NaN()}: {}, {X: .39}: {X: .25}, {X: .395}: {X: .25}, {Y: -.58}: {Y: -.5}, {X: -.97}: {X: -1},
		{X: 1, Y: 1}: geom.V(1, 1).Unit(),
	} {
		r.devices.Gamepads = []host.Gamepad{{LeftStick: raw, RightStick: raw.Scale(-1)}}
		r.frame(0)
		wantNear(t, fmt.Sprint("left at ", raw), r.Input().LeftStick(), want, 1e-9)
		wantNear(t, fmt.Sprint("movement at ", raw), r.Input().Movement(), want, 1e-9)
		wantNear(t, fmt.Sprint("right at ", raw), r.Input().RightStick(), want.Scale(-1), 1e-9)
	}
	r.devices.Gamepads = nil
	r.down(input.KeyA, input.KeyW)
	wantNear(t, "keys", r.Input().Movement(), geom.V(-1, -1).Unit(), 1e-9)
}

func TestTremblingStickPressesOnce(t *testing.T) {
	r, presses := newRig(t, newGame(), host.Config{}), 0
	for _, x := range []float64{.45, .51, .48, .52, .47, .3} {
		r.devices.Gamepads = []host.Gamepad{{LeftStick: geom.V(x, 0)}}
		r.frame(0)
		if r.Input().Pressed(host.Right) {
			presses++
		}
	}
	wantEqual(t, "presses", presses, 1)
	r.wantControls("-right")
	wantEqual(t, "device", r.Input().LastDevice(), input.GamepadDevice)
}

func TestRebindTakesTheNextKeyForItsOwnDevice(t *testing.T) {
	r := newRig(t, newGame(), host.Config{Keys: host.Keymap{"jump": {input.KeySpace, input.KeyGamepadA}}})
	wantKeys := func(want string) { t.Helper(); wantEqual(t, "keys", fmt.Sprint(r.Input().Keys("jump")), want) }
	r.Input().Rebind("jump")
	r.frame(0)
	wantEqual(t, "waiting for", r.Input().Rebinding(), "jump")
	r.down(input.KeyShiftLeft)
	r.frame(0)
	r.wantControls("")
	wantKeys("[gamepad_a shift_left]")

	r.Input().Rebind("jump")
	r.devices.Gamepads = []host.Gamepad{{}, {RightStick: geom.V(0, -1)}}
	r.frame(0)
	wantKeys("[shift_left gamepad_rstick_up]")
	r.Input().Rebind("jump")
	r.frame(0, input.KeyEscape)
	r.frame(0, input.KeyK)
	wantKeys("[shift_left gamepad_rstick_up]")
}

func TestKeymapIsStoredByNameAndReadAsPeopleTypeIt(t *testing.T) {
	keys := host.DefaultKeys()
	keys["save"], keys["off"] = []input.Key{input.KeyWithModifier(input.KeyMouseLeft, input.ModControlShift)}, nil
	data, err := json.Marshal(keys)
	assert.NoError(t, err)
	var read host.Keymap
	assert.NoError(t, json.Unmarshal(data, &read))
	assert.NoError(t, json.Unmarshal([]byte(`{"save": [" Shift + Ctrl + MOUSE_LEFT_BUTTON"]}`), &read))
	for bad, want := range map[string]string{
		`{"off": ["a"], "x": ["spcae"]}`: `"x": no key is named "spcae"`, `{"x": ["ctrl+gamepad_a"]}`: "ctrl+gamepad_a",
		`{"x": ["meta+a"]}`: "meta+a", `{"x": [""]}`: "no key", `{"x": "a"}`: "list of keys",
	} {
		if err := json.Unmarshal([]byte(bad), &read); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", bad, err, want)
		}
	}
	if !maps.EqualFunc(read, keys, slices.Equal) {
		t.Errorf("%s was read as %v", data, read)
	}
}

func FuzzKeymap(f *testing.F) {
	f.Add([]byte(`{"jump": ["ctrl+shift+a", "wheel_up", "shift+touch_tap"]}`))
	f.Add([]byte(`{"jump": ["Ctrl + Alt"], "": []}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		var keys, again host.Keymap
		if keys.UnmarshalJSON(data) != nil {
			return
		}
		data, err := keys.MarshalJSON()
		assert.NoError(t, err)
		assert.NoError(t, again.UnmarshalJSON(data))
		if !maps.EqualFunc(keys, again, slices.Equal) {
			t.Errorf("%v came back as %v", keys, again)
		}
	})
}

func TestAimIsTheStickOrTheCursorInSteps(t *testing.T) {
	r := newRig(t, newGame(), host.Config{})
	r.devices.Cursor = geom.V(400, 300)
	r.frame(0)
	in := r.Input()
	wantEqual(t, "to the cursor", in.Aim(in.CursorWorld().Sub(geom.V(10, 0))), geom.V(1, 0))
	wantEqual(t, "with a tremble", in.Aim(in.CursorWorld().Sub(geom.V(10, .1))), geom.V(1, 0))
	wantEqual(t, "from the cursor itself", in.Aim(in.CursorWorld()), geom.Vec{})
	r.devices.Gamepads = []host.Gamepad{{Held: []input.Key{input.KeyGamepadA}, RightStick: geom.V(0, -.5)}}
	r.frame(0)
	wantEqual(t, "by the stick", in.Aim(geom.V(9, 9)), geom.V(0, -1))
	r.devices.Gamepads[0] = host.Gamepad{}
	r.frame(0)
	wantEqual(t, "with the stick let go", in.Aim(geom.V(9, 9)), geom.Vec{})
}

func TestCmdCountsAsCtrlAndAloneKeepsAKeyFromTheGame(t *testing.T) {
	r := newRig(t, newGame(), host.Config{Keys: host.Keymap{"save": {input.KeyWithModifier(input.KeyS, input.ModControl)}}})
	r.devices.Command = true
	r.down(input.KeyS, input.KeyD)
	r.wantControls("+save")
	r.devices.Command = false // on a Mac, a browser now never says that the keys are up
	r.frame(0)
	r.wantControls("-save")
	r.keys(input.KeyD)
	r.wantControls("+right")
}

func TestAToolsKeyIsNotHeldForTheGame(t *testing.T) {
	r := newRig(t, newGame(), host.Config{Keys: host.Keymap{"fire": {input.KeyPageDown}}})
	r.down(input.KeyPageDown)
	r.wantControls("")
	r.frame(0)
	r.wantControls("")
}

func TestKeyNameFollowsTheDeviceAndTheRebinding(t *testing.T) {
	r := newRig(t, newGame(), host.Config{Keys: host.Keymap{
		"jump": {input.KeyGamepadA, input.KeySpace, input.KeyZ}, "save": {input.KeyWithModifier(input.KeyS, input.ModControlShift)},
	}})
	want := func(jump, save string) {
		t.Helper()
		assert.Equal(t, []string{r.Input().KeyName("jump"), r.Input().KeyName("save")}, []string{jump, save})
	}
	want("Space", "Ctrl+Shift+S")
	r.Input().Rebind("jump")
	r.keys(input.KeyPageDown)
	want("Page Down", "Ctrl+Shift+S")
	r.keys(input.KeyGamepadY)
	want("A", "")
	r.tap(geom.V(1, 1))
	want("", "")
}
