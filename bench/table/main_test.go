package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAFigureIsTheMedianOfItsRuns(t *testing.T) {
	r, err := read(strings.NewReader(`cpu: any
BenchmarkQuery/impl=ark-tables-2   10   500 ns/op   9 ns/item
BenchmarkQuery/impl=ark-tables-2   10   500 ns/op   1 ns/item
BenchmarkQuery/impl=ark-tables     10   500 ns/op   2 ns/item
`))
	if got := median(r.rounds("Query/impl=ark-tables", nanoseconds)); got != 2 || err != nil {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := r.report(); err == nil || !strings.Contains(err.Error(), "Query/impl=tickwork") || strings.Contains(err.Error(), "detour") {
		t.Errorf("a report without most results gave %v", err)
	}
}

func TestARatioIsTakenWithinEachRound(t *testing.T) {
	r := results{samples: map[figure][]float64{
		{"Get/impl=tickwork", nanoseconds}: {2, 12, 9},
		{"Get/impl=ark", nanoseconds}:      {1, 4, 9},
	}}
	want := "| Get | ark | 9 ns | 4 ns | 2 | 1 to 3 | 2 | A look |\n"
	if got := r.row(comparison{"Get", "ark", nanoseconds, 2, "A look"}); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestATargetIsMissedAboveItsRatio(t *testing.T) {
	c := comparison{most: 1.5}
	if met, missed := c.verdict(1.5), c.verdict(1.51); met != "1.5" || missed != "1.5: **missed**" {
		t.Errorf("got %q and %q", met, missed)
	}
}

func TestTimesAreShownInTheirOwnUnit(t *testing.T) {
	if got := show(1234567, nanoseconds) + ", " + show(1234, allocations); got != "1.23 ms, 1230 allocs" {
		t.Errorf("got %q", got)
	}
}

func TestOnlyTheTableOfThePageIsRewritten(t *testing.T) {
	page, err := os.ReadFile("../../docs/performance.md")
	name := filepath.Join(t.TempDir(), "page.md")
	if err != nil || os.WriteFile(name, page, 0o644) != nil || rewrite(name, "first\n") != nil || rewrite(name, "second\n") != nil {
		t.Fatal("the page cannot be rewritten")
	}
	got, _ := os.ReadFile(name)
	before, _, _ := strings.Cut(string(page), begin)
	_, after, _ := strings.Cut(string(page), end)
	if string(got) != before+begin+"\nsecond\n\n"+end+after {
		t.Errorf("got %s", got)
	}
	if os.WriteFile(name, []byte("# Title\n"), 0o644) != nil || rewrite(name, "") == nil {
		t.Error("a page with no place for the table was accepted")
	}
}
