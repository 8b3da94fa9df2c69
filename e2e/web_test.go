//go:build e2e

package e2e

import (
	"image"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"testing"

	"github.com/tickwork/tickwork/geom"
)

// serve builds the demo for the browser and returns its address.
func serve(t *testing.T) string { return serveGame(t, "cmd/demo") + "?json&villagers=0" }

func serveGame(t *testing.T, dir string) string {
	t.Helper()
	folder := t.TempDir()
	run(t, exec.Command(build(t, "cmd/tickwork"), "build", "-for", "web", "-tools", "-o", folder, "../"+dir))
	server := httptest.NewServer(http.FileServer(http.Dir(folder)))
	t.Cleanup(server.Close)
	return server.URL + "/"
}

func TestWebBuildTakesClicksOnAHighDPIDisplay(t *testing.T) {
	size := image.Pt(820, 520)
	b := openBrowser(t, serve(t), size, 2)
	bell := loadSprite(t, "bell", 2*zoom)
	b.see("the bell at twice the size", func(p picture) bool { return p.has(bell, size.Add(image.Pt(1, -2).Mul(2*16*zoom))) })
	b.click(size.Div(2).Add(image.Pt(3*16*zoom, 0)))
	b.console.await("path.found", `"grid_length":3`)
	b.key("F1")
	b.see("the inspector", func(p picture) bool { return p.count(p.Rect, toolAccent) > 10_000 })
}

func TestWebBuildWalksOnAClickAndKeepsAQuickSave(t *testing.T) {
	url := serve(t)
	b := openBrowser(t, url, windowSize, 1)

	b.click(b.settle(windowSize, heroStart)(25.5, 16.5))
	b.console.await("path.found", `"grid_length":3`)
	b.console.await("locomotion", "completed")
	walked := geom.V(25.5, 16.5)
	b.seeSprite("the hero after a walk", "hero/idle/right", b.settle(windowSize, walked)(walked.X, walked.Y))

	b.chord("Meta", "KeyS", "s")
	saved := eventually(func() bool { return b.evaluate("String(localStorage.length)") == "1" })
	if !saved {
		t.Fatal("Cmd+S stored no save")
	}
	b.visit(url)
	b.settle(windowSize, heroStart)
	b.key("F9")
	b.settle(windowSize, walked)
}
