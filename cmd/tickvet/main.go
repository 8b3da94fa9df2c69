// Tickvet finds code that can make two runs of a game differ.
//
//	tickvet ./...
//	go vet -vettool="$(which tickvet)" ./...
//
// See docs/testing.md for what it reports. A fault in another package is reported at
// the call that leaves this one. It does not follow a product through a struct's field,
// a function that another package keeps in a variable, or an interface to types outside
// the calling package and the interface's own.
package main

import (
	"golang.org/x/tools/go/analysis/singlechecker"

	"github.com/tickwork/tickwork/cmd/tickvet/internal/check"
)

func main() { singlechecker.Main(check.Analyzer) }
