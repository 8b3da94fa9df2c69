//go:build e2e

package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"image"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/tickwork/tickwork/internal/check/assert"
)

type object = map[string]any

// A browser is a page of headless Chromium, driven through its debugging pipe.
type browser struct {
	camera
	*chromium
	console         output
	t               *testing.T
	target, session string
}

// chromium is what its pages share.
type chromium struct {
	pipe    *os.File
	replies chan message
	calls   int
	pages   sync.Map // by session
}

type message struct {
	ID                int
	Method, SessionID string
	Result, Error     json.RawMessage
	Params            struct {
		Args  []struct{ Value any }
		Frame struct{ URL string }
	}
}

func openBrowser(t *testing.T, url string, size image.Point, scale int) *browser {
	t.Helper()
	cmd := exec.Command("chromium", "--headless", "--remote-debugging-pipe", "--user-data-dir="+t.TempDir(),
		"--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-dev-shm-usage", "--no-first-run",
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic")
	if os.Geteuid() == 0 {
		cmd.Args = append(cmd.Args, "--no-sandbox")
	}
	commands, pipe, err := os.Pipe()
	assert.NoError(t, err)
	answers, theirs, err := os.Pipe()
	assert.NoError(t, err)
	cmd.ExtraFiles = []*os.File{commands, theirs}
	program := start(t, cmd)
	assert.NoError(t, commands.Close())
	assert.NoError(t, theirs.Close())

	c := &chromium{pipe: pipe, replies: make(chan message, 1)}
	go c.listen(answers)
	t.Cleanup(func() {
		assert.NoError(t, pipe.Close()) // on which Chromium ends in good order
		eventually(func() bool { return !program.running() })
	})
	return c.openPage(t, url, size, scale)
}

// openPage opens another window.
func (c *chromium) openPage(t *testing.T, url string, size image.Point, scale int) *browser {
	t.Helper()
	b := &browser{chromium: c, t: t, console: output{t: t}}
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("the console has %q", b.console.lines())
		}
	})
	b.camera = camera{t: t, capture: b.screenshot}
	b.target = call[struct{ TargetID string }](b, "Target.createTarget", object{"url": "about:blank", "newWindow": true}).TargetID
	b.session = call[struct{ SessionID string }](b, "Target.attachToTarget", object{"targetId": b.target, "flatten": true}).SessionID
	c.pages.Store(b.session, b)
	b.do("Runtime.enable", nil)
	b.do("Emulation.setFocusEmulationEnabled", object{"enabled": true})
	b.do("Emulation.setDeviceMetricsOverride", object{"width": size.X, "height": size.Y, "deviceScaleFactor": scale, "mobile": false})
	b.do("Page.enable", nil)
	b.visit(url)
	return b
}

// visit returns when the page has loaded, before which no picture can be taken.
func (b *browser) visit(url string) {
	b.t.Helper()
	b.do("Page.navigate", object{"url": url})
	b.console.await("navigated to " + url)
	b.console.await("loaded")
}

func (c *chromium) listen(answers *os.File) {
	defer close(c.replies)
	for r := bufio.NewReader(answers); ; {
		text, err := r.ReadBytes(0)
		var m message
		if err != nil || json.Unmarshal(text[:len(text)-1], &m) != nil {
			return
		}
		page, _ := c.pages.Load(m.SessionID)
		switch b, known := page.(*browser); {
		case m.ID != 0:
			c.replies <- m
		case !known:
		case m.Method == "Runtime.consoleAPICalled" && len(m.Params.Args) > 0:
			b.note(m.Params.Args[0].Value)
		case m.Method == "Page.frameNavigated":
			b.note("navigated to", m.Params.Frame.URL)
		case m.Method == "Page.loadEventFired":
			b.note("loaded")
		}
	}
}

func (b *browser) note(words ...any) { _, _ = fmt.Fprintln(&b.console, words...) } // it takes every write

func call[Result any](b *browser, method string, params object) (result Result) {
	b.t.Helper()
	b.calls++
	request, err := json.Marshal(struct {
		ID      int    `json:"id"`
		Method  string `json:"method"`
		Params  object `json:"params,omitempty"`
		Session string `json:"sessionId,omitempty"`
	}{b.calls, method, params, b.session})
	assert.NoError(b.t, err)
	_, err = b.pipe.Write(append(request, 0))
	assert.NoError(b.t, err)
	select {
	case reply := <-b.replies:
		if reply.Result == nil {
			b.t.Fatalf("%s failed, or Chromium has ended: %s", method, reply.Error)
		}
		assert.NoError(b.t, json.Unmarshal(reply.Result, &result))
	case <-time.After(patience):
		b.t.Fatalf("%s got no reply", method)
	}
	return result
}

func (b *browser) do(method string, params object) { b.t.Helper(); call[struct{}](b, method, params) }

// evaluate returns the text that a script gives, once its promise is kept.
func (b *browser) evaluate(script string) string {
	b.t.Helper()
	return call[struct{ Result struct{ Value string } }](b, "Runtime.evaluate", object{"expression": script, "awaitPromise": true}).Result.Value
}

// frames is a script that waits until the page has drawn.
const frames = "new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => done(''))))"

// screenshot returns a PNG. Chromium enlarges the page by the device's scale to take
// it, and divides the place of any click or touch that comes before it has shrunk again.
func (b *browser) screenshot() []byte {
	b.t.Helper()
	file := call[struct{ Data []byte }](b, "Page.captureScreenshot", nil).Data
	b.evaluate(frames)
	return file
}

func (b *browser) click(p image.Point) {
	b.t.Helper()
	b.do("Input.dispatchMouseEvent", object{"type": "mouseMoved", "x": p.X, "y": p.Y})
	for _, kind := range []string{"mousePressed", "mouseReleased"} {
		b.do("Input.dispatchMouseEvent", object{"type": kind, "x": p.X, "y": p.Y, "button": "left", "clickCount": 1})
	}
}

func (b *browser) key(code string) {
	b.t.Helper()
	for _, kind := range []string{"keyDown", "keyUp"} {
		b.do("Input.dispatchKeyEvent", object{"type": kind, "code": code, "key": code})
	}
}
