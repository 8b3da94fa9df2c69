package main

import (
	"maps"
	"net/url"
	"slices"
	"strings"
)

// flagsOfQuery turns a page's "?tour&seed=7" into -tour -seed=7. It leaves out the
// parameters that name no flag, such as those that links are tracked by.
func flagsOfQuery(query string) (args []string) {
	flags := new(options).flags()
	parameters, _ := url.ParseQuery(strings.TrimPrefix(query, "?")) // it still returns those that are well formed
	for _, name := range slices.Sorted(maps.Keys(parameters)) {
		f := flags.Lookup(strings.ToLower(name))
		if f == nil {
			continue
		}
		_, isSwitch := f.Value.(interface{ IsBoolFlag() bool })
		for _, value := range parameters[name] {
			if isSwitch && value == "" {
				value = "true"
			}
			args = append(args, "-"+f.Name+"="+value)
		}
	}
	return args
}
