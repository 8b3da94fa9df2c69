package main

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/tickwork/tickwork/cmd/demo/internal/report"
)

// An output writes the log in one of its two forms, and keeps the first error.
type output struct {
	to   io.Writer
	json bool
	err  error
}

func (o *output) entry(e report.Entry) {
	if !o.json || e.Event != "" {
		o.print(e, fmt.Sprintf("%6d  %s", e.Tick, e.Text))
	}
}

func (o *output) summary(s report.Summary) { o.print(s, s.String()) }

func (o *output) print(value any, text string) {
	switch {
	case o.err != nil:
	case o.json:
		o.err = json.NewEncoder(o.to).Encode(value)
	default:
		_, o.err = fmt.Fprintln(o.to, text)
	}
}
