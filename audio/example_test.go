package audio_test

import (
	"encoding/binary"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/tickwork/tickwork/audio"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
)

var (
	sounds = os.DirFS("testdata") // jump.wav and caves.ogg
	Jumped = events.New[ecs.Tag]("jumped")
)

func rules(w *ecs.World) { w.Use(Jumped) }

func Example() {
	game := engine.New(engine.Config{}, rules)

	mixer, err := audio.Open(audio.Config{Files: sounds})
	if err != nil {
		log.Fatal(err)
	}
	defer mixer.Close()
	audio.On(mixer, game.World(), Jumped, "jump", audio.Vary(0.1))
	mixer.PlayMusic("caves", time.Second)

	// Package host does this on every frame, given Config{Sound: mixer}.
	game.Step(Jumped.For(events.Broadcast, ecs.Tag{}))
	mixer.Follow(game.World(), false, geom.R(0, 0, 20, 12))
}

func ExampleNew() {
	mixer, err := audio.New(audio.Config{Files: sounds})
	if err != nil {
		log.Fatal(err)
	}
	mixer.Play("jump", audio.Pan(-1))
	var frames [audio.Rate / 100][2]float32
	err = binary.Read(mixer, binary.LittleEndian, &frames)

	fmt.Println(frames[20][0] > 0.2, frames[20][1], err)
	// Output: true 0 <nil>
}

func ExampleVoice() {
	mixer, err := audio.New(audio.Config{Files: sounds})
	if err != nil {
		log.Fatal(err)
	}
	hum := mixer.Play("caves", audio.Loop(), audio.At(geom.V(3, 4)), audio.In("ambience"))
	hum.Set(audio.Pitch(1.5))
	mixer.SetVolume("ambience", 0.5)
	hum.Stop()
	fmt.Println(hum.Playing())
	// Output: false
}
