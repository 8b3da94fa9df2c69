// Table reads the output of the benchmarks on standard input, and prints each
// figure beside its peer's as Markdown. Where a benchmark ran several times it
// takes the median.
package main

import (
	"bufio"
	"fmt"
	"io"
	"log"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

func main() {
	log.SetFlags(0)
	r, err := read(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	text, err := r.report()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(text)
}

type figure struct{ benchmark, unit string }

type results struct {
	samples map[figure][]float64
	missing []string
}

var resultLine = regexp.MustCompile(`^Benchmark(\S+?)(?:-\d+)?\s+\d+\s+(.*)`)

func read(in io.Reader) (*results, error) {
	r, lines := &results{samples: map[figure][]float64{}}, bufio.NewScanner(in)
	for lines.Scan() {
		match := resultLine.FindStringSubmatch(lines.Text())
		if match == nil {
			continue
		}
		for pair := range slices.Chunk(strings.Fields(match[2]), 2) {
			value, err := strconv.ParseFloat(pair[0], 64)
			if err != nil || len(pair) != 2 {
				return nil, fmt.Errorf("cannot read %q", lines.Text())
			}
			key := figure{match[1], pair[1]}
			r.samples[key] = append(r.samples[key], value)
		}
	}
	return r, lines.Err()
}

func (r *results) median(benchmark, unit string) float64 {
	sorted := slices.Sorted(slices.Values(r.samples[figure{benchmark, unit}]))
	if len(sorted) == 0 {
		r.missing = append(r.missing, benchmark)
		return 0
	}
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

func (r *results) report() (string, error) {
	out := "| Work | Against | Tickwork | Other | Ratio | Target |\n|---|---|--:|--:|--:|---|\n"
	for _, c := range comparisons {
		ours, theirs := r.median(c.work+"/impl=tickwork", c.unit), r.median(c.peer(), c.unit)
		out += fmt.Sprintf("| %s | %s | %s | %s | %s | %s |\n",
			c.work, c.against, show(ours, c.unit), show(theirs, c.unit), digits(ours/theirs), c.verdict(ours/theirs))
	}
	out += "\n| Work | Figure |\n|---|---|\n"
	for _, s := range singles {
		var shown []string
		for _, unit := range s.units {
			shown = append(shown, show(r.median(s.work+"/impl=tickwork", unit), unit))
		}
		out += fmt.Sprintf("| %s | %s |\n", s.work, strings.Join(shown, ", "))
	}
	if len(r.missing) > 0 {
		return "", fmt.Errorf("no result for %s", strings.Join(slices.Compact(r.missing), ", "))
	}
	return out, nil
}

func show(value float64, unit string) string {
	return digits(value) + " " + strings.NewReplacer("/item", "", "x-realtime", "times real time").Replace(unit)
}

// digits rounds to three significant digits, with no exponent.
func digits(value float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 3, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}
