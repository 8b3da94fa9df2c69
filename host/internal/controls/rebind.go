package controls

import (
	"maps"
	"slices"

	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/host/internal/ui"
)

// Rebind waits, from the next frame on, for the player to press a key, and binds
// it to the control. A gamepad's button replaces the control's gamepad buttons, and
// any other key its keyboard keys and mouse buttons. The tools and the four ways
// give that key up. Escape, the key of the pause menu, a touch or a click on the UI
// cancels. Meanwhile the game sees no input, and the press itself does nothing
// else. The change goes to the KeyStore.
func (in *Input) Rebind(c Control) {
	in.bound(c)
	in.rebinding, in.swappable = c, nil
}

// Rebinding returns the control that [Input.Rebind] waits for, or else "".
func (in *Input) Rebinding() Control { return in.rebinding }

// ResetKeys undoes all of the player's rebinding, in the KeyStore too.
func (in *Input) ResetKeys() {
	maps.DeleteFunc(in.player, func(c Control, _ []input.Key) bool { _, known := in.game[c]; return known })
	in.update()
	in.storeKeys(slices.Collect(maps.Keys(in.game)))
}

// RebindAmong is Rebind, in which another of some controls that has the new key loses it.
// If it has no other on that device, it gets the old ones.
func (in *Reader) RebindAmong(c Control, others []Control) {
	in.Rebind(c)
	in.swappable = others
}

// Interrupt ends a rebinding or the editing of a text.
func (in *Reader) Interrupt() { in.rebinding, in.editing = "", nil }

func (in *Reader) finishRebinding(shown *ui.Areas) {
	c := in.rebinding
	key, pressed := in.firstPress()
	cancelled := key == input.KeyEscape || in.fingers.landedOnUI || kindOf(key).device == input.TouchDevice ||
		key == input.KeyMouseLeft && in.covered && !shown.Button(in.cursor).AwaitsKey ||
		in.config.HasPauseMenu && c != ToggleMenu && slices.Contains(in.keys[ToggleMenu], key)
	if pressed && !cancelled {
		in.choose(c, key)
	}
	if pressed || cancelled {
		in.rebinding = ""
	}
	in.TakeAll()
}

// choose binds the player's key to a control.
func (in *Input) choose(c Control, key input.Key) {
	sameDevice := func(other input.Key) bool {
		return isGamepad(other) == isGamepad(key) && kindOf(other).device != input.TouchDevice
	}
	kept := slices.DeleteFunc(in.Keys(c), sameDevice)
	freed, changed := without(except(in.keys[c], kept), key), []Control{c}
	in.player[c] = append(kept, key)
	for _, other := range in.swappable {
		if other != c && slices.Contains(in.bound(other), key) {
			left := without(in.Keys(other), key)
			if !slices.ContainsFunc(left, sameDevice) {
				left = append(left, freed...)
			}
			in.player[other], changed = left, append(changed, other)
		}
	}
	in.update()
	in.storeKeys(changed)
}
