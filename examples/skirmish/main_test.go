package main

import (
	"bytes"
	"fmt"
	"image"
	"io"
	"log"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/assets"
	"github.com/tickwork/tickwork/audio"
	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/examples/skirmish/internal/rules"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/netplay/nettest"
	"github.com/tickwork/tickwork/slots"
	"github.com/tickwork/tickwork/systems"
)

// A rig plays the game with a clock and devices of its own.
type rig struct {
	*host.Host
	t       testing.TB
	view    *view
	screen  *ebiten.Image
	devices host.Devices
	network *nettest.Network
	friend  *rig // plays a frame for each of this one's
}

func newRig(t testing.TB, network *nettest.Network, size image.Point, language int) *rig {
	r := &rig{t: t, network: network, screen: ebiten.NewImage(size.X, size.Y)}
	r.view = newView(must(audio.New(audio.Config{Files: assets.Sounds()})), slots.OpenDir(t.TempDir()))
	r.view.language = language
	r.view.openLobby("", netplay.Config{URLs: []string{nettest.Relay}, Transport: network.Line(nettest.Quality{})}, func(*engine.Game, *netplay.Session) host.Config {
		return r.config()
	})
	game, config, err := r.view.lobby.Start(rules.New(r.view.field))
	if err != nil {
		t.Fatal(err)
	}
	r.Host = host.New(game, config)
	r.wait(time.Second)
	return r
}

func (r *rig) config() host.Config {
	config := r.view.config(nil, nil)
	config.Now = func() time.Time { return time.Unix(1, 0).Add(r.network.Now()) }
	config.Devices = func() host.Devices { return r.devices }
	return config
}

func (r *rig) update() {
	for _, each := range []*rig{r, r.friend} {
		if each != nil {
			if err := each.Update(); err != nil {
				r.t.Fatal(err)
			}
			each.devices.Pressed = nil
		}
	}
}

// wait lets time pass, and then draws a frame.
func (r *rig) wait(d time.Duration) {
	for end := r.network.Now() + d; r.network.Now() < end; r.update() {
		r.network.Run(4 * nettest.DefaultFrame)
	}
	r.Draw(r.screen)
}

func (r *rig) press(key input.Key) {
	r.devices.Pressed = []input.Key{key}
	r.wait(time.Second / 2)
}

// shows returns the middle of the last text that has the wording of some English, if there is one.
func (r *rig) shows(english string) (middle geom.Vec, ok bool) {
	for text, area := range r.Texts() {
		if wording := r.Translate(english); text == wording || strings.Contains(text, wording) && !ok {
			middle, ok = area.Center(), true
		}
	}
	return middle, ok
}

// see checks that the screen shows a text, and that none is cut, overlaps another or lacks a translation.
func (r *rig) see(english string) (middle geom.Vec) {
	r.t.Helper()
	r.Draw(r.screen)
	var taken []geom.Rect
	screen := geom.R(0, 0, float64(r.screen.Bounds().Dx()), float64(r.screen.Bounds().Dy()))
	for text, area := range r.Texts() {
		if screen.Clamp(area.Min) != area.Min || screen.Clamp(area.Max) != area.Max || slices.ContainsFunc(taken, area.Overlaps) {
			r.t.Errorf("%q at %v is cut, or overlaps", text, area)
		}
		if r.view.language > 0 && strings.ContainsAny(text, "aeiou") {
			r.t.Errorf("%q is not translated", text)
		}
		taken = append(taken, area)
	}
	middle, ok := r.shows(english)
	if !ok {
		r.t.Fatalf("the screen does not show %q, but %q", english, slices.Sorted(maps.Keys(maps.Collect(r.Texts()))))
	}
	return middle
}

func (r *rig) touch(path ...geom.Vec) {
	for _, at := range path {
		r.devices.Touches = []host.Touch{{Pos: at}}
		r.wait(time.Second / 10)
	}
	r.devices.Touches = nil
	r.wait(time.Second / 2)
}

func (r *rig) tap(labels ...string) {
	r.t.Helper()
	for _, label := range labels {
		r.touch(r.see(label))
	}
}

func (r *rig) at(x, y float64) geom.Vec { return r.Camera().ToScreen(geom.V(x, y)) }

func (r *rig) own(kinds ...string) []ecs.Entity { return rules.Owned(r.World(), r.Player(), kinds...) }

