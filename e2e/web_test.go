//go:build e2e

package e2e

import (
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
)

// serve builds the demo for the browser and returns its address.
func serve(t *testing.T) string { return serveGame(t, "cmd/demo") + "?json&villagers=0" }

func serveGame(t *testing.T, dir string) string {
	t.Helper()
	web, game, folder := build(t, "web"), "../"+dir, t.TempDir()
	run(t, exec.Command(web, "-game", game, "-out", folder)) // which also fills the build cache, however long that takes
	for _, name := range []string{"index.html", "demo.wasm", "wasm_exec.js", "icon.png"} {
		_, err := os.Stat(filepath.Join(folder, name))
		assert.NoError(t, err)
	}
	server := start(t, exec.Command(web, "-game", game, "-port", "0"))
	return regexp.MustCompile(`http://\S+`).FindString(server.await("http://127.0.0.1:"))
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
