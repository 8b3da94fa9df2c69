//go:build window

package main

import (
	"image"
	"testing"

	"github.com/tickwork/tickwork/assets"
	"github.com/tickwork/tickwork/audio"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/examples/skirmish/internal/rules"
	"github.com/tickwork/tickwork/host/hosttest"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/netplay/nettest"
	"github.com/tickwork/tickwork/slots"
)

func TestMain(m *testing.M) { hosttest.Main(m) }

func TestPicturesOfTheTitleAndTheField(t *testing.T) {
	for name, screen := range map[string]struct {
		size     image.Point
		language int
		plays    bool
	}{
		"title": {image.Pt(1280, 720), 0, false}, "field": {image.Pt(1280, 720), 0, true},
		"title-ar": {image.Pt(390, 844), 2, false}, "field-ja": {image.Pt(390, 844), 1, true},
	} {
		v := newView(must(audio.New(audio.Config{Files: assets.Sounds()})), slots.OpenDir(t.TempDir()))
		v.language = screen.language
		v.openLobby("", netplay.Config{URLs: []string{nettest.Relay}}, v.config)
		game, config, err := v.lobby.Start(rules.New(v.field))
		if err != nil {
			t.Fatal(err)
		}
		if config.Size = screen.size; screen.plays {
			game.Step(rules.Play.For(events.Broadcast, rules.Easy))
		}
		hosttest.CheckPicture(t, "testdata/"+name+".png", game, config, 120)
	}
}
