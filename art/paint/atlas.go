package main

import (
	"cmp"
	"fmt"
	"strings"
)

const (
	sheetWidth = 768
	gutter     = 1 // keeps a scaled frame from picking up its neighbour's pixels
)

// pack lays the sprites out in rows and returns the sheet, its atlas with a sprite to a
// line, and the same as Aseprite would export it.
func pack(all []sprite) (sheet *canvas, atlas, export []byte) {
	sheet = newCanvas(sheetWidth, sheetWidth)
	x, y, bottom := gutter, gutter, 0
	var entries []string
	var e asepriteExport
	for _, s := range all {
		if x+len(s.frames)*(s.frames[0].w+gutter) > sheetWidth {
			x, y = gutter, bottom
		}
		var frames []string
		e.add(s, x, y)
		for _, f := range s.frames {
			sheet.draw(x, y, f)
			frames = append(frames, jsonBox(x, y, f.w, f.h))
			x, bottom = x+f.w+gutter, max(bottom, y+f.h+gutter)
		}
		entries = append(entries, fmt.Sprintf(
			`    %q: {"origin": {"x": %d, "y": %d}, "frame_ms": %d, "loop": %t, "border": %d, "frames": [%s]}`,
			s.name, s.origin.X, s.origin.Y, s.frameMS, s.loop, s.border, strings.Join(frames, ", ")))
	}
	if bottom > sheet.h {
		panic("paint: the sprites do not fit on the sheet; raise sheetWidth")
	}
	atlas = fmt.Appendf(nil, "{\n  \"image\": \"sprites.png\",\n  \"sprites\": {\n%s\n  }\n}\n", strings.Join(entries, ",\n"))
	return sheet.crop(0, 0, sheetWidth, bottom), atlas, e.json()
}

// An asepriteExport has a tag for each sprite, a slice for the origins, and one for each nine-patch.
type asepriteExport struct{ frames, tags, origins, patches []string }

func jsonBox(x, y, w, h int) string {
	return fmt.Sprintf(`{"x": %d, "y": %d, "w": %d, "h": %d}`, x, y, w, h)
}

// add takes a sprite whose frames lie in a row from x, y.
func (e *asepriteExport) add(s sprite, x, y int) {
	first, w, h := len(e.frames), s.frames[0].w, s.frames[0].h
	for i := range s.frames {
		e.frames = append(e.frames, fmt.Sprintf(`{"filename": "village %d.aseprite", "frame": %s, "duration": %d}`,
			first+i, jsonBox(x+i*(w+gutter), y, w, h), cmp.Or(s.frameMS, 100)))
	}
	repeat := `, "repeat": "1"`
	if s.loop {
		repeat = ""
	}
	e.tags = append(e.tags, fmt.Sprintf(`{"name": %q, "from": %d, "to": %d, "direction": "forward"%s}`, s.name, first, len(e.frames)-1, repeat))
	e.origins = append(e.origins, fmt.Sprintf(`{"frame": %d, "bounds": %s, "pivot": {"x": %d, "y": %d}}`, first, jsonBox(0, 0, w, h), s.origin.X, s.origin.Y))
	if s.border > 0 {
		e.patches = append(e.patches, fmt.Sprintf(`{"name": %q, "keys": [{"frame": %d, "bounds": %s, "center": %s}]}`,
			s.name, first, jsonBox(0, 0, w, h), jsonBox(s.border, s.border, w-2*s.border, h-2*s.border)))
	}
}

func (e *asepriteExport) json() []byte {
	list := func(items []string) string { return "[\n" + strings.Join(items, ",\n") + "\n]" }
	slices := append(e.patches, `{"name": "origin", "keys": `+list(e.origins)+"}")
	return fmt.Appendf(nil, `{"frames": %s, "meta": {"image": "sprites.png", "frameTags": %s, "slices": %s}}`+"\n", list(e.frames), list(e.tags), list(slices))
}
