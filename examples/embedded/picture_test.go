//go:build window

package main

import (
	"testing"

	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/host/hosttest"
)

func TestMain(m *testing.M) { hosttest.Main(m) }

func TestPictureOfTheGarden(t *testing.T) {
	game := engine.New(engine.Config{}, garden)
	game.Step(Sow.For(events.Broadcast, geom.V(4, 2)), Sow.For(events.Broadcast, geom.V(-5, -3)))
	hosttest.CheckPicture(t, "testdata/garden.png", game, host.Config{Draw: drawGarden}, 600)
}
