//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// processorTime returns the seconds that a process has taken, with its children that have ended.
func processorTime(pid any) (seconds float64) {
	stat, _ := os.ReadFile(fmt.Sprint("/proc/", pid, "/stat")) // it may have just ended
	if fields := strings.Fields(string(stat[strings.LastIndex(string(stat), ")")+1:])); len(fields) > 14 {
		for _, field := range fields[11:15] {
			hundredths, _ := strconv.Atoi(field)
			seconds += float64(hundredths) / 100
		}
	}
	return seconds
}

// measure returns the time from a save until the command says that the new game shows. It also returns the
// processor time of that, apart from the old game's, which draws without a graphics card here.
func (s *workshop) measure(save func()) (wall, processor float64) {
	s.t.Helper()
	s.find()
	var old string
	for old = range s.programs() {
	}
	spent, oldGames, lines, began := processorTime(s.pid), 0.0, len(s.lines()), time.Now()
	save()
	for deadline := began.Add(patience); time.Now().Before(deadline) && (wall == 0 || processorTime(old) > 0); time.Sleep(10 * time.Millisecond) {
		oldGames = max(oldGames, processorTime(old))
		if wall == 0 && tickInALine.MatchString(strings.Join(s.lines()[lines:], "\n")) {
			wall = time.Since(began).Seconds()
		}
	}
	s.tick()
	processor = processorTime(s.pid) - spent - oldGames
	for pid := range s.programs() {
		processor += processorTime(pid)
	}
	return wall, processor
}

// It asserts no time. Run it with "make dev-time" on a quiet machine.
func TestDevTimeFromEditToPicture(t *testing.T) {
	if os.Getenv("TICKWORK_DEV_TIME") == "" {
		t.Skip("set TICKWORK_DEV_TIME to measure")
	}
	command := build(t, "cmd/tickwork")
	for _, example := range []string{"starter", "caves"} {
		t.Run(example, func(t *testing.T) {
			s := newWorkshop(t, command, "-engine", "..", "-from", example)
			s.dev()
			s.first("started")
			for _, file := range []string{heroRules, "view.go", "assets/hero.png"} {
				const rounds = 5
				var walls, processors [rounds]float64
				for i := range rounds {
					// No cache has seen this. A picture ignores what follows its end.
					added := fmt.Sprintf("\nfunc Edit%d() {}\n", time.Now().UnixNano())
					walls[i], processors[i] = s.measure(func() { s.save(file, append(s.read(file), added...)) })
				}
				slices.Sort(walls[:])
				slices.Sort(processors[:])
				t.Logf("%-24s median %.2f s (%.2f to %.2f), and %.2f s of processor time", file, walls[rounds/2], walls[0], walls[rounds-1], processors[rounds/2])
			}
			s.interrupt()
		})
	}
}
