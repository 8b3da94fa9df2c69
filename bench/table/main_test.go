package main

import (
	"strings"
	"testing"
)

func TestAFigureIsTheMedianOfItsRuns(t *testing.T) {
	r, err := read(strings.NewReader(`cpu: any
BenchmarkQuery/impl=ark-tables-2   10   500 ns/op   9 ns/item
BenchmarkQuery/impl=ark-tables-2   10   500 ns/op   1 ns/item
BenchmarkQuery/impl=ark-tables     10   500 ns/op   2 ns/item
`))
	if got := r.median("Query/impl=ark-tables", nanoseconds); got != 2 || err != nil {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := r.report(); err == nil || !strings.Contains(err.Error(), "Query/impl=tickwork") {
		t.Errorf("a report without most results gave %v", err)
	}
}

func TestATargetIsMissedAboveItsRatio(t *testing.T) {
	c := comparison{most: 1.5}
	if met, missed := c.verdict(1.5), c.verdict(1.51); met != "1.5: met" || missed != "1.5: **missed**" {
		t.Errorf("got %q and %q", met, missed)
	}
}
