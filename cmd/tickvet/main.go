// Tickvet finds code that can make two runs of a game differ.
//
//	tickvet ./...
//	go vet -vettool="$(which tickvet)" ./...
//
// See docs/tickvet.md for what it reports.
package main

import (
	"golang.org/x/tools/go/analysis/singlechecker"

	"github.com/tickwork/tickwork/cmd/tickvet/internal/check"
)

func main() { singlechecker.Main(check.Analyzer) }
