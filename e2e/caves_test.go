//go:build e2e

package e2e

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/internal/check/assert"
)

var (
	heartRed   = color.NRGBA{R: 0xf0, G: 0x43, B: 0x5a}
	slimeGreen = color.NRGBA{R: 0x62, G: 0xc8, B: 0x4e}
)

func showsMenu(p picture) bool { return p.count(p.Rect, toolAccent) > 8000 }

// showsHeart looks for one of the five in the window's corner.
func showsHeart(p picture, n int) bool {
	return p.count(around(image.Pt(50+36*n, 38), 15), heartRed) > 150
}

func TestCavesIsPlayedSavedAndLoadedByKeys(t *testing.T) {
	fifthHeart := func(p picture) bool { return showsHeart(p, 5) }
	w := openWindow(t, "Caves", build(t, "examples/caves"))
	w.see("the title", showsMenu)
	w.do("key Return")
	w.see("five hearts", fifthHeart)
	w.do("key Escape")
	w.see("the pause menu", showsMenu)
	w.do("key --delay 500 Down Return Return")
	w.see("the game again", fifthHeart)

	// A hero who only runs meets the first slime.
	w.do("keydown Right")
	w.see("a lost heart", func(p picture) bool { return showsHeart(p, 1) && !fifthHeart(p) })
	w.do("keyup Right key Escape")
	w.see("the pause menu", showsMenu)
	w.do("key --delay 500 Down Down Return Return")
	w.see("the saved hearts", fifthHeart)
}

// litRow returns the middle of the menu's selected row, or else 0.
func litRow(p picture) (y int) {
	x, first := p.Rect.Dx()/2-165, 0
	for y = range p.Rect.Dy() {
		if lit := alike(p.NRGBAAt(x, y), toolAccent); lit && first == 0 {
			first = y
		} else if !lit && first != 0 {
			return (first + y) / 2
		}
	}
	return 0
}

// seeRow waits for a menu whose selected row is at a height.
func (c *camera) seeRow(what string, y int) {
	c.t.Helper()
	c.see(what, func(p picture) bool { return max(litRow(p)-y, y-litRow(p)) <= 3 })
}

func TestCavesMenusAskAndKeepTheirKeysAfterARebinding(t *testing.T) {
	w := openWindow(t, "Caves", build(t, "examples/caves"))
	press := func(key, what string, y int) { t.Helper(); w.do("key", key); w.seeRow(what, y) }
	stored := func(name, want string) {
		t.Helper()
		if !eventually(func() bool {
			data, err := os.ReadFile(filepath.Join(w.config, "tickwork-caves", name+".save"))
			return err == nil && strings.Contains(string(data), want)
		}) {
			t.Fatalf("%s never held %q", name, want)
		}
	}
	w.seeRow("the title", 346)
	press("Up", "Controls", 496)
	w.do("keydown Return sleep 1.5 keyup Return") // which the display repeats
	w.seeRow("the keys", 244)
	press("Down", "Right", 294)
	press("Down", "Drop", 344)
	w.do("key --delay 700 Return space")
	stored("keys", `"tickwork.down":["gamepad_down","gamepad_lstick_down","space"]`)
	w.seeRow("Drop on Space", 344)
	press("Escape", "the title with the new hint", 496)
	press("Down", "Play", 346)
	w.do("key space")
	w.see("the game", func(p picture) bool { return showsHeart(p, 5) })

	for _, again := range []bool{false, true} {
		press("Escape", "the pause menu", 294)
		press("Down", "Save", 344)
		press("space", "the slots", 319)
		w.do("key space")
		if again {
			w.seeRow("the question", 396)
			press("Down", "Overwrite", 446)
			w.do("key space")
		}
		stored("1", "")
		w.see("the word Saved", func(p picture) bool { return !showsMenu(p) && p.count(around(image.Pt(600, 692), 25), toolBack) > 500 })
	}
}

func openCaves(t *testing.T) *browser {
	page := serveGame(t, "examples/caves")
	b := openBrowser(t, "about:blank", phoneSize, 1)
	b.do("Emulation.setTouchEmulationEnabled", object{"enabled": true})
	b.visit(page)
	b.seeRow("the title", 408)
	return b
}

// taps sends some taps within one script, a frame apart, so that they are as quick as a real double tap.
func (b *browser) taps(at image.Point, times int, end string) {
	b.t.Helper()
	b.evaluate(fmt.Sprintf(`(async () => {
		const target = document.querySelector("canvas"), frame = () => new Promise(requestAnimationFrame);
		await new Promise(done => setTimeout(done, 500)); // so as not to double the tap before
		for (let i = 0; i < %d; i++) {
			const finger = new Touch({identifier: i, target, clientX: %d, clientY: %d});
			target.dispatchEvent(new TouchEvent("touchstart", {changedTouches: [finger], targetTouches: [finger]}));
			await frame(); await frame();
			target.dispatchEvent(new TouchEvent(%q, {changedTouches: [finger]}));
			await frame();
		}
		await frame();
		return "";
	})()`, times, at.X, at.Y, end))
}

func TestCavesIsPlayedByTouchOnAPhone(t *testing.T) {
	b := openCaves(t)
	pause, stickRight := image.Pt(356, 34), image.Pt(125, 764)
	row := func(y int) image.Point { return image.Pt(195, y) }
	playing := func(p picture) bool { return !showsMenu(p) && p.count(p.Rect, heartRed) > 100 }
	b.taps(row(558), 1, "touchcancel")
	b.seeRow("the title, after a cancelled touch on Controls", 408)
	b.taps(row(408), 1, "touchend")
	b.see("the hearts", playing)

	b.taps(pause, 1, "touchend")
	b.seeRow("the pause menu", 356)
	b.taps(row(417), 2, "touchend")
	b.seeRow("the slots, after a double tap on Save", 381)
	assert.Equal(t, b.evaluate("String(localStorage.length)"), "0")
	b.taps(row(381), 1, "touchend")
	b.see("the word Saved", playing)
	assert.Equal(t, b.evaluate("String(localStorage.length)"), "1")

	b.taps(pause, 1, "touchend")
	b.taps(row(556), 1, "touchend")
	b.seeRow("the question on giving up", 448)
	b.taps(row(448), 1, "touchend")
	b.taps(row(356), 1, "touchend")
	b.see("the game again", playing)
	b.touch("touchStart", stickRight)
	b.see("the first slime", func(p picture) bool { return p.count(p.Rect, slimeGreen) > 30 })
}

func TestNineGamepadsOfNoKnownLayoutWorkAMenuByAStick(t *testing.T) {
	b := openCaves(t)
	b.evaluate(`window.pads = Array.from({length: 9}, (_, index) => ({
		index, id: "Plain pad", mapping: "", connected: true, axes: [0, 0], buttons: Array.from({length: 10}, () => ({pressed: false, value: 0})),
	}));
	navigator.getGamepads = () => pads; ""`)
	b.evaluate(frames)
	b.evaluate(`pads[3].axes[1] = 1; ""`)
	b.seeRow("Load", 458)
}
