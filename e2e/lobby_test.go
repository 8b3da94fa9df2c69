//go:build e2e

package e2e

import (
	"fmt"
	"image"
	"log/slog"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/relay"
)

// A loggedRelay runs in the test's process.
type loggedRelay struct {
	*relay.Server
	log *output
}

func startRelay(t *testing.T) loggedRelay {
	log := &output{t: t}
	server, err := relay.Listen("127.0.0.1:0", relay.Config{Logger: slog.New(slog.NewTextHandler(log, nil))})
	assert.NoError(t, err)
	t.Cleanup(func() {
		assert.NoError(t, server.Close())
		if t.Failed() {
			t.Logf("the relay logged:\n%s", strings.Join(log.lines(), "\n"))
		}
	})
	return loggedRelay{server, log}
}

// press sends keys, with a frame after each.
func (b *browser) press(codes ...string) {
	b.t.Helper()
	for _, code := range codes {
		b.key(code)
		b.evaluate(frames)
	}
}

func (b *browser) typeText(text string) {
	b.t.Helper()
	for _, r := range text {
		b.do("Input.dispatchKeyEvent", object{"type": "keyDown", "key": string(r), "text": string(r)})
		b.do("Input.dispatchKeyEvent", object{"type": "keyUp", "key": string(r)})
	}
	b.evaluate(frames)
}

// until waits for a script to give true.
func (b *browser) until(what, script string) {
	b.t.Helper()
	if !eventually(func() bool { return b.evaluate("String("+script+")") == "true" }) {
		b.t.Fatal("it never came to be that ", what)
	}
}

// setHidden minimizes the page's window, or shows it again.
func (b *browser) setHidden(hidden bool) {
	b.t.Helper()
	b.do("Emulation.setFocusEmulationEnabled", object{"enabled": !hidden}) // which would keep it in sight
	window := call[struct{ WindowID int }](b, "Browser.getWindowForTarget", nil).WindowID
	b.do("Browser.setWindowBounds", object{"windowId": window, "bounds": object{"windowState": map[bool]string{true: "minimized", false: "normal"}[hidden]}})
	b.until("the page is hidden or shown", fmt.Sprint("document.hidden === ", hidden))
}

// eavesdrop gives a page the function loud, which tells whether it is making a sound.
const eavesdrop = `{
	const connect = AudioNode.prototype.connect;
	window.loud = () => false;
	AudioNode.prototype.connect = function (to) {
		const analyser = this.context.createAnalyser(), samples = new Float32Array(2048);
		connect.call(this, analyser);
		window.loud = () => { analyser.getFloatTimeDomainData(samples); return samples.some(s => s != 0) };
		return connect.call(this, to);
	};
}`

// Both pages are windows of one browser, as when an author tries a game out.
func TestCavesIsHostedJoinedByCodeReloadedAndHiddenForAMinute(t *testing.T) {
	const hiddenFor, rate = time.Minute, 60
	server, size := startRelay(t), image.Pt(400, 360) // small, since it is drawn in software
	page := serveGame(t, "examples/caves") + "?utm_source=news&relay=" + url.QueryEscape(server.URL())
	showsAMenu := func(p picture) bool { return p.count(p.Rect, toolAccent) > 2000 }
	plays := func(p picture) bool { return !showsAMenu(p) && p.count(p.Rect, heartRed) > 100 }

	// The match is as short as it can be: the minute, and what a reload takes on this machine.
	ann := openBrowser(t, "about:blank", size, 1)
	began := time.Now()
	ann.visit(page)
	ann.see("the title", showsAMenu)
	page += fmt.Sprint("&ticks=", int((hiddenFor+8*time.Second+2*time.Since(began)).Seconds()*rate))
	ann.visit(page)
	bo := ann.openPage(t, "about:blank", size, 1)
	bo.do("Page.addScriptToEvaluateOnNewDocument", object{"source": eavesdrop})
	bo.visit(page)

	ann.see("the title", showsAMenu)
	ann.press("ArrowDown", "ArrowDown", "Enter", "ArrowDown", "Enter")
	ann.until("the address is a link to the match", `location.search.includes("join=")`)
	code := ann.evaluate(`new URLSearchParams(location.search).get("join")`)
	bo.see("the title", showsAMenu)
	bo.press("ArrowDown", "ArrowDown", "Enter", "ArrowUp", "ArrowUp", "ArrowUp", "Enter")
	bo.typeText(strings.ToLower(code))
	bo.until("he is in the waiting room", `location.search.includes("join=`+code+`")`)
	ann.press("Enter")
	bo.press("Enter")
	server.log.await("peer connected", "player=2")
	server.log.await("match started")

	bo.do("Page.reload", nil)
	bo.console.await("loaded")
	server.log.await("peer connected", "player=2")
	bo.see("the game after a reload", plays)
	bo.press("Space")
	bo.until("there is music", "loud()")

	bo.do("Input.dispatchKeyEvent", object{"type": "keyDown", "code": "ArrowLeft", "key": "ArrowLeft"})
	bo.setHidden(true)
	end, commands := time.Now().Add(hiddenFor), server.Stats().Commands
	bo.until("the music has stopped", "!loud()")
	for time.Now().Before(end) {
		ann.press("Space")
		assert.Equal(t, bo.evaluate("String(loud())"), "false")
		time.Sleep(min(5*time.Second, time.Until(end)))
	}
	stats := server.Stats()
	assert.Equal(t, []any{stats.Connections, stats.Closed["silent"], stats.Commands > commands+10}, []any{2, int64(0), true})
	bo.setHidden(false)
	bo.until("the music goes on", "loud()")

	ending := regexp.MustCompile(`tick \d+, with the hash \w+`)
	assert.Equal(t, ending.FindString(bo.console.await("the hash")), ending.FindString(ann.console.await("the hash")))
	connections := strings.Count(strings.Join(server.log.lines(), "\n"), "peer connected")
	assert.Equal(t, []any{connections, server.Stats().Desyncs}, []any{3, int64(0)})
}

func TestAPageWithNoMatchOffersToTryAgainOrGoBack(t *testing.T) {
	server := startRelay(t)
	b := openBrowser(t, serveGame(t, "examples/caves")+"?join=BBBBBBBB&relay="+url.QueryEscape(server.URL()), image.Pt(400, 360), 1)
	for _, keys := range [][]string{{"Enter"}, {"ArrowDown", "Enter"}} {
		b.console.await("there is no such match")
		b.evaluate(frames)
		b.press(keys...)
	}
	b.until("the address has no code", `!location.search.includes("join")`)
	b.press("Enter")
	b.see("a game played alone", func(p picture) bool { return p.count(p.Rect, heartRed) > 100 })
}
