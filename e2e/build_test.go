//go:build e2e

package e2e

import (
	"archive/zip"
	"image"
	"image/color"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/internal/check/assert"
)

func TestTheZipForTheWebLoadsWithABarAndPlaysWithNoTools(t *testing.T) {
	command, folder := build(t, "cmd/tickwork"), filepath.Join(t.TempDir(), "Fox & Stars")
	run(t, exec.Command(command, "new", "-engine", "..", folder))
	run(t, exec.Command(command, "build", "-for", "web", "-o", filepath.Join(folder, "dist"), folder))
	site, err := zip.OpenReader(filepath.Join(folder, "dist", "fox-stars-web.zip"))
	assert.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, site.Close()) })

	// The site lies in a folder, as on itch.io, and the game's second half is slow to come.
	secondHalf := make(chan struct{})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		file, err := fs.ReadFile(site, strings.TrimPrefix(r.URL.Path, "/html/7/"))
		if err != nil {
			http.NotFound(w, r)
			return
		}
		if strings.HasSuffix(r.URL.Path, ".wasm") {
			_, _ = w.Write(file[:len(file)/2])
			file = file[len(file)/2:]
			select {
			case <-secondHalf:
			case <-r.Context().Done():
			}
		}
		_, _ = w.Write(file)
	}))
	t.Cleanup(server.Close)

	b := openBrowser(t, server.URL+"/html/7/index.html", image.Pt(960, 600), 1)
	fur := color.NRGBA{R: 244, G: 132, B: 66}
	assert.Equal(t, b.evaluate("document.title"), "Fox & Stars")
	b.until("the bar is half full", "Math.abs(document.querySelector('progress').position - .5) < .02")
	b.see("the icon", func(p picture) bool { return p.count(p.Rect, fur) > 500 })
	close(secondHalf)

	left, middle := image.Rect(0, 0, 200, 600), image.Rect(300, 0, 960, 600)
	b.see("the fox at its start", func(p picture) bool { return p.count(left, fur) > 200 })
	b.key("F1")
	b.do("Input.dispatchKeyEvent", object{"type": "keyDown", "code": "ArrowRight", "key": "ArrowRight"})
	b.see("the fox after a run, and no inspector", func(p picture) bool {
		return p.count(middle, fur) > 200 && p.count(p.Rect, toolBack) < 1000
	})
}
