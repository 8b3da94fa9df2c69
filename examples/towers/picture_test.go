//go:build window

package main

import (
	"testing"

	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/examples/towers/internal/rules"
	"github.com/tickwork/tickwork/host/hosttest"
	"github.com/tickwork/tickwork/nav"
)

func TestMain(m *testing.M) { hosttest.Main(m) }

func TestPictureOfAWave(t *testing.T) {
	u := newUI("")
	u.game.Step(rules.Build.For(events.Broadcast, rules.Plan{Kind: rules.Arrow, Cell: nav.Cell{X: 3, Y: 3}}))
	hosttest.CheckPicture(t, "testdata/wave.png", u.game, u.config(), 600)
}
