package orders_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/tickwork/tickwork/assets"
	"github.com/tickwork/tickwork/cmd/demo/internal/orders"
	"github.com/tickwork/tickwork/cmd/demo/internal/village"
	"github.com/tickwork/tickwork/level"
)

const everyCommand = `1 walk 12 7 # a click
9 steer 1 0
12 teleport 3 13
13 build hut
13 aim 6 6
14 confirm 6 11
20 cancel
21 run wait 5s
21 run rollcall
22 run countdown 1m1.5s
30 stop wait
31 gather 4 12
32 bell
33 quest
`

func newGame(t testing.TB) *village.Game {
	t.Helper()
	l, err := level.Load(assets.FS(), assets.Level)
	if err != nil {
		t.Fatal(err)
	}
	g, err := village.New(village.Config{Level: l, Villagers: 1, Wood: 100})
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// play runs the first 40 ticks of a script, and lists the commands of each.
func play(t testing.TB, text string) (commands []string, err error) {
	t.Helper()
	g := newGame(t)
	script, err := orders.Parse(g.World(), "test.txt", strings.NewReader(text))
	for range min(script.End(), 40) {
		next := script.Next(g.World())
		g.Step(next...)
		for _, c := range next {
			commands = append(commands, fmt.Sprint(g.World().Tick(), c))
		}
	}
	if err := village.Check(g.World()); err != nil {
		t.Error(err)
	}
	return commands, err
}

func TestScriptsAsPeopleSaveThemMeanTheSame(t *testing.T) {
	want, err := play(t, everyCommand)
	if err != nil || len(want) != strings.Count(everyCommand, "\n") {
		t.Fatal(want, err)
	}
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(everyCommand)
	if err != nil {
		t.Fatal(err)
	}
	early, late, _ := strings.Cut(everyCommand, "20 cancel\n")
	for name, text := range map[string]string{
		"CRLF":             strings.ReplaceAll(everyCommand, "\n", "\r\n"),
		"CR":               strings.ReplaceAll(everyCommand, "\n", "\r"),
		"BOM":              "\ufeff" + everyCommand,
		"UTF-16":           wide,
		"tabs":             strings.ReplaceAll(everyCommand, " ", "\t \u00a0"),
		"blank lines":      strings.ReplaceAll(everyCommand, "\n", "\n \n  # note\n  "),
		"upper case":       strings.ToUpper(everyCommand),
		"no final newline": strings.TrimSpace(everyCommand),
		"leading zeros":    strings.ReplaceAll(everyCommand, "12", "012"),
		"out of order":     late + "20 cancel\n" + early,
	} {
		if got, err := play(t, text); err != nil || fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}

func TestBadLineIsNamedWithItsCause(t *testing.T) {
	for line, want := range map[string]string{
		"walk 1 2":             `starts with its tick, from 1 to 1000000000, not with "walk"`,
		"0 cancel":             "starts with its tick",
		"1000000001 cancel":    "starts with its tick",
		"5":                    "command is missing",
		"5 jump":               `unknown command "jump" (known: walk, steer,`,
		"5 walk 1":             `as in "walk 12 7"`,
		"5 cancel now":         "wrong number of arguments",
		"5 walk 1.5 2":         `"1.5" is not a cell`,
		"5 aim 1 99999999999":  "is not a cell",
		"5 steer NaN 0":        `"NaN" is not a direction`,
		"5 run dance 1s":       `unknown behaviour "dance" (known: countdown, rollcall, wait)`,
		"5 stop dance":         "unknown behaviour",
		"5 run wait":           "duration is missing",
		"5 run wait 5":         "with its unit",
		"5 run countdown -1s":  "is not a duration",
		"5 run wait 99999999h": "is not a duration",
	} {
		_, err := play(t, "# first\r\n\r\n"+line+"\r\n")
		if err == nil || !strings.HasPrefix(err.Error(), "test.txt:3: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", line, err, want)
		}
	}
}

func TestScriptThatIsTooLongOrUnreadableIsRefused(t *testing.T) {
	if _, err := play(t, strings.Repeat("\n", orders.MaxSize+1)); err == nil || !strings.Contains(err.Error(), "at most 16 MiB") {
		t.Error(err)
	}
	if _, err := orders.Parse(newGame(t).World(), "pipe", iotest.ErrReader(iotest.ErrTimeout)); fmt.Sprint(err) != "pipe: timeout" {
		t.Error(err)
	}
}

func FuzzScriptPlaysOrGivesOneLine(f *testing.F) {
	f.Add(everyCommand)
	f.Add("1 steer 1e308 -5e-324\r2 teleport -2147483648 2147483647\r\n3 build \xff\n3 confirm 2147483647 0")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := play(t, text); err != nil && (strings.ContainsAny(err.Error(), "\r\n") || !strings.HasPrefix(err.Error(), "test.txt:")) {
			t.Errorf("%q", err)
		}
	})
}
