//go:build nats && linux

package cluster_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/internal/check/bots"
)

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

// BenchmarkStall reports the longest that any of 80 players goes with no new
// confirmed tick, over all rounds of a fault.
func BenchmarkStall(b *testing.B) {
	for _, f := range faults {
		b.Run(f.name, func(b *testing.B) {
			s := newSite(b, 3)
			s.addRelay(true)
			s.addRelay(true)
			fleet := s.play(bots.Config{Matches: 20, Players: 4, Every: time.Second / 5, Frame: time.Second / 60})
			fleet.Measure()
			for b.Loop() {
				f.cause(s, fleet)
				s.settle(fleet)
			}
			b.ReportMetric(milliseconds(fleet.Measure().Stall), "stall-ms")
			assert.NoError(b, fleet.Finish(s.deadline()))
		})
	}
}

// layouts are one relay alone, and two on three NATS servers. There half of the
// players come to a relay that does not own their match.
func layouts(b *testing.B, run func(b *testing.B, s *site)) {
	b.Run("store=none", func(b *testing.B) {
		s := newSite(b, 0)
		s.addRelay(false)
		run(b, s)
	})
	b.Run("store=nats", func(b *testing.B) {
		s := newSite(b, 3)
		s.addRelay(false)
		s.addRelay(false)
		run(b, s)
	})
}

// BenchmarkDelay reports the time from a command's submission to its confirmation.
func BenchmarkDelay(b *testing.B) {
	layouts(b, func(b *testing.B, s *site) {
		fleet := s.play(bots.Config{Matches: 20, Players: 4, Every: 197 * time.Millisecond, Frame: 3 * time.Millisecond})
		assert.NoError(b, fleet.Run(s.deadline(), time.Second))
		fleet.Measure()
		for b.Loop() {
			assert.NoError(b, fleet.Run(s.deadline(), 4*time.Second))
		}
		figures := fleet.Measure()
		b.ReportMetric(milliseconds(figures.Median), "median-ms")
		b.ReportMetric(milliseconds(figures.Slowest), "p99-ms")
	})
}

// BenchmarkCost reports what a match of four takes in a second, of all relays and
// of all NATS servers together. Its players send five commands a second, or none.
func BenchmarkCost(b *testing.B) {
	const matches = 50
	for _, every := range []time.Duration{time.Second / 5, 0} {
		b.Run(fmt.Sprint("idle=", every == 0), func(b *testing.B) {
			layouts(b, func(b *testing.B, s *site) {
				empty := s.usage()
				fleet := s.play(bots.Config{Matches: matches, Players: 4, Every: every, Frame: time.Second / 60})
				assert.NoError(b, fleet.Run(s.deadline(), 2*time.Second))
				before, began := s.usage(), time.Now()
				for b.Loop() {
					assert.NoError(b, fleet.Run(s.deadline(), 5*time.Second))
				}
				seconds := time.Since(began).Seconds()
				for unit, value := range s.usage() {
					if strings.HasSuffix(unit, "/s") {
						b.ReportMetric((value-before[unit])/seconds/matches, unit)
					} else {
						b.ReportMetric((value-empty[unit])/matches, unit)
					}
				}
				assert.Equal(b, fleet.Measure().Reconnections, 0)
			})
		})
	}
}

// usage returns totals, by the unit in which they are reported.
func (s *site) usage() map[string]float64 {
	usage := map[string]float64{}
	for kind, processes := range map[string][]*process{"relay": s.relays, "nats": s.servers} {
		for _, p := range processes {
			stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", p.cmd.Process.Pid))
			assert.NoError(s, err)
			fields := strings.Fields(string(stat))
			var user, system, pages float64
			_, err = fmt.Sscan(fields[13]+" "+fields[14]+" "+fields[23], &user, &system, &pages)
			assert.NoError(s, err)
			usage[kind+"-cpu-ms/s"] += (user + system) * 10
			usage[kind+"-kB"] += pages * float64(os.Getpagesize()) / 1000
		}
	}
	for _, p := range s.relays {
		usage["writes/s"] += p.metric("store_writes_total")
		usage["sent-B/s"] += p.metric(`bytes_total{direction="out"}`)
	}
	if len(s.servers) > 0 {
		for _, info := range s.streams() {
			usage["stored-B/s"] += float64(info.State.Bytes)
		}
	}
	return usage
}
