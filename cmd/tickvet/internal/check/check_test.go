package check_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/tickwork/tickwork/cmd/tickvet/internal/check"
	"github.com/tickwork/tickwork/internal/check/assert"
)

var wanted = regexp.MustCompile("// want `(.*)`")

// Each line of the test packages is reported once if it ends in a want comment,
// and otherwise not at all. The text of a fix follows the message.
func TestExactlyTheFaultyLinesAreReported(t *testing.T) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadAllSyntax | packages.NeedModule, Tests: true},
		"./testdata/faulty", "./testdata/library", "./testdata/sound", "./testdata/adopted", "./testdata/adopted/view")
	assert.NoError(t, err)
	assert.Equal(t, packages.PrintErrors(loaded), 0)
	graph, err := checker.Analyze([]*analysis.Analyzer{check.Analyzer}, loaded, &checker.Options{SanityCheck: true})
	assert.NoError(t, err)

	faults := 0
	for _, action := range graph.Roots {
		assert.NoError(t, action.Err)
		for _, file := range action.Package.GoFiles {
			source, err := os.ReadFile(file)
			assert.NoError(t, err)
			reports := reportsByLine(action, file, string(source))
			for i, text := range strings.Split(string(source), "\n") {
				got, want := reports[i+1], wanted.FindStringSubmatch(text)
				if want == nil && got != nil || want != nil && (len(got) != 1 || !regexp.MustCompile(want[1]).MatchString(got[0])) {
					t.Errorf("%s:%d: %s\n\tgot %q", file, i+1, strings.TrimSpace(text), got)
				}
				faults += len(got)
			}
		}
	}
	if faults == 0 {
		t.Error("nothing was checked")
	}
}

func reportsByLine(action *checker.Action, file, source string) map[int][]string {
	reports, files := map[int][]string{}, action.Package.Fset
	for _, d := range action.Diagnostics {
		at := files.Position(d.Pos)
		if at.Filename != file {
			continue
		}
		for _, fix := range d.SuggestedFixes {
			fixed := source
			for _, edit := range slices.Backward(fix.TextEdits) {
				fixed = fixed[:files.Position(edit.Pos).Offset] + string(edit.NewText) + fixed[files.Position(edit.End).Offset:]
			}
			code, _, _ := strings.Cut(strings.Split(fixed, "\n")[at.Line-1], "//")
			d.Message += fmt.Sprint(" fix: ", strings.TrimSpace(code))
		}
		reports[at.Line] = append(reports[at.Line], d.Message)
	}
	return reports
}

func TestASilencerNeedsAReason(t *testing.T) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadAllSyntax | packages.NeedModule}, "./testdata/mute")
	assert.NoError(t, err)
	graph, err := checker.Analyze([]*analysis.Analyzer{check.Analyzer}, loaded, nil)
	assert.NoError(t, err)
	assert.Mentions(t, graph.Roots[0].Diagnostics, "until it gives a reason")
}
