package view

import (
	"time"

	"github.com/tickwork/tickwork/audio"
	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/cmd/demo/internal/village"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/systems"
)

// knockTime is that of one swing of a hero's tool.
const knockTime = 500 * time.Millisecond

// sound is the village's mixer. Until it has one it is silent.
type sound struct {
	mixer *audio.Mixer
	muted bool
	swing int64 // the last that was heard
}

// PlayOn gives the village sound, from a mixer that has assets.Sounds.
func (v *View) PlayOn(mixer *audio.Mixer) {
	w := v.world
	v.sound.mixer, v.sound.muted = mixer, mixer.Volume(audio.Master) == 0
	mixer.PlayMusic("music", 2*time.Second)
	audio.On(mixer, w, village.Gathered, "wood", audio.Vary(.1), audio.Volume(.7))
	audio.On(mixer, w, behaviors.Placed, "built")
	audio.On(mixer, w, village.Demolished, "crash")
	audio.On(mixer, w, behaviors.Announced, "bell", audio.Pan(0))
	audio.On(mixer, w, behaviors.Called, "here", audio.Vary(.2))
	village.QuestChanged.Observe(w, func(e events.Effect[village.QuestStage]) {
		if e.Target == v.game.Hero() {
			mixer.Play([...]string{village.QuestActive: "chime", village.QuestWon: "won", village.QuestLost: "lost"}[e.Data])
		}
	})
}

func (s *sound) play(name string, options ...audio.Option) {
	if s.mixer != nil {
		s.mixer.Play(name, options...)
	}
}

// Follow is for the host.
func (s *sound) Follow(w *ecs.World, paused bool, view geom.Rect) {
	if s.mixer != nil {
		s.mixer.Follow(w, paused, view)
	}
}

func (v *View) toggleSound() {
	s, volume, words := &v.sound, 1.0, "Sound is on"
	s.muted = !s.muted
	if s.muted {
		volume, words = 0, "Sound is off"
	}
	if s.mixer != nil {
		s.mixer.SetVolume(audio.Master, volume)
	}
	v.announce(words)
}

// hearWork knocks once in each swing of the followed hero.
func (v *View) hearWork() {
	clip, played := systems.PlayingClip(v.world, v.Followed())
	swing := v.world.Tick() / systems.Ticks(v.world, knockTime)
	if clip == behaviors.ClipConstruct && played > 0 && swing != v.sound.swing && !v.paused() && !v.host.InMenu() {
		v.sound.play("knock", audio.Vary(.08))
	}
	v.sound.swing = swing
}
