package main

import (
	"testing"

	"github.com/tickwork/tickwork/internal/check/assert"
)

// Release 5f7bc61 wrote these files, with the hero at these places, by
//
//	demo -headless -villagers 12 -seed 5 -script play.script -ticks N -save NAME.sav -record NAME.rec
func TestTheFirstReleasesFilesOpenAndPlayOn(t *testing.T) {
	const folder = "testdata/5f7bc61/"
	for _, c := range []struct{ name, action, x, y, ticksLeft string }{
		{"mid-construction", "construct", "26.5", "17.5", "2880"},
		{"mid-walk", "locomotion", "23.45894755060033", "15.979473775300077", "2530"},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, s := headless(t, "", "-load", folder+c.name+".sav", "-ticks", "0")
			same(t, []any{s.Hero.Action, s.Hero.X, s.Hero.Y}, []any{c.action, c.x, c.y})
			_, s = headless(t, "", "-load", folder+c.name+".sav", "-script", folder+"play.script", "-ticks", c.ticksLeft)
			same(t, []any{s.Tick, s.Buildings, s.Hero.X, s.Hero.Y}, []any{3000, 1, 8.5, 8.5})

			r := demo("", "-headless", "-json", "-replay", folder+c.name+".rec")
			same(t, r.status, 0)
			assert.Mentions(t, r.stdout, `"hero":{"x":`+c.x+`,"y":`+c.y+`,"action":"`+c.action+`"}`)
		})
	}
}