// eachScreen runs a test in each language, on a desktop and on a phone.
func eachScreen(t *testing.T, test func(t *testing.T, open func() *rig)) {
	var logged bytes.Buffer
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	for language, name := range []string{"en", "ja", "ar"} {
		for _, size := range []image.Point{{1280, 720}, {390, 844}} {
			t.Run(fmt.Sprint(name, size.X), func(t *testing.T) {
				network := nettest.New(nettest.Config{Seed: 1})
				test(t, func() *rig { return newRig(t, network, size, language) })
			})
		}
	}
	if logged.Len() > 0 {
		t.Errorf("a letter or a verb is missing: %s", &logged)
	}
}

func TestAGameIsPlayedByTouchAndEachScreenFits(t *testing.T) {
	eachScreen(t, func(t *testing.T, open func() *rig) {
		r := open()
		r.tap("Play the computer", "Easy", "Worker", "Barracks")
		r.touch(r.at(11.5, 30.5))
		r.see("That cannot be built there.")
		r.touch(r.at(15, 28))
		r.wait(45 * time.Second)
		r.tap("Archer", "Giant")
		r.devices.Touches = []host.Touch{{Pos: r.see("Giant")}}
		r.wait(time.Second)
		r.see(toolbar[2].tip)
		r.touch()
		r.wait(14 * time.Second)
		r.touch(r.at(13.2, 28.9), r.at(14, 30), r.at(17, 32))
		army := r.own(rules.Archer, rules.Giant)
		if len(r.own(rules.Worker)) != 5 || len(army) != 2 || !slices.Contains(r.Selected(), army[0]) {
			t.Fatalf("there are %d workers, and the army is %v, with %v selected", len(r.own(rules.Worker)), army, r.Selected())
		}
		r.tap("Army")
		r.touch(r.at(11.5, 25.5))
		r.wait(5 * time.Second)
		if at, _ := systems.PointOf(r.World(), army[1]); at.Dist(geom.V(11.5, 25.5)) > 2 {
			t.Errorf("the army is at %v", at)
		}

		r.press(input.KeyEscape)
		r.tap("Save", "empty")
		r.Submit(rules.Hit.For(r.own(rules.Hall)[0], 1e6))
		r.wait(5 * time.Second)
		r.see("Defeat")
		r.tap("Load", "Skirmish")
		r.see("Army")
		r.Submit(rules.Hit.For(rules.Owned(r.World(), rules.Red, rules.Hall)[0], 1e6))
		r.wait(time.Second)
		r.see("Victory")
		r.tap("To the title")
		r.see("Play the computer")
	})
}

func TestTwoMeetInTheLobbyAndEachScreenFits(t *testing.T) {
	eachScreen(t, func(t *testing.T, open func() *rig) {
		ann, bob := open(), open()
		ann.friend, bob.friend = bob, ann
		ann.tap("Play online", "Join with a code", "Back", "Host a game", "I am ready", "Leave", "Play online", "Quick match")
		ann.see("Waiting room")
		bob.tap("Play online", "Quick match")
		bob.wait(time.Second)
		for _, r := range []*rig{ann, bob} {
			r.tap("Worker")
			hall := r.own(rules.Hall)[0]
			if at, _ := systems.PointOf(r.World(), hall); len(rules.Queue.Get(r.friend.World(), hall).Kinds) != 1 || !r.Camera().Visible().Contains(at) {
				t.Errorf("player %d looks at %v, and has the queue %v", r.Player(), r.Camera().Center(), rules.Queue.Get(r.friend.World(), hall))
			}
		}
		bob.press(input.KeyEscape)
		bob.tap("Leave", "Leave")
		bob.see("Play the computer")
	})
}

func TestARematchShowsEachPlayerTheirHall(t *testing.T) {
	network := nettest.New(nettest.Config{Seed: 1})
	ann, bob := newRig(t, network, image.Pt(1280, 720), 0), newRig(t, network, image.Pt(1280, 720), 0)
	ann.friend, bob.friend = bob, ann
	both := []*rig{ann, bob}
	for _, r := range both {
		r.tap("Play online", "Quick match")
	}
	bob.wait(time.Second)
	for _, r := range both {
		r.tap("Tower")
		r.Camera().MoveTo(geom.V(0, 0))
		r.press(input.KeyEscape)
		r.tap("Rematch", "Rematch")
	}
	bob.wait(time.Second)
	for _, r := range both {
		if at, _ := systems.PointOf(r.World(), r.own(rules.Hall)[0]); !r.Camera().Visible().Contains(at) || r.view.tool != "" {
			t.Errorf("player %d looks at %v, with the tool %q", r.Player(), r.Camera().Center(), r.view.tool)
		}
	}
}

