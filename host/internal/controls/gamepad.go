package controls

import (
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/geom"
)

const maxGamepads = 8

// standardButtons are in the order of [ebiten.StandardGamepadButton].
var standardButtons = []input.Key{
	input.KeyGamepadA, input.KeyGamepadB, input.KeyGamepadX, input.KeyGamepadY,
	input.KeyGamepadL1, input.KeyGamepadR1, input.KeyGamepadL2, input.KeyGamepadR2,
	input.KeyGamepadBack, input.KeyGamepadStart, input.KeyGamepadLStick, input.KeyGamepadRStick,
	input.KeyGamepadUp, input.KeyGamepadDown, input.KeyGamepadLeft, input.KeyGamepadRight, input.KeyGamepadHome,
}

// xinputButtons are in the order of an Xbox pad's driver, whose triggers and D-pad are axes.
var xinputButtons = []input.Key{
	input.KeyGamepadA, input.KeyGamepadB, input.KeyGamepadX, input.KeyGamepadY, input.KeyGamepadL1, input.KeyGamepadR1,
	input.KeyGamepadBack, input.KeyGamepadStart, input.KeyGamepadHome, input.KeyGamepadLStick, input.KeyGamepadRStick,
}

func (g *Gamepad) readStandard(id ebiten.GamepadID) {
	for button, key := range standardButtons {
		g.holdIf(ebiten.IsStandardGamepadButtonPressed(id, ebiten.StandardGamepadButton(button)), key)
	}
	stick := func(x, y ebiten.StandardGamepadAxis) geom.Vec {
		return geom.V(ebiten.StandardGamepadAxisValue(id, x), ebiten.StandardGamepadAxisValue(id, y))
	}
	g.LeftStick = stick(ebiten.StandardGamepadAxisLeftStickHorizontal, ebiten.StandardGamepadAxisLeftStickVertical)
	g.RightStick = stick(ebiten.StandardGamepadAxisRightStickHorizontal, ebiten.StandardGamepadAxisRightStickVertical)
}

func (g *Gamepad) holdIf(down bool, key input.Key) {
	if down {
		g.Held = append(g.Held, key)
	}
}

// A rawGamepad is a model whose layout Ebitengine does not know. What it lacks is zero.
type rawGamepad struct {
	name      string
	axisCount int
	axes      [8]float64
	buttons   [17]bool
}

func (r *rawGamepad) read(id ebiten.GamepadID) {
	r.name, r.axisCount = ebiten.GamepadName(id), ebiten.GamepadAxisCount(id)
	for i := range r.axes {
		r.axes[i] = ebiten.GamepadAxisValue(id, i)
	}
	for i := range r.buttons {
		r.buttons[i] = ebiten.IsGamepadButtonPressed(id, ebiten.GamepadButton(i))
	}
}

// guess reads a raw gamepad as most are laid out. A player can rebind what it gets wrong.
func (g *Gamepad) guess(r *rawGamepad) {
	g.LeftStick, g.RightStick = geom.V(r.axes[0], r.axes[1]), geom.V(r.axes[2], r.axes[3])
	if r.axisCount >= 6 { // each stick is followed by its trigger, which rests at -1
		g.RightStick = geom.V(r.axes[3], r.axes[4])
	}
	buttons, name := standardButtons, strings.ToLower(r.name)
	if slices.ContainsFunc([]string{"xbox", "x-box", "xinput", "x-input", "f310"}, func(model string) bool { return strings.Contains(name, model) }) {
		buttons = xinputButtons
		g.holdIf(r.axes[2] > .5, input.KeyGamepadL2)
		g.holdIf(r.axes[5] > .5, input.KeyGamepadR2)
		g.holdIf(r.axes[6] < -.5, input.KeyGamepadLeft)
		g.holdIf(r.axes[6] > .5, input.KeyGamepadRight)
		g.holdIf(r.axes[7] < -.5, input.KeyGamepadUp)
		g.holdIf(r.axes[7] > .5, input.KeyGamepadDown)
	}
	for i, key := range buttons {
		g.holdIf(r.buttons[i], key)
	}
}
