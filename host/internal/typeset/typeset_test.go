package typeset_test

import (
	"fmt"
	"io"
	"log"
	"math"
	"os"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/image/font/gofont/gomono"

	"github.com/tickwork/tickwork/host/internal/typeset"
	"github.com/tickwork/tickwork/host/internal/ui"
	"github.com/tickwork/tickwork/host/pixelfont"
	"github.com/tickwork/tickwork/internal/check/assert"
)

// set uses the font of pixels, in which a Latin letter is 6 wide and a Japanese one 12.
func set(text string, width float64) *typeset.Block {
	return (&typeset.Setter{Font: pixelfont.Font()}).Set(text, nil, 12, width)
}

func TestLinesBreakWhereTheScriptAllows(t *testing.T) {
	for text, want := range map[string]string{
		"one two three four":        "one two/three four",
		"well-known words":          "well-known/words",
		"a\r\n\nb  ":                "a/b",
		"abcdefghijklmnop q":        "abcdefghij/klmnop q",
		"no\u00a0break at\u00a0all": "no\u00a0break/at\u00a0all",
		"今日は晴れ。明日は「雨」":              "今日は晴/れ。明日は/「雨」", // no line begins with 。 or ends with 「
		"你好，世界！再见":                  "你好，世/界！再见",
	} {
		assert.Equal(t, strings.Join(set(text, 60).Lines(), "/"), want)
	}
	assert.Equal(t, set("a\n\nb", 0).Height, set("a\nb\nc", 60).Height)
}

func TestRunsLieInTheOrderOfTheirParagraph(t *testing.T) {
	for text, want := range map[string]string{
		"Hi علي حسن!":              "Hi |علي حسن|!",
		"لديك 300 من Alma!":        "!|Alma| من |300|لديك ",
		"to علي 12 and back":       "to |12|علي | and back",
		"\u2068علي\u2069: 30 wood": "\u2068|علي|\u2069: 30 wood",
		"\u2068Ann\u2069 (أنت)":    "\u2069 (أنت)|Ann|\u2068",
	} {
		assert.Equal(t, set(text, 0).Lines(), []string{want})
	}
	assert.Equal(t, set("باب Alma Bram باب", 60).Lines(), []string{"Alma|باب ", " باب|Bram"})
}

func TestAFormatWithNoWordsOfItsOwnGoesTheWayOfThePlayersLanguage(t *testing.T) {
	visible := func(text string) string {
		runs := strings.Map(func(r rune) rune {
			if unicode.Is(unicode.Cf, r) {
				return -1
			}
			return r
		}, set(text, 0).Lines()[0])
		return strings.Trim(runs, "|")
	}
	english, arabic := new(ui.Words), &ui.Words{Translate: func(text string) string { return map[string]string{"Back": "رجوع"}[text] }}
	assert.Equal(t, visible(english.Say("%s: %s", "علي", "ready")), "علي|: ready")
	assert.Equal(t, visible(arabic.Say("%s: %s", "Ann", "جاهز")), ": جاهز|Ann")
	slot := arabic.Say("%s: %s", "1", arabic.Say("%s، %s", "باب", "30/12 07:43"))
	assert.Equal(t, visible(slot), "30/12 07:43|: باب، |1")
	_, ownLine, _ := strings.Cut(arabic.Say("حفظ؟\n%s", slot), "\n")
	assert.Equal(t, visible(ownLine), visible(slot))
}

func TestArabicIsJoinedAndItsBracketsFaceIn(t *testing.T) {
	assert.Equal(t, set("(باب)", 0).Runs(0, math.MaxInt)[0].Text, "(\ufe8f\ufe8e\ufe91)")
}

func TestLinesAreAlignedToTheSideFromWhichTheyAreRead(t *testing.T) {
	b := set("0123456789\nab\nباب", 0)
	for align, want := range map[float64][2]float64{0: {0, 60}, .5: {24, 30 + b.Runs(0, math.MaxInt)[2].Width/2}, 1: {48, b.Runs(0, math.MaxInt)[2].Width}} {
		runs := b.Runs(align, math.MaxInt)
		assert.Equal(t, [2]float64{runs[1].X, runs[2].X + runs[2].Width}, want)
	}
}

