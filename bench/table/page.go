package main

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
)

// The report stands between these lines of a page.
const begin, end = "<!-- make bench writes from here -->\n", "<!-- to here -->\n"

// rewrite replaces the report in a page, and leaves the rest as it is.
func rewrite(name, report string) error {
	page, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	before, rest, _ := strings.Cut(strings.ReplaceAll(string(page), "\r\n", "\n"), begin)
	_, after, found := strings.Cut(rest, end)
	if !found {
		return fmt.Errorf("%s lacks the lines %q and %q", name, begin, end)
	}
	return os.WriteFile(name, []byte(before+begin+"\n"+report+"\n"+end+after), 0o644)
}

// machine describes the one that this runs on, which has just run the benchmarks.
func (r *results) machine() string {
	text := fmt.Sprintf("Measured on %d cores of %s", runtime.GOMAXPROCS(0), r.cpu)
	if size, err := os.ReadFile("/sys/devices/system/cpu/cpu0/cache/index3/size"); err == nil {
		text += " with an L3 cache of " + strings.Replace(strings.TrimSpace(string(size)), "K", " KiB", 1)
	}
	rounds := len(r.samples[figure{comparisons[0].peer(), nanoseconds}])
	return fmt.Sprintf("%s, %s, %s/%s. Rounds: %d.\n", text, runtime.Version(), runtime.GOOS, runtime.GOARCH, rounds)
}

// pattern returns a -bench flag for the work in the table.
func pattern() string {
	var names []string
	for _, c := range comparisons {
		name, _, _ := strings.Cut(c.work, "/")
		names = append(names, name)
	}
	return "^Benchmark(" + strings.Join(slices.Compact(names), "|") + ")$"
}
