//go:build window

package main

import (
	"testing"

	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/host/hosttest"
	"github.com/tickwork/tickwork/systems"
)

func TestMain(m *testing.M) { hosttest.Main(m) }

func TestPictureOfFireflies(t *testing.T) {
	game := engine.New(engine.Config{}, systems.Space, rules)
	game.Step(Release.For(events.Broadcast, geom.Vec{}))
	hosttest.CheckPicture(t, "testdata/fireflies.png", game, host.Config{Update: update, Draw: draw}, 60)
}
