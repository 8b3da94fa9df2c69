// Package assert holds the checks that the tests of several packages share. Each
// ends the test when it fails.
package assert

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
)

// NoError fails if err is not nil.
func NoError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Equal fails unless got and want are deeply equal.
func Equal[T any](t testing.TB, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got %v, want %v", got, want)
	}
}

// Mentions fails if got is nil or, as printed, lacks one of the words.
func Mentions(t testing.TB, got any, words ...string) {
	t.Helper()
	for _, word := range words {
		if got == nil || !strings.Contains(fmt.Sprint(got), word) {
			t.Fatalf("got %v, which does not mention %q", got, word)
		}
	}
}

// Panics fails unless f panics with a cause that mentions word.
func Panics(t testing.TB, word string, f func()) {
	t.Helper()
	defer func() {
		t.Helper()
		Mentions(t, recover(), word)
	}()
	f()
}
