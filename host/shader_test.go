package host_test

import (
	"bytes"
	"image"
	"image/png"
	"testing"
	"testing/fstest"

	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/sprite"
)

func kage(body string) fstest.MapFS {
	return fstest.MapFS{"fx/a.kage": {Data: []byte("//kage:unit pixels\npackage main\n\nvar Time, Blue float\n\nfunc Fragment(_ vec4, src vec2) vec4 {\n" + body + "\n}\n")}}
}

func TestAShaderThatDoesNotCompileGivesItsFileAndLine(t *testing.T) {
	for body, place := range map[string]string{"return glow": "fx/a.kage:7:", "\nreturn vec4(1": "fx/a.kage:8:", "x := 1.0\n\nreturn x": "fx/a.kage:9:"} {
		_, err := host.LoadShader(kage(body), "fx/a.kage")
		assert.Mentions(t, err, place)
	}
	_, err := host.LoadShader(fstest.MapFS{"a.kage": {Data: []byte("package main")}}, "a.kage")
	assert.Mentions(t, err, "a.kage:", "Fragment")
}

// skin is a sheet whose second frame, trimmed by a pixel on the left, has a nine-patch.
func skin(t *testing.T, centerWidth string) *sprite.Sheet {
	var picture bytes.Buffer
	assert.NoError(t, png.Encode(&picture, image.NewAlpha(image.Rect(0, 0, 40, 20))))
	sheet, err := sprite.Load(fstest.MapFS{"ui.png": {Data: picture.Bytes()}, "ui.json": {Data: []byte(`{"frames": [
		{"frame": {"x": 0, "y": 0, "w": 16, "h": 16}, "duration": 1},
		{"frame": {"x": 20, "y": 2, "w": 15, "h": 16}, "duration": 1, "trimmed": true, "spriteSourceSize": {"x": 1, "y": 0, "w": 15, "h": 16}, "sourceSize": {"w": 16, "h": 16}}],
		"meta": {"image": "ui.png", "slices": [{"name": "hit", "keys": [{"frame": 0, "bounds": {"x": 0, "y": 0, "w": 4, "h": 4}}]},
		{"name": "box", "keys": [{"frame": 1, "bounds": {"x": 0, "y": 4, "w": 12, "h": 12}, "center": {"x": 3, "y": 3, "w": ` + centerWidth + `, "h": 6}}]}]}}`)}}, "ui.json")
	assert.NoError(t, err)
	return sheet
}

func TestANinePatchComesFromASliceAndIsReloadedInPlace(t *testing.T) {
	art, err := host.NewArt(host.ArtConfig{}, skin(t, "6"))
	assert.NoError(t, err)
	patch := art.NinePatch("ui/box")
	assert.Equal(t, []image.Rectangle{patch.Source, patch.Center}, []image.Rectangle{image.Rect(20, 6, 31, 18), image.Rect(22, 9, 28, 15)})
	assert.Panics(t, `["ui/box"]`, func() { art.NinePatch("ui/hit") })

	patch.Zoom = 3
	assert.NoError(t, art.Reload(skin(t, "2")))
	assert.Equal(t, []any{patch.Center.Dx(), patch.Zoom}, []any{2, 3.0})
}
