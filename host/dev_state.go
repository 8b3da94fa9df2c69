//go:build tickwork_dev

package host

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host/internal/inspector"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/dev"
	"github.com/tickwork/tickwork/internal/tuned"
	"github.com/tickwork/tickwork/systems"
)

// A devState is all that one build hands to the next.
type devState struct {
	Lost   string // why there is no Game
	Game   engine.Carried
	Tick   int64
	Loop   *engine.Stretch
	Replay *int64            // the position in the recording
	Levels map[string]string // the digest of each that any build has read

	Hero, Followed ecs.Entity
	HeroAt         *geom.Vec

	Camera   string // its config, whose edit wins over the author's zooming
	Viewport image.Rectangle
	Center   geom.Vec
	Zoom     float64

	Speed                    float64
	Paused, InMenu, Timeline bool
	Inspector                inspector.Place
}

func (d *devGame) capture() json.RawMessage {
	s := devState{
		Tick: d.world.Tick(), Loop: d.repeating.stretch, Replay: d.replayPosition(), Levels: loadedLevels(d.levels),
		Hero: d.hero(), Followed: d.follower.entity,
		Camera: fmt.Sprint(d.config.Camera), Viewport: d.camera.Viewport(), Center: d.camera.Center(), Zoom: d.camera.Zoom(),
		Speed: d.Loop().Speed(), Paused: d.Loop().Paused(), InMenu: d.InMenu(), Timeline: d.timelineOpen, Inspector: d.inspector.Place(),
	}
	(*core.World)(d.world).Read(func() {
		if l := locationOf(d.world, s.Hero); l != nil && l.Point().Finite() {
			at := l.Point()
			s.HeroAt = &at
		}
	})
	var err error
	switch {
	case d.InMatch():
		err = errors.New("it was in a match, whose players must all run the same code")
	case kindsOf(d.world) != d.kinds:
		err = errors.New("it had switched to another kind of game than host.Run was given")
	default:
		s.Game, err = d.game.Carry()
	}
	if err != nil {
		s.Lost, s.Game = err.Error(), engine.Carried{}
	}
	data, _ := json.Marshal(s) // its numbers are finite
	return data
}

// kindsOf names what a world can hold.
func kindsOf(w *ecs.World) string {
	var names []string
	for _, def := range (*core.World)(w).Definitions() {
		names = append(names, def.Name())
	}
	slices.Sort(names)
	return fmt.Sprint(names)
}

// hero returns the entity that the camera follows, or else one that the player steers.
func (d *devGame) hero() ecs.Entity {
	hero := d.follower.entity
	for _, held := range d.holds {
		if !d.world.Alive(hero) {
			held.rename(func(target ecs.Entity) ecs.Entity { hero = target; return target })
		}
	}
	return hero
}

// resume takes over from the last build, and says how in d.report. Call placeHero after
// the game's first Update, which tells who the hero is if a new level has made another.
func (d *devGame) resume(m dev.Message) (placeHero func()) {
	var s devState
	first := json.Unmarshal(m.Data, &s) != nil
	if m.Content != nil && (first || s.Replay != nil) {
		if err := d.openReplay(m.Content, s.Replay); err != nil {
			d.report.Text = err.Error()
		} else if !first {
			d.resumeView(&s, true)
			return func() {}
		}
	}
	if first {
		return func() {}
	}
	d.levels = s.Levels
	edited := mapEdited(s.Levels, m.Lines)
	newHero, err := d.resumeGame(&s, edited)
	if err != nil {
		d.report.Text = "the state cannot be carried over, so the game starts afresh: " + err.Error()
		newHero = edited("")
	}
	d.resumeView(&s, err == nil)
	return func() {
		if hero := d.hero(); newHero && s.HeroAt != nil && locationOf(d.world, hero) != nil {
			systems.Teleport(d.world, hero, *s.HeroAt)
		}
	}
}

func (d *devGame) resumeGame(s *devState, edited func(level string) bool) (newHero bool, err error) {
	switch {
	case s.Lost != "":
		return false, errors.New(s.Lost)
	case d.InMatch():
		return false, errors.New("it begins in a match")
	case !definesLevels(d.world) && edited(""):
		return false, errors.New("its map has changed, and only a level of package scene can be built again")
	case s.Loop != nil:
		s.Game = s.Loop.Start
	}
	if d.report.Lines, err = d.game.Resume(s.Game); err != nil {
		return false, err
	}
	d.timeline.LeavePlayback()
	tuned.Apply(d.world)
	if name := currentLevel(d.world); name != "" && edited(name) {
		newHero = rebuildLevel(d.world, s.Hero)
		d.report.Lines = append(d.report.Lines, fmt.Sprintf("the level %q was built again", name))
		if d.history() != nil {
			d.timeline.SetHistory(d.game.KeepHistory(d.config.History)) // or a rewind would bring the old one back
		}
	}
	if s.Loop != nil && d.startLoop(*s.Loop) {
		d.repeating.repeat.SkipTo(s.Tick)
	}
	return newHero, nil
}

func (d *devGame) resumeView(s *devState, carried bool) {
	if !d.config.NoTools {
		d.timelineOpen = s.Timeline
		d.inspector.SetPlace(s.Inspector)
	}
	if !carried {
		return
	}
	d.camera.SetViewport(s.Viewport, d.scale)
	if s.Camera == fmt.Sprint(d.config.Camera) {
		d.camera.SetZoom(s.Zoom)
	}
	d.camera.MoveTo(s.Center)
	d.follower = follower{entity: s.Followed, gliding: true}
	d.Loop().SetSpeed(s.Speed)
	if d.Loop().Resume(); s.Paused {
		d.Loop().Pause()
	}
	if !s.InMenu {
		d.CloseMenu() // such as a title, from Config.Start
	}
	if d.showStateMenu(); s.InMenu && !d.InMenu() && d.config.PauseMenu != nil {
		d.ShowMenu(d.pauseMenu())
	}
}
