package main

import (
	"testing"

	"github.com/tickwork/tickwork/internal/check/assert"
)

// Release 5f7bc61 wrote these files, and gave these hashes, with
//
//	demo -headless -villagers 12 -seed 5 -script play.script -ticks N -save NAME.sav -record NAME.rec
func TestTheFirstReleasesFilesOpenAndPlayOn(t *testing.T) {
	const folder, hashAt3000 = "testdata/5f7bc61/", "7afd29c9e36f4b25"
	for _, c := range []struct{ name, action, hash, ticksLeft string }{
		{"mid-construction", "construct", "d40c7d41c9a06977", "2880"},
		{"mid-walk", "locomotion", "0b1aa8893cead70d", "2530"},
	} {
		t.Run(c.name, func(t *testing.T) {
			_, s := headless(t, "", "-load", folder+c.name+".sav", "-ticks", "0")
			same(t, []any{s.Hero.Action, s.Hash}, []any{c.action, c.hash})
			_, s = headless(t, "", "-load", folder+c.name+".sav", "-script", folder+"play.script", "-ticks", c.ticksLeft)
			same(t, []any{s.Tick, s.Buildings, s.Hash}, []any{3000, 1, hashAt3000})

			r := demo("", "-headless", "-json", "-replay", folder+c.name+".rec")
			same(t, r.status, 0)
			assert.Mentions(t, r.stdout, `"hash":"`+c.hash+`"`)
		})
	}
}
