//go:build window

package main

import (
	"testing"

	"github.com/tickwork/tickwork/audio"
	"github.com/tickwork/tickwork/examples/starter/internal/rules"
	"github.com/tickwork/tickwork/host/hosttest"
	"github.com/tickwork/tickwork/slots"
)

func TestMain(m *testing.M) { hosttest.Main(m) }

// Run it with go test -tags window. If a change was intended, set TICKWORK_ACCEPT=1.
func TestPictureOfTheStart(t *testing.T) {
	data := must(rules.Load(files))
	view := newView(data, must(audio.New(audio.Config{Files: files})), slots.OpenDir(t.TempDir()))
	hosttest.CheckPicture(t, "testdata/start.png", rules.New(data), view.config(), 60)
}