func TestTheMouseSelectsAndOrdersAndMovesTheMinimap(t *testing.T) {
	r := newDuel(t)
	archer, foe := rules.Spawn(r.World(), rules.Blue, rules.Archer, geom.V(22, 30)), rules.Spawn(r.World(), rules.Red, rules.Giant, geom.V(22, 23))
	click := func(key input.Key, at geom.Vec) { r.devices.Cursor = at; r.press(key) }
	click(input.KeyMouseLeft, r.at(22, 29.5))
	at, _ := systems.PointOf(r.World(), foe)
	click(input.KeyMouseRight, r.at(at.X, at.Y-1.5))
	if u := rules.Unit.Get(r.World(), archer); !u.Chosen || u.Target != foe {
		t.Errorf("the archer is %+v", u)
	}
	click(input.KeyMouseLeft, geom.V(170, 600))
	if !r.Camera().Visible().Contains(geom.V(53, 13)) {
		t.Errorf("the minimap has left the camera at %v", r.Camera().Center())
	}
	r.wait(15 * time.Second)
	r.Submit(rules.Hit.For(r.own(rules.Hall)[0], 1))
	r.wait(time.Second)
	r.see("We are under attack!")
}

// newDuel returns a game that Blue plays against no one.
func newDuel(t *testing.T) *rig {
	r := newRig(t, nettest.New(nettest.Config{}), image.Pt(1280, 720), 0)
	r.Submit(rules.Play.For(events.Broadcast, rules.Human))
	r.wait(time.Second)
	return r
}

func TestOnlyThePlayersOwnWorkIsHeard(t *testing.T) {
	r := newDuel(t)
	w, samples := r.World(), make([]byte, 1<<20)
	heard := func() bool {
		must(io.ReadFull(r.view.mixer, samples))
		return bytes.Count(samples, []byte{0}) < len(samples)
	}
	r.view.mixer.SetVolume(audio.Music, 0)
	for _, player := range []events.Player{rules.Red, rules.Blue} {
		worker := rules.Owned(w, player, rules.Worker)[0]
		at, _ := systems.PointOf(w, worker)
		r.Camera().MoveTo(at)
		for _, work := range []events.Command{rules.Delivered.For(worker, ecs.Tag{}), behaviors.Placed.For(worker, behaviors.Placement{Kind: rules.Tower})} {
			heard()
			r.Submit(work)
			if r.wait(time.Second / 10); heard() != (player == rules.Blue) {
				t.Errorf("%v of player %d is heard by the wrong side", work, player)
			}
		}
	}
}

func TestClicksTellNothingOfWhatFogHides(t *testing.T) {
	r := newDuel(t)
	w, worker, tree := r.World(), r.own(rules.Worker)[0], geom.V(27.5, 17.5)
	scout := rules.Spawn(w, rules.Blue, rules.Archer, geom.V(26, 21))
	r.Camera().MoveTo(tree)
	r.wait(time.Second / 10)
	w.Despawn(scout)

	r.tap("Tower")
	r.touch(r.at(26.5, 21.5))
	r.see("That cannot be built there.") // whether or not the enemy has built there since
	r.tap("Tower")

	foe := rules.Spawn(w, rules.Red, rules.Archer, tree.Add(geom.V(0, 1)))
	r.SetSelected(worker)
	r.touch(r.at(tree.X, tree.Y+.3))
	if u := rules.Unit.Get(w, worker); u.Running || u.Post.Dist(tree) > 1 {
		t.Errorf("sent to a tree beside the hidden %v, the worker is %+v", foe, u)
	}
}

func TestEachLanguageHasAllOfTheEnginesPhrasesAndTheSameOfOurs(t *testing.T) {
	v := newView(nil, nil)
	texts, _ := host.Phrases()
	for _, words := range v.words[1:] {
		for _, text := range slices.Concat(texts, slices.Collect(maps.Keys(v.words[1])), slices.Collect(maps.Keys(v.words[2]))) {
			if words[text] == "" {
				t.Errorf("%q has no translation beside %q", text, words["Skirmish"])
			}
		}
	}
}
