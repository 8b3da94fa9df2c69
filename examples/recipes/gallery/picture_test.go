//go:build window

package main

import (
	"fmt"
	"testing"

	"github.com/tickwork/tickwork/host/hosttest"
	"github.com/tickwork/tickwork/slots"
)

func TestMain(m *testing.M) { hosttest.Main(m) }

func TestPicturesInEachLanguage(t *testing.T) {
	for language := range 3 {
		game, config := newGallery(language, slots.OpenDir(t.TempDir()))
		hosttest.CheckPicture(t, fmt.Sprintf("testdata/language%d.png", language), game, config, 30)
	}
}
