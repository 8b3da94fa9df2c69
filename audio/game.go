package audio

import (
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/systems"
)

// Follow keeps the sound in step with a game. The host calls it on every frame,
// after the ticks, with what the camera shows.
//
// A pause holds what was playing before that frame. Sounds that start later are
// heard, so a menu may have clicks and music. A rewind, seek or load during a
// pause ends all effects and holds all music.
func (m *Mixer) Follow(w *ecs.World, paused bool, view geom.Rect) {
	m.lock.Lock()
	defer m.lock.Unlock()
	jumped := paused && w.Epoch() != m.epoch && m.following
	for i := range m.voices {
		v := &m.voices[i]
		v.held = paused && (v.held || jumped || !m.paused && !v.fresh)
		v.fresh = false
		if jumped && !v.isMusic {
			v.stop()
		}
	}
	m.following, m.paused, m.epoch, m.view = true, paused, w.Epoch(), view
}

// On plays a sound for each event of a type that no listener has stopped. It is
// an observer, so the ticks that a rewind or a seek runs again are silent.
//
// The sound comes from the event's target, if that has a [systems.Position] or
// had one when it was despawned, unless an option places it. Of the events of one
// tick, only the nearest is heard: a hundred hits at once are one hit.
//
// It panics if the mixer has no sound of that name.
func On[T any](m *Mixer, w *ecs.World, event events.Type[T], name string, options ...Option) events.Subscription {
	s := m.sounds[name]
	if s == nil {
		panic("audio: " + unknown(name).Error())
	}
	locate := systems.Locator(w)
	usual := defaults(Effects).with(options)
	var (
		tick  int64
		epoch uint64
		last  Voice
	)
	return event.Observe(w, func(e events.Effect[T]) {
		if e.Stopped {
			return
		}
		how := usual
		if point, ok := locate(e.Target); ok && how.placing == centred {
			how.point, how.placing = point, byPoint
		}
		if e.Tick == tick && w.Epoch() == epoch && last.use(func(v *voice) { m.keepNearer(v, how) }) {
			return
		}
		tick, epoch, last = e.Tick, w.Epoch(), m.play(s, how)
	})
}

func (m *Mixer) keepNearer(v *voice, other settings) {
	distance := func(s *settings) float64 {
		if s.placing != byPoint {
			return 0
		}
		return s.point.Dist(m.view.Center())
	}
	if distance(&other) < distance(&v.settings) {
		v.settings = other
	}
}
