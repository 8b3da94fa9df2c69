//go:build e2e

package e2e

import (
	"image"
	"image/color"
	"os/exec"
	"regexp"
	"testing"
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

func TestCavesIsPlayedByTouchOnAPhone(t *testing.T) {
	web, game := build(t, "web"), "github.com/tickwork/tickwork/examples/caves"
	run(t, exec.Command(web, "-game", game, "-out", t.TempDir())) // which fills the build cache, however long that takes
	server := start(t, exec.Command(web, "-game", game, "-port", "0"))
	page := regexp.MustCompile(`http://\S+`).FindString(server.await("http://127.0.0.1:"))

	b := openBrowser(t, page, image.Pt(390, 844), 1)
	b.do("Emulation.setTouchEmulationEnabled", object{"enabled": true})
	b.see("the title", showsMenu)
	play, stickRight := image.Pt(195, 440), image.Pt(125, 764)
	b.touch("touchStart", play)
	b.touch("touchEnd")
	b.see("the hearts", func(p picture) bool { return !showsMenu(p) && p.count(p.Rect, heartRed) > 100 })
	b.touch("touchStart", stickRight)
	b.see("the first slime", func(p picture) bool { return p.count(p.Rect, slimeGreen) > 30 })
}
