package view_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/assets"
	"github.com/tickwork/tickwork/audio"
	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/cmd/demo/internal/village"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/netplay"
)

func (r *rig) want(got, want any) {
	r.t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		r.t.Errorf("got %v, want %v", got, want)
	}
}

func (r *rig) tap(pixel geom.Vec) {
	r.devices.Touches = []host.Touch{{Pos: pixel}}
	r.press()
	r.devices.Touches = nil
	r.press()
}

func (r *rig) tapCell(x, y float64) { r.tap(r.Camera().ToScreen(geom.V(x, y))) }

func (r *rig) wood() int { return village.Wood(r.World(), r.game.Hero()) }

func useOwnConfigFolder(t *testing.T) {
	home := t.TempDir()
	for _, name := range []string{"XDG_CONFIG_HOME", "HOME", "AppData"} {
		t.Setenv(name, home)
	}
}

func TestABadSiteKeepsThePreviewAndADoubleClickBuildsOneHut(t *testing.T) {
	r := newRig(t, village.Config{Wood: 100})
	r.press(input.KeyB)
	r.click(31, 23)
	r.find("Blocked")
	r.click(28, 18)
	r.click(28, 18)
	r.click(29.5, 18) // the camera has moved on
	r.await("hut placed at 27,17")
	r.want(r.wood(), 70)
}

func TestAPreviewAndItsOrderShowWhilePaused(t *testing.T) {
	r := newRig(t, village.Config{Wood: 100})
	r.press(input.KeySpace)
	r.point(25.5, 17.5)
	r.press(input.Key2)
	r.find("waits")
	r.want([]any{r.view.Site().Footprint.Rect(), r.view.Site().Reserved}, []any{geom.R(25, 17, 26, 18), false})
	r.press(input.KeyMouseLeft)
	r.want(r.view.Site().Reserved, true)
	r.press(input.KeyEscape)
	r.want(r.view.Site() == nil, true)
}

func TestAllOfTheVillageIsPlayedByTouchOnAPhone(t *testing.T) {
	r := phoneRig(t)
	for tool, logged := range map[string]string{"Roll-call": "names will be called", "Wait": "wait done"} {
		r.tap(r.tool(tool))
		r.await(logged)
	}
	r.tap(r.tool("Save"))
	r.tap(r.tool("Quest"))
	r.tap(r.tool("Hall"))
	r.tap(cancel)
	r.await("construct interrupted")

	r.tap(r.tool("Hut"))
	r.tapCell(22, 18)
	r.want(r.view.Site().Reserved, false)
	r.tapCell(22, 18)
	r.await("quest won")
	r.await("construct completed")
	r.tap(r.tool("Well"))
	r.tapCell(20.5, 15.5)
	r.tap(confirm)
	r.await("construct completed")
	r.want(r.wood(), 110)
	r.tapCell(20.5, 15.5)
	r.tap(confirm)
	r.await("well demolished at 20,15")

	r.tap(r.tool("Load"))
	r.tap(r.find("Load"))
	r.want(r.wood(), 100)
}

// Places on a phone's screen.
var confirm, cancel = geom.V(120, 608), geom.V(270, 608)

func phoneRig(t *testing.T) *rig {
	useOwnConfigFolder(t)
	r := newRig(t, village.Config{Wood: 100, Villagers: 2})
	r.screen, r.devices.Phone = ebiten.NewImage(390, 844), true
	r.press()
	return r
}

func TestTheToolbarAsksBeforeItReplacesASaveOrAGame(t *testing.T) {
	r := phoneRig(t)
	r.tap(r.tool("Save"))
	r.find("Saved")
	r.tap(r.tool("Well"))
	r.tapCell(20.5, 15.5)
	r.tap(confirm)
	r.await("construct completed")
	for _, tool := range []string{"Load", "Save"} {
		r.tap(r.tool(tool))
		r.want(r.InMenu(), true)
		r.tap(r.find("Cancel"))
		r.want([]any{r.InMenu(), r.wood()}, []any{false, 90})
	}
	r.press(input.KeyF9)
	r.want(r.wood(), 100)
}

func TestASecondTapOnPausePlaysOnAndTheTimelineHasAButton(t *testing.T) {
	r := phoneRig(t)
	pause, view := r.tool("Pause"), r.Camera().Viewport()
	for _, paused := range []bool{true, false, true} {
		r.tap(pause)
		r.want([]any{r.Loop().Paused(), r.Loop().Speed(), r.Camera().Viewport()}, []any{paused, 1, view})
	}
	r.tap(confirm)
	r.want(r.Camera().Viewport().Dy() < view.Dy(), true)
}

func TestAStrayTapCancelsNoConstructionAndACancelIsTold(t *testing.T) {
	r := phoneRig(t)
	r.tap(r.tool("Hall"))
	r.tapCell(22, 18.5)
	r.tap(confirm)
	r.tap(confirm) // where there is now only ground
	r.tapCell(19.5, 14.5)
	r.find("tap Stop work")
	r.want(r.wood(), 40)
	r.tap(cancel)
	r.find("You stopped building")
	r.want(r.wood(), 100)
}

func TestPromptsNameThePlayersOwnDevice(t *testing.T) {
	r := phoneRig(t)
	r.want(r.view.QuestPrompt(), "Tap here")
	r.press(input.KeyGamepadX)
	r.want([]any{r.view.QuestPrompt(), r.view.Signs()}, "[Press R1 [Press A to build]]")
	r.want(r.view.Help()[1], "[X build a hut ahead]")
	r.press(input.KeyH)
	r.want(r.view.QuestPrompt(), "Press Q")
	r.want(r.view.Help()[1], "[WASD walk by keys]")
}

