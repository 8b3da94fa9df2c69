// Table reads the output of the benchmarks on standard input, and prints each
// figure beside its peer's as Markdown. Over several rounds, a figure is their
// median, and a ratio the median of each round's own ratio, so that a machine
// whose speed drifts slows both sides alike.
//
//	table [PAGE]    also write it into a page
//	table -pattern  print the -bench flag for its rows
package main

import (
	"bufio"
	"flag"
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
	listing := flag.Bool("pattern", false, "print the -bench flag for the table's rows")
	flag.Parse()
	if *listing {
		fmt.Println(pattern())
		return
	}
	r, err := read(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	text, err := r.report()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(text)
	if page := flag.Arg(0); page != "" {
		if err := rewrite(page, text); err != nil {
			log.Fatal(err)
		}
	}
}

type figure struct{ benchmark, unit string }

type results struct {
	samples map[figure][]float64
	missing []string
	cpu     string
}

var resultLine = regexp.MustCompile(`^Benchmark(\S+?)(?:-\d+)?\s+\d+\s+(.*)`)

func read(in io.Reader) (*results, error) {
	r, lines := &results{samples: map[figure][]float64{}, cpu: "an unnamed processor"}, bufio.NewScanner(in)
	for lines.Scan() {
		if cpu, ok := strings.CutPrefix(lines.Text(), "cpu: "); ok {
			r.cpu = strings.TrimSpace(cpu)
		}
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

// rounds returns a benchmark's figure in each round, and notes if it has none.
func (r *results) rounds(benchmark, unit string) []float64 {
	rounds := r.samples[figure{benchmark, unit}]
	if len(rounds) == 0 {
		r.missing = append(r.missing, benchmark)
		return []float64{0}
	}
	return rounds
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

func (r *results) row(c comparison) string {
	ours, theirs := r.rounds(c.work+"/impl=tickwork", c.unit), r.rounds(c.peer(), c.unit)
	if c.against == "" {
		return fmt.Sprintf("| %s | | %s | | | | | %s |\n", c.work, show(median(ours), c.unit), c.what)
	}
	ratios := make([]float64, min(len(ours), len(theirs)))
	for i := range ratios {
		ratios[i] = ours[i] / theirs[i]
	}
	return fmt.Sprintf("| %s | %s | %s | %s | %s | %s to %s | %s | %s |\n",
		c.work, c.against, show(median(ours), c.unit), show(median(theirs), c.unit),
		digits(median(ratios)), digits(slices.Min(ratios)), digits(slices.Max(ratios)), c.verdict(median(ratios)), c.what)
}

func (r *results) leavesOut(work, benchmark string) bool {
	return slices.Contains(optional, work) && len(r.samples[figure{benchmark, nanoseconds}]) == 0
}

func (r *results) report() (string, error) {
	out := r.machine() + "\n| Work | Against | Tickwork | Other | Ratio | Range | Target | What is done |\n|---|---|--:|--:|--:|---|---|---|\n"
	for _, c := range comparisons {
		if !r.leavesOut(c.work, c.peer()) {
			out += r.row(c)
		}
	}
	if len(r.missing) > 0 {
		return "", fmt.Errorf("no result for %s", strings.Join(slices.Compact(r.missing), ", "))
	}
	return out, nil
}

func show(value float64, unit string) string {
	for _, larger := range []string{"µs", "ms", "s"} {
		if strings.HasSuffix(unit, "s/item") && unit != allocations && value >= 1000 {
			value, unit = value/1000, larger+"/item"
		}
	}
	return digits(value) + " " + strings.NewReplacer("/item", "", "x-realtime", "times real time").Replace(unit)
}

// digits rounds to three significant digits, with no exponent.
func digits(value float64) string {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', 3, 64), 64)
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}
