package main

import (
	"errors"
	"os"
	"strings"
)

// arguments leaves out those of the page's query that name no flag, such as the
// ones that links are tracked by.
func arguments() (args []string) {
	flags := new(options).flags()
	for _, arg := range os.Args[1:] {
		name, value, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		if f := flags.Lookup(strings.ToLower(name)); !hasValue {
			args = append(args, arg)
		} else if f != nil {
			args = append(args, "-"+f.Name+"="+value)
		}
	}
	return args
}

func (program) serve(string) (relay string, stop func() error, err error) {
	return "", nil, errors.New("a browser cannot run a relay; start one with -serve on a desktop, and give its URL as ?join=")
}
