//go:build window

package main

import (
	"testing"

	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/host/hosttest"
)

func TestMain(m *testing.M) { hosttest.Main(m) }

func TestPictureOfTheGarden(t *testing.T) {
	hosttest.CheckPicture(t, "testdata/garden.png", engine.New(engine.Config{}, garden), host.Config{Draw: drawGarden}, 600)
}
