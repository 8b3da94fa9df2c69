package audio

import (
	"cmp"
	"fmt"
	"io/fs"
	"log"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/tickwork/tickwork/geom"
)

// Config sets up a [Mixer].
type Config struct {
	// Files holds the sounds: every .wav, .ogg and .mp3 in it, at any depth, is
	// known by its name without folder and extension. Long ones are read as they
	// play, so it must stay usable.
	Files fs.FS
	// MaxVoices is the most effects that play at once, 32 by default. One more
	// takes the place of the quietest, or of the oldest among equals, unless it
	// is quieter still. Music is not counted.
	MaxVoices int
	// Report hears, once each and on any goroutine, of the faults that a game
	// survives: no device, an unknown name, a file that does not decode. By
	// default they go to package log.
	Report func(err error)
}

// A Mixer holds a game's sounds and mixes those that are playing. Any goroutine
// may call its methods.
type Mixer struct {
	config   Config
	sounds   map[string]*sound
	reported sync.Map // the text of each error
	closed   chan struct{}

	lock     sync.Mutex
	voices   []voice // oldest first
	lastID   uint64
	volumes  map[Group]float64
	track    string
	noDevice bool // no device is reading, so an effect would come late or never

	// What Follow was last told.
	following bool
	view      geom.Rect
	paused    bool
	epoch     uint64

	output
}

// New is [Open] without a device, for a test or a program that takes the samples
// from [Mixer.Read].
func New(config Config) (*Mixer, error) {
	if config.MaxVoices < 0 {
		panic(fmt.Sprintf("audio: MaxVoices is %d; give a positive number, or 0 for the default", config.MaxVoices))
	}
	config.MaxVoices = cmp.Or(config.MaxVoices, 32)
	if config.Report == nil {
		config.Report = func(err error) { log.Print(err) }
	}
	sounds, damage, err := loadSounds(config.Files)
	if err != nil {
		return nil, err
	}
	m := &Mixer{config: config, sounds: sounds, closed: make(chan struct{}), volumes: map[Group]float64{}}
	for _, err := range damage {
		m.report(fmt.Errorf("%w; this sound is silent", err))
		noteDamage(err)
	}
	return m, nil
}

// Close ends all sound for good, and closes the files that were streaming.
func (m *Mixer) Close() {
	m.lock.Lock()
	defer m.lock.Unlock()
	if m.isClosed() {
		return
	}
	close(m.closed)
	for i := range m.voices {
		m.voices[i].in.close()
	}
	m.voices = nil
}

func (m *Mixer) isClosed() bool {
	select {
	case <-m.closed:
		return true
	default:
		return false
	}
}

// report must be called without the lock, as Report may use the mixer.
func (m *Mixer) report(err error) {
	if _, again := m.reported.LoadOrStore(err.Error(), true); !again {
		m.config.Report(fmt.Errorf("audio: %w", err))
	}
}

func (m *Mixer) find(name string) *sound {
	s := m.sounds[name]
	if s == nil {
		m.report(unknown(name))
	}
	return s
}

func unknown(name string) error {
	return fmt.Errorf("no sound is named %q; give the name of a file in Config.Files, without folder and extension", name)
}

// Play starts a sound. Call it from the view or an observer: a system or a
// listener also runs during a rewind. An unknown name goes to [Config.Report].
func (m *Mixer) Play(name string, options ...Option) Voice {
	s := m.find(name)
	if s == nil {
		return Voice{}
	}
	return m.play(s, defaults(Effects).with(options))
}

func (m *Mixer) play(s *sound, how settings) Voice {
	m.lock.Lock()
	defer m.lock.Unlock()
	if m.noDevice && !how.loop || m.isClosed() {
		return Voice{}
	}
	if quietest, count := m.quietestEffect(); count >= m.config.MaxVoices {
		if m.loudness(&how) < m.loudness(&quietest.settings) {
			return Voice{}
		}
		quietest.stop()
	}
	return Voice{m, m.start(s, how).id}
}

// quietestEffect counts the effects that can be heard now. Those that a pause
// holds are left out, so that a menu's clicks end none of them.
func (m *Mixer) quietestEffect() (quietest *voice, count int) {
	least := 0.0
	for i := range m.voices {
		v := &m.voices[i]
		if v.isMusic || v.stopping || v.held {
			continue
		}
		count++
		if loudness := m.loudness(&v.settings); quietest == nil || loudness < least {
			quietest, least = v, loudness
		}
	}
	return quietest, count
}

func (m *Mixer) start(s *sound, how settings) *voice {
	m.sweep()
	m.lastID++
	m.voices = append(m.voices, voice{settings: how, id: m.lastID, detune: 2*rand.Float64() - 1, fade: 1, fresh: true, in: stream{sound: s}})
	return &m.voices[len(m.voices)-1]
}

// sweep removes the voices that have stopped and fallen silent.
func (m *Mixer) sweep() {
	for i := len(m.voices) - 1; i >= 0; i-- {
		if v := &m.voices[i]; v.stopping && v.silent() {
			v.in.close()
			m.voices = slices.Delete(m.voices, i, i+1)
		}
	}
}

// PlayMusic loops a sound as the game's music, cross-fading from the last for the
// time given. "" fades to silence. Naming the music that is playing only sets its
// options, so call this on every frame with what the game's state asks for: then
// a load or a rewind brings the right music too.
func (m *Mixer) PlayMusic(name string, fade time.Duration, options ...Option) {
	var s *sound
	if name != "" {
		s = m.find(name)
	}
	how := defaults(Music).with(options)
	how.loop = true
	step := float64(blockTime) / float64(max(fade, blockTime))

	m.lock.Lock()
	defer m.lock.Unlock()
	changed := name != m.track
	m.track = name
	var chosen *voice
	for i := range m.voices {
		switch v := &m.voices[i]; {
		case !v.isMusic || v.stopping:
		case v.in.sound == s:
			chosen, v.settings = v, how
		case !v.begun || v.held:
			v.stop()
		case v.fadeStep > 0 || changed && -step < v.fadeStep:
			v.fadeStep = -step
		}
	}
	if !changed || s == nil || m.isClosed() {
		return
	}
	if chosen == nil {
		chosen = m.start(s, how)
		chosen.isMusic, chosen.fade = true, 0
	}
	chosen.fadeStep = step
}

// SetVolume sets a group's volume, from 0 to 16, also for what is playing.
func (m *Mixer) SetVolume(group Group, volume float64) {
	m.lock.Lock()
	defer m.lock.Unlock()
	m.volumes[group] = within(volume, 0, maxVolume, 1)
}

// Volume returns a group's volume, which is 1 at first.
func (m *Mixer) Volume(group Group) float64 {
	m.lock.Lock()
	defer m.lock.Unlock()
	return m.volume(group)
}

func (m *Mixer) volume(group Group) float64 {
	if volume, ok := m.volumes[group]; ok {
		return volume
	}
	return 1
}

// loudness is a sound's volume after its distance and its group.
func (m *Mixer) loudness(s *settings) float64 {
	volume, _ := s.heardFrom(m.view)
	if s.group == Master {
		return volume
	}
	return volume * m.volume(s.group)
}
