package controls

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
)

func TestAGamepadOfUnknownLayoutHasItsSticksAndButtons(t *testing.T) {
	for _, c := range []struct {
		raw  rawGamepad
		want Gamepad
	}{
		{rawGamepad{"USB Joystick", 2, [8]float64{1, -1}, [17]bool{9: true}}, Gamepad{LeftStick: geom.V(1, -1), Held: []input.Key{input.KeyGamepadStart}}},
		{rawGamepad{"Twin USB", 4, [8]float64{0, 0, .5, 1}, [17]bool{}}, Gamepad{RightStick: geom.V(.5, 1)}},
		{rawGamepad{"With triggers at rest", 6, [8]float64{0, 0, -1, 0, 0, -1}, [17]bool{}}, Gamepad{}},
		{
			rawGamepad{"Microsoft X-Box 360 pad", 8, [8]float64{0, 0, -1, 1, 0, 1, 0, -1}, [17]bool{7: true}},
			Gamepad{RightStick: geom.V(1, 0), Held: []input.Key{input.KeyGamepadR2, input.KeyGamepadUp, input.KeyGamepadStart}},
		},
	} {
		var got Gamepad
		got.guess(&c.raw)
		assert.Equal(t, got, c.want)
	}
}

func TestKeysAndButtonsHaveEbitenginesCodes(t *testing.T) {
	codes := map[input.Key]ebiten.Key{}
	for _, k := range keyboardKeys() {
		codes[k.Key] = k.code
	}
	for key, want := range map[input.Key]ebiten.Key{
		input.KeyW: ebiten.KeyW, input.Key7: ebiten.KeyDigit7, input.KeyLeft: ebiten.KeyArrowLeft, input.KeyPageDown: ebiten.KeyPageDown,
		input.KeyNumPeriod: ebiten.KeyNumpadDecimal, input.KeyNum7: ebiten.KeyNumpad7, input.KeyControlRight: ebiten.KeyControlRight,
	} {
		assert.Equal(t, codes[key], want)
	}
	for button, want := range map[ebiten.StandardGamepadButton]input.Key{
		ebiten.StandardGamepadButtonRightLeft: input.KeyGamepadX, ebiten.StandardGamepadButtonFrontBottomLeft: input.KeyGamepadL2,
		ebiten.StandardGamepadButtonCenterRight: input.KeyGamepadStart, ebiten.StandardGamepadButtonLeftLeft: input.KeyGamepadLeft,
		ebiten.StandardGamepadButtonMax: input.KeyGamepadHome,
	} {
		assert.Equal(t, standardButtons[button], want)
	}
}