func TestARevealMovesNoLetter(t *testing.T) {
	b := set("one two three four", 60)
	whole, part := b.Runs(.5, math.MaxInt), b.Runs(.5, 10)
	assert.Equal(t, part, []typeset.Run{whole[0], {"th", whole[1].X, whole[1].Y, 12}})
	assert.Equal(t, len(b.Runs(.5, 0)), 0)

	b = set("مرحبا بكم", 0)
	first := b.Runs(0, 3)[0]
	assert.Equal(t, []any{first.X > 0, first.X + first.Width}, []any{true, b.Width})
}

func TestEachLetterTakesTheFirstFontThatHasIt(t *testing.T) {
	s := typeset.Setter{Fallback: []*typeset.Font{pixelfont.Font()}}
	assert.Equal(t, s.Set("Hi さくら!", nil, 24, 0).Lines(), []string{"Hi |さくら|!"})
	assert.Equal(t, s.Set("さくら", typeset.Mono(), 24, 0).Width, 72.0)
}

func TestTextThatWasSetLatelyAllocatesNothing(t *testing.T) {
	var s typeset.Setter
	assert.Equal(t, testing.AllocsPerRun(10, func() { s.NextFrame(); s.Set("Gold: 30", nil, 14, 100) }), 0.0)
}

func FuzzAnyTextIsSetWithNothingLost(f *testing.F) {
	for _, text := range []string{"", " ", "a b\r\nc", "لا 1,5 (x) \u064e", "\u202eab\u2066c\u2029ד", "今日は。", "\xff\x00e\u0301\u200d👍"} {
		f.Add(text, uint8(30))
	}
	log.SetOutput(io.Discard)
	f.Cleanup(func() { log.SetOutput(os.Stderr) })
	f.Fuzz(func(t *testing.T, text string, width uint8) {
		count := func(s string) (n int) {
			for _, r := range s {
				if !unicode.IsSpace(r) && r != '|' {
					n++
				}
			}
			return n
		}
		for _, s := range []*typeset.Setter{{Font: pixelfont.Font()}, {Fallback: []*typeset.Font{pixelfont.Font()}}} {
			b := s.Set(text, nil, 12, float64(width))
			b.Runs(0, len(text)/2)
			assert.Equal(t, count(strings.Join(b.Lines(), "")), count(text))
		}
	})
}

func TestAFontThatIsCutShortIsRefusedOrSetsText(t *testing.T) {
	for length := 0; length < len(gomono.TTF); length += 1 + length/8 {
		if font, err := typeset.Parse(gomono.TTF[:length]); err == nil {
			assert.Equal(t, new(typeset.Setter).Set("Hello", font, 14, 0).Width > 0, true)
		}
	}
}

func TestTabsMakeColumnsAndTheWidestWraps(t *testing.T) {
	const scores = "Top\n\tWins\nAnn Marie\t3\nBo\t12\t*"
	places := func(b *typeset.Block, characters int) (all []string) {
		for _, r := range b.Runs(.5, characters) {
			all = append(all, fmt.Sprint(r.Text, "@", r.X, ",", int(r.Y/12/typeset.LineSpacing)))
		}
		return all
	}
	assert.Equal(t, places(set(scores, 0), math.MaxInt), []string{"Top@45,0", "Wins@66,1", "Ann Marie@0,2", "3@66,2", "Bo@0,3", "12@66,3", "*@102,3"})
	assert.Equal(t, places(set(scores, 108), math.MaxInt), places(set(scores, 0), math.MaxInt))
	assert.Equal(t, places(set(scores, 90), math.MaxInt), []string{"Top@36,0", "Wins@48,1", "Ann@0,2", "3@48,2", "Marie@0,3", "Bo@0,4", "12@48,4", "*@84,4"})
	assert.Equal(t, places(set(scores, 0), 7), []string{"Top@45,0", "Wi@66,1"})
	assert.Equal(t, set(scores, 90).Width, 90.0)
	assert.Equal(t, set(scores, 1).SplitsWord, true)

	arabic := set("باب\t1\nAnn\t22", 0)
	assert.Equal(t, places(arabic, math.MaxInt)[1], "1@6,0")
	assert.Equal(t, places(arabic, math.MaxInt)[2], fmt.Sprint("Ann@", arabic.Width-18, ",1"))
}
