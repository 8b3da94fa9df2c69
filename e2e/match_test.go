//go:build e2e

package e2e

import (
	"image"
	"net/url"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// The match lasts a minute, in which the page must load a second time.
const matchTicks = "3600"

func TestAWindowABrowserAndA386BuildFinishOneMatch(t *testing.T) {
	program, small, page := build(t, "cmd/demo"), build(t, "cmd/demo", "GOARCH=386", "CGO_ENABLED=0"), serve(t)
	recording := filepath.Join(t.TempDir(), "match.replay")
	w := openWindow(t, "Tickwork", program, "-json", "-serve", "127.0.0.1:0", "-players", "3", "-ticks", matchTicks,
		"-name", "Ann", "-wood", "80", "-record", recording)
	match := regexp.MustCompile(`ws://\S+`).FindString(w.complaints.await("ws://"))
	const pageRow = 17.5       // where no hero starts
	size := image.Pt(640, 480) // small, since both pictures are drawn in software
	w.settle(windowSize, heroStart)
	w.do("windowsize", w.id, size.X, size.Y)
	at := w.settle(size, heroStart)

	page += "&name=Bob&ticks=" + matchTicks + "&join=" + url.QueryEscape(match)
	b := openBrowser(t, page, size, 1)
	b.settle(size, heroStart)
	cmd := exec.Command(small, "-headless", "-json", "-join", match, "-ticks", matchTicks, "-name", "Cy", "-script", "-")
	cmd.Stdin = strings.NewReader("1 build hut\n2 confirm 25 17\n1500 walk 23 18")
	third := start(t, cmd)
	third.await("construct")

	t.Log("each plays their own hero")
	b.seeSprite("the page's own wood", "icon/wood", image.Pt(22, 22)) // from then on it has a hero
	b.click(at(heroStart.X, pageRow))
	b.console.await("locomotion", "completed")
	w.seeSprite("the window's own wood", "icon/wood", image.Pt(22, 22))
	w.click(at(19.5, 17.5))
	w.await("locomotion", "completed")
	third.await("building.placed")
	hut := loadSprite(t, "hut", zoom)
	showsHut := func(p picture) bool {
		_, found := p.find(hut, p.Rect)
		return found
	}
	w.see("the third player's hut", showsHut)

	t.Log("a reloaded page gets its hero back")
	b.visit(page)
	b.see("the hut after a reload", showsHut)

	w.awaitEnd()
	third.awaitEnd()
	replayed := headless(t, program, "-replay", recording)
	for wood, lines := range map[int][]*output{80: {&w.output, &b.console}, 50: {&third.output}} {
		for _, peer := range lines {
			s := parseSummary(t, peer.await(`"hash"`))
			if peer == &b.console && s.Hero.Y != pageRow {
				t.Errorf("the page ended with a hero that it never sent to row %v: %+v", pageRow, s.Hero)
			}
			if s.Hash != replayed.Hash || s.Wood != wood {
				t.Errorf("a peer ended in %+v, want %d wood and the replay's hash %s", s, wood, replayed.Hash)
			}
		}
	}
}
