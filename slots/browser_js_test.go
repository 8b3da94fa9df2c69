package slots_test

import (
	"syscall/js"
	"testing"

	"github.com/tickwork/tickwork/internal/check/assert"
)

func defineStorage(descriptor string) {
	js.Global().Call("eval", `Object.defineProperty(globalThis, "localStorage", {configurable: true, `+descriptor+`})`)
}

// usePlatform gives the test a local storage of its own, which Node lacks.
func usePlatform(*testing.T) {
	defineStorage(`value: {
		items: new Map(), room: Infinity,
		get length() { return this.items.size },
		key(i) { return [...this.items.keys()][i] },
		getItem(key) { return this.items.get(key) ?? null },
		removeItem(key) { this.items.delete(key) },
		setItem(key, value) {
			if (value.length > this.room) throw new DOMException("no room", "QuotaExceededError")
			this.items.set(key, value)
		},
	}`)
}

func withRoomFor(_ *testing.T, size int, f func()) {
	js.Global().Get("localStorage").Set("room", size)
	f()
}

func TestAStorageThatIsSwitchedOffIsAnError(t *testing.T) {
	for want, descriptor := range map[string]string{
		"denied":           `get() { throw new DOMException("denied", "SecurityError") }`,
		"no local storage": `value: null`,
	} {
		defineStorage(descriptor)
		store := open(t, "game")
		_, listErr := store.List()
		_, readErr := store.Read("a")
		for _, err := range []error{listErr, readErr, store.Write("a", nil), store.Delete("a")} {
			assert.Mentions(t, err, want)
		}
	}
}
