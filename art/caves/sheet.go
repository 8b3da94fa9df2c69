package main

import (
	"encoding/json"
	"fmt"
)

// A tag is a looping animation.
type tag struct {
	name   string
	millis int // for each frame
	frames []canvas
	steps  []int // the frames that have the marker "step"
}

func still(name string, c canvas) tag { return tag{name: name, millis: 1000, frames: []canvas{c}} }

// animate makes a tag of n frames.
func animate(name string, millis, n int, frame func(i int) canvas) tag {
	t := tag{name: name, millis: millis}
	for i := range n {
		t.frames = append(t.frames, frame(i))
	}
	return t
}

type object = map[string]any

// addSheet adds a PNG and its JSON as Aseprite exports them, with a row for each tag.
func (out files) addSheet(name string, tags []tag) {
	width, height := 0, 0
	for _, t := range tags {
		width, height = max(width, len(t.frames)*(t.frames[0].w+1)), height+t.frames[0].h+1
	}
	sheet, y := newCanvas(width, height), 0
	frames, frameTags, cels := []object{}, []object{}, []object{}
	for _, t := range tags {
		first := len(frames)
		frameTags = append(frameTags, object{"name": t.name, "from": first, "to": first + len(t.frames) - 1, "direction": "forward"})
		for _, i := range t.steps {
			cels = append(cels, object{"frame": first + i, "data": "step"})
		}
		for i, c := range t.frames {
			x := i * (c.w + 1)
			sheet.draw(x, y, c)
			frames = append(frames, object{
				"filename": fmt.Sprintf("%s %d.aseprite", name, first+i), "duration": t.millis, "rotated": false, "trimmed": false,
				"frame":            object{"x": x, "y": y, "w": c.w, "h": c.h},
				"spriteSourceSize": object{"x": 0, "y": 0, "w": c.w, "h": c.h},
				"sourceSize":       object{"w": c.w, "h": c.h},
			})
		}
		y += t.frames[0].h + 1
	}
	out[name+".png"] = sheet.png()
	out.addJSON(name+".json", object{"frames": frames, "meta": object{
		"image": name + ".png", "format": "RGBA8888", "size": object{"w": width, "h": height}, "scale": "1", "frameTags": frameTags,
		"layers": []object{{"name": "picture", "opacity": 255, "blendMode": "normal", "cels": cels}},
	}})
}

func (out files) addJSON(name string, value object) {
	data, _ := json.MarshalIndent(value, "", " ") // it holds only strings, numbers and booleans
	out[name] = append(data, '\n')
}