func TestCmdSSavesAndLeavesTheConstructionAlone(t *testing.T) {
	useOwnConfigFolder(t)
	r := newRig(t, village.Config{Wood: 100})
	r.press(input.KeyB)
	r.click(28, 18)
	r.devices.Command = true
	r.press(input.KeyS)
	r.find("Saved")
	r.await("hut placed")
}

func TestAnOrderGivenInAPauseIsInTheQuickSave(t *testing.T) {
	useOwnConfigFolder(t)
	r := newRig(t, village.Config{Wood: 100})
	r.press(input.KeySpace)
	r.press(input.Key2)
	r.click(25.5, 17.5)
	r.press(input.KeyF5)

	r = newRig(t, village.Config{Wood: 100})
	r.press(input.KeySpace)
	r.press(input.KeyF9)
	r.want([]any{r.view.Site().Footprint.Rect(), r.view.Site().Reserved}, []any{geom.R(25, 17, 26, 18), true})
	r.press(input.KeySpace)
	r.await("well placed at 25,17")
}

func TestTakingDownAnothersBuildingSaysWhoGetsTheWood(t *testing.T) {
	r := newRig(t, village.Config{Wood: 100})
	r.game.Step(netplay.Joined.For(events.Broadcast, netplay.Arrival{Player: 1, Name: "Ann"}), netplay.Joined.For(events.Broadcast, netplay.Arrival{Player: 2, Name: "Bob"}))
	for _, well := range []struct {
		builder events.Player
		at      nav.Cell
		sign    string
	}{{1, nav.Cell{X: 25, Y: 17}, "Taking it down returns 10 wood"}, {2, nav.Cell{X: 20, Y: 15}, "Taking it down returns 10 wood to Bob"}} {
		hero := village.HeroOf(r.World(), well.builder)
		r.Submit(behaviors.Build.For(hero, behaviors.Plan{Kind: "well"}), behaviors.Confirm.For(hero, well.at))
		for range 60 {
			r.press()
		}
		r.click(well.at.Center().X, well.at.Center().Y)
		r.want(r.view.Signs()[0], well.sign)
	}
}

func TestTheLogFollowsSeeksAndLoads(t *testing.T) {
	useOwnConfigFolder(t)
	r := newRig(t, village.Config{Wood: 100})
	var start engine.Snapshot
	assert.NoError(t, r.game.Snapshot(&start))
	r.press(input.KeyQ)
	r.press(input.KeyF5, input.KeyR)
	r.press(input.KeySpace)
	both := []string{"You took the quest", "No one is here to answer"}
	var end engine.Snapshot
	assert.NoError(t, r.game.Snapshot(&end))
	r.want(r.view.Log(), both)

	assert.NoError(t, r.game.Restore(&start))
	r.press()
	r.want(r.view.Log(), "[]")
	assert.NoError(t, r.game.Restore(&end))
	r.want(r.view.Log(), both)

	assert.NoError(t, r.game.Restore(&start))
	r.press(input.KeySpace)
	for range 5 {
		r.press()
	}
	r.want(r.view.Log(), "[]")
	r.press(input.KeyF9)
	r.want(r.view.Log(), both[:1])
}

func TestTheBellIsHeardUnlessTheSoundIsOff(t *testing.T) {
	mixer, err := audio.New(audio.Config{Files: assets.Sounds(), Report: func(err error) { t.Error(err) }})
	assert.NoError(t, err)
	r := newRig(t, village.Config{Villagers: 2})
	r.view.PlayOn(mixer)
	mixer.PlayMusic("", 0)
	heard := func() bool {
		samples := make([]byte, audio.Rate) // an eighth of a second
		for range 2 {
			_, err := mixer.Read(samples)
			assert.NoError(t, err)
		}
		return slices.ContainsFunc(samples, func(b byte) bool { return b&0x7f != 0 })
	}
	r.want(heard(), false)
	r.click(23.5, 13.5)
	r.want(heard(), true)
	r.press(input.KeyM)
	r.want(heard(), false)
}

func TestNoTextOfTheHUDOverlapsOrIsCutOnAPhoneWithOrWithoutTheInspector(t *testing.T) {
	r := phoneRig(t)
	r.game.Step(netplay.Joined.For(events.Broadcast, netplay.Arrival{Player: 1, Name: "さくら"}), netplay.Joined.For(events.Broadcast, netplay.Arrival{Player: 2, Name: "عبد الرحمن"}))
	for _, keys := range [][]input.Key{{input.KeyQ, input.KeyT, input.KeyH}, {input.KeyF1}, {input.KeyH, input.KeyF9}} {
		r.press(keys...)
		view := r.Camera().Viewport()
		var seen []geom.Rect
		for text, area := range r.Texts() {
			if area.Min.X >= float64(view.Max.X) || area.Min.Y >= float64(view.Max.Y) {
				continue // a tool's
			}
			if area.Min.X < 0 || area.Max.X > float64(view.Max.X) || slices.ContainsFunc(seen, area.Overlaps) {
				t.Errorf("in a view of %v, %q at %v is cut or overlaps", view.Size(), text, area)
			}
			seen = append(seen, area)
		}
		r.want(len(seen) > 10, true)
	}
}
