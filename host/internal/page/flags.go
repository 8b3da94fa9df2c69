// Package page is the web page that a game runs in: its address, and whether it is in sight.
package page

import (
	"flag"
	"net/url"
	"strings"
)

// flagsOf turns "?tour&seed=7" into -tour=true -seed=7. It leaves out what is malformed.
func flagsOf(query string) (flags []string) {
	for parameter := range strings.SplitSeq(strings.TrimPrefix(query, "?"), "&") {
		name, escaped, hasValue := strings.Cut(parameter, "=")
		value, err := url.QueryUnescape(escaped)
		if !hasValue {
			value = "true"
		}
		if err == nil && name != "" && name[0] != '-' {
			flags = append(flags, "-"+name+"="+value)
		}
	}
	return flags
}

// skipUnknown has a set that will parse args pass over the flags that it lacks, such
// as those that links are tracked by. A bad value of one that it has still exits,
// with the cause as the last line of standard error.
func skipUnknown(set *flag.FlagSet, args []string, exit func(status int)) {
	set.Init(set.Name(), flag.ContinueOnError)
	set.Usage = func() {
		name, _, _ := strings.Cut(strings.TrimLeft(args[max(len(args)-set.NArg()-1, 0)], "-"), "=")
		if set.Lookup(name) != nil {
			exit(2)
		}
		_ = set.Parse(set.Args()) // which comes here again after an error
	}
}
