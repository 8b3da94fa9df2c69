//go:build !js

package main

import (
	"context"
	"strings"
	"testing"
	"time"
)

func TestEveryPeerEndsWithTheRefereesResultAndHash(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	var out strings.Builder
	if err := host(ctx, &out, "ann", "bo", "cy"); err != nil {
		t.Fatal(err)
	}
	first, _, _ := strings.Cut(out.String(), "\n")
	ending := strings.TrimSpace(strings.TrimPrefix(first, "referee"))
	if !strings.Contains(ending, " points in ") || strings.Count(out.String(), ending+"\n") != 4 {
		t.Errorf("got\n%s", &out)
	}
}
