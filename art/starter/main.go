// Starter makes the pictures and sounds of examples/starter. Run it with
// "go generate ./examples/starter". It leaves the map and the tuning file alone.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"log"
	"os"
	"path/filepath"

	"github.com/tickwork/tickwork/art/synth"
)

func main() {
	for name, data := range files() {
		if err := os.WriteFile(filepath.Join("../examples/starter/assets", name), data, 0o644); err != nil {
			log.Fatal("starter: ", err)
		}
	}
}

func files() map[string][]byte {
	out := map[string][]byte{
		"tiles.png":     encode(strip(tiles())),
		"icon.png":      encode(enlarge(hero(0, 0, 0), 16)),
		"jumped.wav":    synth.Silence(.15).Slide(synth.Triangle, 0, .15, 260, 700, .3).WAV(),
		"collected.wav": synth.Silence(.4).Note(synth.Bell, 0, .15, 84, .25).Note(synth.Bell, .07, .33, 91, .25).WAV(),
	}
	out["hero.png"], out["hero.json"] = sheet("hero",
		tag{"idle", 450, []picture{hero(0, 0, 0), hero(1, 0, 0)}},
		tag{"run", 90, []picture{hero(0, 2, 0), hero(1, 0, 0), hero(0, 0, 2), hero(1, 0, 0)}},
		tag{"jump", 1000, []picture{hero(-1, 1, 1)}})
	out["star.png"], out["star.json"] = sheet("star", tag{"shine", 220, []picture{star(0), star(1), star(2), star(1)}})
	return out
}

// A tag is a looping animation.
type tag struct {
	name   string
	millis int // for each frame
	frames []picture
}

// sheet returns a PNG and its JSON as Aseprite exports them.
func sheet(name string, tags ...tag) (pixels, description []byte) {
	type object = map[string]any
	var all []picture
	var frames, frameTags []object
	for _, t := range tags {
		frameTags = append(frameTags, object{"name": t.name, "from": len(all), "to": len(all) + len(t.frames) - 1, "direction": "forward"})
		for _, frame := range t.frames {
			frames = append(frames, object{
				"filename": fmt.Sprintf("%s %d.aseprite", name, len(all)), "duration": t.millis,
				"frame":            object{"x": len(all) * size, "y": 0, "w": size, "h": size},
				"spriteSourceSize": object{"x": 0, "y": 0, "w": size, "h": size},
				"sourceSize":       object{"w": size, "h": size},
			})
			all = append(all, frame)
		}
	}
	meta := object{"image": name + ".png", "size": object{"w": len(all) * size, "h": size}, "scale": "1", "frameTags": frameTags}
	description, _ = json.MarshalIndent(object{"frames": frames, "meta": meta}, "", " ") // it holds only strings and numbers
	return encode(strip(all)), append(description, '\n')
}

func encode(img image.Image) []byte {
	var file bytes.Buffer
	if err := png.Encode(&file, img); err != nil {
		log.Fatal("starter: ", err)
	}
	return file.Bytes()
}
