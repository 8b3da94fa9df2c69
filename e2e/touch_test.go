//go:build e2e

package e2e

import (
	"image"
	"testing"
)

// touch sends one event, with a finger at each point.
func (b *browser) touch(kind string, fingers ...image.Point) {
	b.t.Helper()
	points := []object{}
	for id, p := range fingers {
		points = append(points, object{"id": id, "x": p.X, "y": p.Y})
	}
	b.do("Input.dispatchTouchEvent", object{"type": kind, "touchPoints": points})
}

// chord presses a key with "Control" or "Meta".
func (b *browser) chord(modifier, code, key string) {
	b.t.Helper()
	bit := map[string]int{"Control": 2, "Meta": 4}[modifier]
	b.do("Input.dispatchKeyEvent", object{"type": "keyDown", "code": modifier + "Left", "key": modifier, "modifiers": bit})
	for _, kind := range []string{"keyDown", "keyUp"} {
		b.do("Input.dispatchKeyEvent", object{"type": kind, "code": code, "key": key, "modifiers": bit})
	}
	b.do("Input.dispatchKeyEvent", object{"type": "keyUp", "code": modifier + "Left", "key": modifier})
}

func TestWebBuildTakesTapsOnAPhoneAndLeavesTheBrowserItsKeys(t *testing.T) {
	size := image.Pt(390, 480)
	b := openBrowser(t, serve(t), size, 3)
	b.do("Emulation.setTouchEmulationEnabled", object{"enabled": true})
	bell := loadSprite(t, "bell", 3*zoom)
	b.see("the bell at three times the size", func(p picture) bool {
		return p.has(bell, size.Mul(3).Div(2).Add(image.Pt(1, -2).Mul(3*16*zoom)))
	})

	// A finger that drifts by 6 points, which is 18 pixels, with frames between its events.
	goal := size.Div(2).Add(image.Pt(3*16*zoom, 0))
	b.touch("touchStart", goal)
	b.evaluate(frames)
	b.touch("touchMove", goal.Add(image.Pt(0, 6)))
	b.evaluate(frames)
	b.touch("touchEnd")
	b.console.await("path.found", `"grid_length":3`)
	b.console.await("locomotion", "completed")

	// A tap that no frame sees, since both of its events come in one script.
	b.evaluate(`{
		const target = document.querySelector("canvas"), finger = new Touch({identifier: 7, target, clientX: 100, clientY: 240});
		target.dispatchEvent(new TouchEvent("touchstart", {changedTouches: [finger], targetTouches: [finger]}));
		target.dispatchEvent(new TouchEvent("touchend", {changedTouches: [finger]}));
	} ""`)
	b.console.await("path.found")

	cancelled := b.evaluate(`[{code: "F5"}, {code: "F12"}, {code: "KeyR", key: "r", ctrlKey: true}, {code: "Equal", key: "=", metaKey: true}, {code: "F1"}]
		.filter(key => !document.querySelector("canvas").dispatchEvent(new KeyboardEvent("keydown", {...key, cancelable: true})))
		.map(key => key.code).join()`)
	if cancelled != "F1" {
		t.Errorf("the game keeps %q from the browser, want only its own F1", cancelled)
	}
}
