package released

import (
	"testing"

	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/slots"
)

// That release's host stored these as a player rebound all but "use". Their form has not changed since.
func TestStoredKeysStillApply(t *testing.T) {
	h := host.New(newGame(), host.Config{
		KeyStore: slots.OpenDir("testdata/7d4dd88/settings"),
		Keys: host.Keymap{
			"jump": {input.KeySpace, input.KeyGamepadA}, "fire": {input.KeyX}, "map": {input.KeyM}, "use": {input.KeyE},
		},
	})
	for control, want := range (host.Keymap{
		"jump": {input.KeyJ, input.KeyGamepadY}, "fire": {input.KeyMouseRight}, "map": {input.KeyX}, "use": {input.KeyE},
		host.Down: {input.KeyGamepadDown, input.KeyGamepadLStickDown, input.KeySpace},
	}) {
		assert.Equal(t, h.Input().Keys(control), want)
	}
}
