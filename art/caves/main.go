// Caves makes the art, levels and sound of examples/caves. Run it with
// "go generate ./examples/caves". Its output depends only on its source. The music
// needs oggenc, from vorbis-tools.
package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/tickwork/tickwork/art/synth"
)

// files holds contents by name.
type files map[string][]byte

func main() {
	log.SetFlags(0)
	if err := write("../examples/caves/assets"); err != nil {
		log.Fatal("caves: ", err)
	}
}

func write(dir string) error {
	out := pictures()
	for name, sound := range effects() {
		out[name+".wav"] = sound.WAV()
	}
	for name, tune := range map[string]synth.Track{"cave-music": caveMusic(), "queen-music": queenMusic()} {
		encoder := exec.Command("oggenc", "--quiet", "--quality=2", "--serial=1", "-")
		encoder.Stdin = bytes.NewReader(tune.WAV())
		ogg, err := encoder.Output()
		if err != nil {
			return fmt.Errorf("encoding %s: %w", name, err)
		}
		out[name+".ogg"] = ogg
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for name, data := range out {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// pictures returns the sheets, the maps and their images.
func pictures() files {
	out := files{}
	out.addSheet("hero", hero("", ""))
	out.addSheet("friend", hero("yYorbB", "cCdpgG"))
	out.addSheet("foes", foes())
	out.addSheet("queen", queen())
	out.addSheet("things", things())
	out.addLights()
	out.addWorld(grotto(), depths())
	return out
}
