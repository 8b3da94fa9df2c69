package main

import (
	"testing"

	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/examples/caves/internal/rules"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/netplay/nettest"
	"github.com/tickwork/tickwork/scene"
)

var enter, escape, space, up, down = input.KeyEnter, input.KeyEscape, input.KeySpace, input.KeyUp, input.KeyDown

func (r *rig) wantState(state string) {
	r.t.Helper()
	assert.Equal(r.t, scene.CurrentState(r.World()), state)
}

// saved returns the names of the slots that hold a save.
func (r *rig) saved() (names []string) {
	for _, slot := range must(r.view.saves.Store.List()) {
		if slot.Err == nil {
			names = append(names, slot.Name)
		}
	}
	return names
}

// tapRow taps a row of a menu that has some rows and no text, once or more.
func (r *rig) tapRow(row, rows, times int) {
	r.frames(8)
	for range times {
		r.finger = []host.Touch{{Pos: geom.V(600, 427-25*float64(rows)+50*float64(row))}}
		r.frames(1)
		r.finger = nil
		r.frames(1)
	}
}

func TestWithDropOnSpaceTheMenusAndTheHintsStayTrue(t *testing.T) {
	r := newRig(t)
	assert.Equal(t, hint(r.Input()), "Space jumps, and X fires.")
	r.press(up, enter, down, down, enter, space, escape) // Controls, Drop
	assert.Equal(t, hint(r.Input()), "Z jumps, and X fires.")
	assert.Equal(t, r.Input().Keys("jump"), []input.Key{input.KeyZ, input.KeyGamepadA})
	assert.Equal(t, r.view.signText("Down drops."), "Space drops.")
	r.press(down, space) // Play
	r.press(escape, down, space, space)
	assert.Equal(t, r.saved(), []string{"1"})
	r.press(escape, down, down, down, space, escape, escape) // Controls, and back
	r.wantState(rules.Playing)
	assert.Equal(t, r.InMenu(), false)
}

func TestDoubleTapsSaveOverNothingAndGiveNothingUp(t *testing.T) {
	r := newRig(t)
	r.press(enter, escape)
	r.tapRow(1, 5, 2) // Save
	assert.Equal(t, r.saved(), nil)
	r.tapRow(3, 4, 2) // Back
	r.tapRow(4, 5, 2) // Give up, which asks
	r.wantState(rules.Playing)
	assert.Equal(t, hint(r.Input()), "Run, jump and fire.")
	r.press(down, enter)
	r.wantState(rules.Title)
}

func TestAFallenHeroCannotSaveAndAHeldJumpLeavesTheGameOverOnShow(t *testing.T) {
	r := newRig(t)
	r.press(enter)
	hero := netplay.OwnedBy(r.World(), 1)
	rules.Health.Get(r.World(), hero).Points = 1
	r.pad = host.Gamepad{LeftStick: geom.V(1, 0)} // into the first slime
	for i := 0; i < 300 && !rules.AllFallen(r.World()); i++ {
		r.frames(1)
	}
	r.press(escape, down, enter, enter, escape)
	assert.Equal(t, r.saved(), nil)

	r.pad.Held = []input.Key{input.KeyGamepadA}
	r.frames(60)
	r.wantState(rules.Lost)
	assert.Equal(t, r.InMenu(), true)
	r.pad = host.Gamepad{}
	r.frames(1)
	r.press(input.KeyGamepadA)
	r.wantState(rules.Playing)
}

func TestTwoMeetFromTheTitleAndOneLeavesWhileTheOtherPlaysOn(t *testing.T) {
	network := nettest.New(nettest.Config{})
	friend, r := newRigOn(t, network.Line(nettest.Quality{})), newRigOn(t, network.Line(nettest.Quality{}))
	quickMatch := []input.Key{down, down, enter, enter}
	friend.press(quickMatch...)
	r.between = func() {
		network.Run(frameTime)
		friend.frames(1)
	}
	r.press(quickMatch...)
	r.frames(30)
	r.Submit(quit) // as a changed program might
	r.frames(10)
	r.wantState(rules.Playing)
	assert.Equal(t, []any{r.InMenu(), rules.Heroes.Count(r.World())}, []any{false, 2})

	r.press(escape, up, enter, down, enter)
	r.frames(10)
	r.wantState(rules.Title)
	assert.Equal(t, []bool{r.InMatch(), r.InMenu()}, []bool{false, true})
	friend.wantState(rules.Playing)
	assert.Equal(t, rules.Heroes.Count(friend.World()), 1)
}
