package main

import (
	"errors"
	"os"
	"syscall/js"
)

// arguments adds the flags of the page's query to those that its script gives.
func arguments() []string {
	return append(os.Args[1:], flagsOfQuery(js.Global().Get("location").Get("search").String())...)
}

func (program) serve(string) (match string, stop func() error, err error) {
	return "", nil, errors.New("a browser cannot run a relay; start one with -serve on a desktop, and give its URL as ?join=")
}
