package main

import (
	"fmt"
	"strings"
)

const (
	sheetWidth = 768
	gutter     = 1 // keeps a scaled frame from picking up its neighbour's pixels
)

// pack lays the sprites out in rows and returns the sheet and its atlas, a sprite to a line.
func pack(all []sprite) (sheet *canvas, atlas []byte) {
	sheet = newCanvas(sheetWidth, sheetWidth)
	x, y, bottom := gutter, gutter, 0
	var entries []string
	for _, s := range all {
		if x+len(s.frames)*(s.frames[0].w+gutter) > sheetWidth {
			x, y = gutter, bottom
		}
		var frames []string
		for _, f := range s.frames {
			sheet.draw(x, y, f)
			frames = append(frames, fmt.Sprintf(`{"x": %d, "y": %d, "w": %d, "h": %d}`, x, y, f.w, f.h))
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
	return sheet.crop(0, 0, sheetWidth, bottom), atlas
}
