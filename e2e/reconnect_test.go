//go:build e2e

package e2e

import (
	"fmt"
	"image"
	"io"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/tickwork/tickwork/internal/check/assert"
)

// A badLine passes TCP on to a relay, until it is told to fail.
type badLine struct {
	net.Listener
	mu    sync.Mutex
	conns []*net.TCPConn
}

func newBadLine(t *testing.T, to string) *badLine {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	assert.NoError(t, err)
	l := &badLine{Listener: listener}
	t.Cleanup(func() {
		assert.NoError(t, listener.Close())
		l.reset()
	})
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			if far, err := net.Dial("tcp", to); err == nil {
				l.mu.Lock()
				l.conns = append(l.conns, near.(*net.TCPConn), far.(*net.TCPConn))
				l.mu.Unlock()
				go io.Copy(near, far) //nolint:errcheck // an error is the end of the connection
				go io.Copy(far, near) //nolint:errcheck // likewise
			}
		}
	}()
	return l
}

// fallSilent passes nothing more on over the open connections, and tells the page nothing.
// The result breaks them.
func (l *badLine) fallSilent() (breakThem func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	old := &badLine{conns: l.conns}
	l.conns = nil
	for i := 1; i < len(old.conns); i += 2 {
		_ = old.conns[i].Close() // the relay's side
	}
	return old.reset
}

func (l *badLine) reset() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, conn := range l.conns {
		_, _ = conn.SetLinger(0), conn.Close() // it may be closed already
	}
	l.conns = nil
}

// firefoxPreferences print the console, allow WebGL in software, and keep Firefox
// off the network: all but loopback goes to a proxy that is not there.
var firefoxPreferences = map[string]any{
	"devtools.console.stdout.content": true, "webgl.force-enabled": true,
	"network.proxy.type": 1, "network.proxy.socks": "127.0.0.1", "network.proxy.socks_remote_dns": true, "network.proxy.failover_direct": false,
	"network.proxy.allow_bypass": false, "network.dns.disabled": true, "network.trr.mode": 5,
	"network.captive-portal-service.enabled": false, "network.connectivity-service.enabled": false,
	"app.update.enabled": false, "app.normandy.enabled": false, "extensions.update.enabled": false, "media.gmp-manager.updateEnabled": false,
	"toolkit.telemetry.enabled": false, "toolkit.telemetry.unified": false, "datareporting.healthreport.uploadEnabled": false,
	"datareporting.policy.dataSubmissionEnabled": false, "browser.region.network.url": "", "dom.push.connection.enabled": false,
	"browser.safebrowsing.malware.enabled": false, "browser.safebrowsing.phishing.enabled": false,
	"browser.aboutwelcome.enabled": false, "browser.startup.homepage_override.mstone": "ignore", "browser.newtabpage.enabled": false,
	"browser.shell.checkDefaultBrowser": false, "termsofuse.bypassNotification": true,
}

// openFirefox returns the page's console.
func openFirefox(t *testing.T, url string) *output {
	nowhere, err := net.Listen("tcp", "127.0.0.1:0") // which accepts nothing
	assert.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, nowhere.Close()) })
	profile, preferences := t.TempDir(), fmt.Sprintf("user_pref(\"network.proxy.socks_port\", %d);\n", nowhere.Addr().(*net.TCPAddr).Port)
	for name, value := range firefoxPreferences {
		preferences += fmt.Sprintf("user_pref(%q, %#v);\n", name, value)
	}
	assert.NoError(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(preferences), 0o644))
	cmd := exec.Command("firefox-esr", "--no-remote", "--profile", profile, "--width", "450", "--height", "400", url)
	cmd.Env = append(newDisplay(t).env, "HOME="+profile, "MOZ_CRASHREPORTER_DISABLE=1")
	return &start(t, cmd).output
}

// The first connection is reset. The second falls silent, and breaks while the page is closing it.
func TestAPageReconnectsAndEndsInTheSameHash(t *testing.T) {
	program, page := build(t, "cmd/demo"), serve(t)
	for name, open := range map[string]func(*testing.T, string) *output{
		"Chromium": func(t *testing.T, url string) *output { return &openBrowser(t, url, image.Pt(400, 300), 1).console },
		"Firefox":  openFirefox,
	} {
		t.Run(name, func(t *testing.T) {
			const ticks = "720"
			server := startRelay(t)
			line := newBadLine(t, strings.TrimPrefix(server.URL(), "ws://"))
			cmd := exec.Command(program, "-headless", "-json", "-join", server.URL()+"/m", "-players", "2", "-ticks", ticks, "-script", "-")
			cmd.Stdin = strings.NewReader("1 walk 25 16\n200 walk 20 18\n400 quest")
			other := start(t, cmd)
			server.log.await("peer connected", "player=1")
			console := open(t, page+"&mute&name=page&ticks="+ticks+"&join="+url.QueryEscape("ws://"+line.Addr().String()+"/m"))
			server.log.await("match started")

			line.reset()
			server.log.await("peer connected", "name=page")
			breakThem := line.fallSilent()
			server.log.await("peer connected", "name=page")
			breakThem()

			want := parseSummary(t, other.await(`"hash"`))
			assert.Mentions(t, console.await("hash"), want.Hash)
			assert.Equal(t, server.Stats().Desyncs, 0)
		})
	}
}
