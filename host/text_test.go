package host_test

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"
	"unicode"

	"github.com/hajimehoshi/ebiten/v2"
	input "github.com/quasilyte/ebitengine-input"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/host/pixelfont"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/slots"
)

func captureLog(t *testing.T) *bytes.Buffer {
	logged := new(bytes.Buffer)
	log.SetOutput(logged)
	t.Cleanup(func() { log.SetOutput(os.Stderr) })
	return logged
}

var withPixelFont = host.Config{Theme: host.Theme{Fallback: []*host.Font{pixelfont.Font()}}}

func TestALetterThatNoFontHasIsReportedOnce(t *testing.T) {
	logged := captureLog(t)
	names := func(f *host.Frame) {
		f.Printf("李娜 さくら 민준 عبد الرحمن\u200f\t\r")
		f.Printf("さ ก")
	}
	onScreen(400, 400, withPixelFont, names)
	assert.Equal(t, strings.Count(logged.String(), "no font has"), 1)
	assert.Mentions(t, logged, "U+0E01")

	logged.Reset()
	onScreen(400, 400, host.Config{}, names).Draw(ebiten.NewImage(100, 100))
	assert.Equal(t, strings.Count(logged.String(), "U+3055 'さ'"), 1)
	assert.Mentions(t, logged, "Theme.Fallback")
}

func TestTextStaysInItsAreaAndAtItsSide(t *testing.T) {
	area := geom.R(100, 100, 220, 140)
	for text, side := range map[string]string{
		"Hello": "left", "مرحبا": "right", "Donaudampfschifffahrtsgesellschaft": "", strings.Repeat("many words ", 12): "", strings.Repeat("長い文章です。", 9): "",
	} {
		for _, align := range []host.Align{host.AlignStart, host.AlignEnd} {
			h := onScreen(400, 400, withPixelFont, func(f *host.Frame) { f.TextIn(text, area, host.TextStyle{Size: 18, Align: align}) })
			at := (&rig{Host: h}).where(text)
			if inside := area.Grow(1); at.Empty() || !inside.Contains(at.Min) || inside.Clamp(at.Max) != at.Max {
				t.Errorf("%q is at %v", text, at)
			}
			if side != "" && (at.Min.X == 100) != ((side == "left") == (align == host.AlignStart)) {
				t.Errorf("%q, aligned by %v, is at %v", text, align, at)
			}
		}
	}
}

func TestAFontIsReloadedInPlaceAndABadFileLeavesTheOld(t *testing.T) {
	files := fstest.MapFS{"a.ttf": {Data: goregular.TTF}}
	font, err := host.LoadFont(files, "a.ttf")
	assert.NoError(t, err)
	var width float64
	r := newRig(t, newGame(), host.Config{Theme: host.Theme{Font: font}, Draw: func(f *host.Frame) { width = f.Measure("iiii", host.TextStyle{}).X }})
	narrow := width
	for _, bad := range [][]byte{nil, []byte("<html>"), gomono.TTF[:3000]} {
		files["a.ttf"].Data = bad
		assert.Mentions(t, font.Reload(), font.File()+": ")
	}
	r.frame(0)
	assert.Equal(t, width, narrow)
	files["a.ttf"].Data = gomono.TTF
	assert.NoError(t, font.Reload())
	r.frame(0)
	assert.Equal(t, width > 2*narrow, true)
}

func TestAWordingWhoseVerbsDoNotFitIsReportedOnceAndPassedOver(t *testing.T) {
	logged := captureLog(t)
	table := map[string]string{"%d of %d": "%[2]d中%[1]d", "%d gems": "%s Edelsteine", "Hi, %s": "Hallo, %s", "100%": "100 %"}
	h := host.New(newGame(), host.Config{Translate: func(text string) string { return table[text] }})
	assert.Equal(t, []string{
		h.Translate("%d of %d", 1, 2), h.Translate("%d gems", 3), h.Translate("%d gems", 4), h.Translate("Hi, %s", "%!s"), h.Translate("100%"), h.Translate("Hi, %s", "علي"),
	}, []string{"2中1", "3 gems", "4 gems", "Hallo, %!s", "100 %", "Hallo, \u2067علي\u2069"})
	assert.Equal(t, strings.Count(logged.String(), "\n"), 1)
	assert.Mentions(t, logged, "%s Edelsteine")
}

