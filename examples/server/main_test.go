package main

import (
	"strings"
	"testing"
)

func TestAMatchEndsTheSameWhateverRunsBesideIt(t *testing.T) {
	var few, many strings.Builder
	if err := serve(&few, 2, 50, func() {}); err != nil {
		t.Fatal(err)
	}
	if err := serve(&many, 64, 50, func() {}); err != nil {
		t.Fatal(err)
	}
	const want = "match 0: score 15 at tick 50\nmatch 1: score 24 at tick 50\n"
	if few.String() != want || !strings.HasPrefix(many.String(), want) || strings.Count(many.String(), "at tick 50\n") != 64 {
		t.Errorf("got\n%s\nand\n%s", &few, &many)
	}
}