// shout is a Translate for the engine's phrases and some of a game's. It puts their letters in capitals.
func shout(own ...string) func(string) string {
	texts, keyNames := host.Phrases()
	return func(text string) string {
		if !slices.Contains(slices.Concat(texts, keyNames, own), text) {
			return ""
		}
		return strings.NewReplacer("%S", "%s", "%D", "%d", "JAN", "1").Replace(strings.ToUpper(text))
	}
}

// wantOnlyCapitals fails on a text that has missed shout.
func (r *rig) wantOnlyCapitals() {
	r.t.Helper()
	count := 0
	for text := range r.Texts() {
		if count++; strings.ContainsFunc(text, unicode.IsLower) {
			r.t.Errorf("%q is not translated", text)
		}
	}
	assert.Equal(r.t, count > 0, true)
}

func TestEveryWordOfMenusNoticesAndButtonsIsTranslatedAsItIsDrawn(t *testing.T) {
	store, loud, volume := slots.OpenDir(t.TempDir()), false, 0
	translate := shout("Resume", "Save", "Load", "Cellar", "Keys", "Jump", "jump", "Volume", "off", "Gold: %d", "Dig", "Digs a hole")
	r := newRig(t, newGame(), host.Config{
		Keys: host.Keymap{"jump": {input.KeySpace, input.KeyWithModifier(input.KeyPageUp, input.ModControlShift)}},
		Translate: func(text string) string {
			if loud {
				return translate(text)
			}
			return ""
		},
		Draw: func(f *host.Frame) {
			f.Printf("Gold: %d", 3)
			f.Button("", "Dig", geom.R(300, 300, 400, 350), host.ButtonOptions{Tooltip: "Digs a hole", Disabled: true})
			f.TouchButtons("jump")
		},
		PauseMenu: func(h *host.Host) host.Menu {
			saves := host.SaveSlots{Store: store}
			return host.Menu{Back: "Resume", Items: []host.MenuItem{
				h.SaveItem("Save", saves, "Cellar"), h.LoadItem("Load", saves), host.ChoiceItem("Volume", &volume, "off"),
				host.Submenu("Keys", host.Menu{Items: []host.MenuItem{host.KeyItem("Jump", "jump")}}),
			}}
		},
	})
	r.keys(input.KeyEscape)
	r.wantShown("Paused", "Volume: off")
	loud = true
	for _, label := range []string{"KEYS", "JUMP: SPACE, CTRL+SHIFT+PAGE UP", "BACK", "RESET KEYS", "CANCEL", "BACK", "LOAD", "EMPTY", "BACK", "SAVE", "1: EMPTY", "", "SAVE", "1: CELLAR", "CANCEL", "BACK", "RESUME"} {
		if r.frame(time.Second); label == "" {
			r.keys(input.KeyEscape)
		} else {
			r.press(label)
		}
		r.wantOnlyCapitals()
	}
	r.frame(time.Second)
	r.touch(geom.V(350, 320))
	r.wantOnlyCapitals()
	assert.Equal(t, r.where("JUMP").Empty() || r.where("DIGS A HOLE").Empty(), false)
}

// The list is here so that a change of wording, which leaves a gap in every translation, is made on purpose.
func TestThePhrasesAreThoseThatTranslationsWereMadeFor(t *testing.T) {
	texts, keyNames := host.Phrases()
	var list strings.Builder
	for _, text := range slices.Concat(texts, keyNames) {
		fmt.Fprintf(&list, "%q\n", text)
	}
	kept, err := os.ReadFile("testdata/phrases.txt")
	if got := list.String(); err != nil || strings.ReplaceAll(string(kept), "\r\n", "\n") != got {
		t.Errorf("testdata/phrases.txt should be this (%v):\n%s", err, got)
	}
}

func TestAVerbFormatsARightToLeftNameAsAnyOther(t *testing.T) {
	type name string
	r := newRig(t, newGame(), host.Config{})
	for _, c := range []struct {
		format string
		arg    any
		want   string
	}{
		{"Delete %q?", "שלום", "Delete \u2067\"שלום\"\u2069?"},
		{"שלום %q", "Ann", "שלום \u2066\"Ann\"\u2069"},
		{"%.2s won", "שלום", "\u2067של\u2069 won"},
		{"%s won", name("שלום"), "\u2067שלום\u2069 won"},
	} {
		if got := r.Translate(c.format, c.arg); got != c.want {
			t.Errorf("%q gives %+q, want %+q", c.format, got, c.want)
		}
	}
}
