package inspector

import (
	"fmt"
	"image/color"
	"slices"
	"time"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host/internal/ui"
)

const (
	profiledTicks = 80
	allPhases     = -1
)

var phaseColors = [...]color.NRGBA{
	{0x7f, 0xc8, 0xf8, 0xff}, {0xf6, 0xc8, 0x5a, 0xff}, {0x8f, 0xe0, 0xa0, 0xff}, {0xff, 0x85, 0x78, 0xff},
	{0xc5, 0xa3, 0xff, 0xff}, {0x6f, 0xe0, 0xd8, 0xff}, {0xff, 0xa8, 0xd8, 0xff}, {0xd8, 0xd0, 0xb0, 0xff},
}

// A profile keeps what each phase took in the latest ticks.
type profile struct {
	phases  []phase
	ticks   int // how many have ended
	running int // the phase, if since is set
	since   time.Time
}

type phase struct {
	name string
	took [profiledTicks]time.Duration // by tick, in a ring
}

// enter is the world's probe.
func (p *profile) enter(name string) {
	if !p.since.IsZero() {
		p.phases[p.running].took[p.ticks%profiledTicks] = time.Since(p.since)
	}
	if name == "" {
		p.ticks, p.since = p.ticks+1, time.Time{}
		return
	}
	p.running = slices.IndexFunc(p.phases, func(other phase) bool { return other.name == name })
	if p.running < 0 {
		p.running, p.phases = len(p.phases), append(p.phases, phase{name: name})
	}
	p.since = time.Now()
}

func (p *profile) mean(only int) (sum time.Duration) {
	for i := range p.phases {
		if only == allPhases || only == i {
			for _, took := range &p.phases[i].took {
				sum += took
			}
		}
	}
	return sum / time.Duration(min(max(p.ticks, 1), profiledTicks))
}

func (n *Inspector) describeSystems(r *rows) {
	p := n.profile
	r.heading("Mean and longest time, in tick order")
	for i := range p.phases {
		r.line(phaseColors[i%len(phaseColors)], 0, "■ %9s %9s  %s", shortTime(p.mean(i)), shortTime(slices.Max(p.phases[i].took[:])), shortName(p.phases[i].name))
	}
	r.line(ui.Dim, 0, "")
	r.paragraph(2, "A phase includes the listeners and scripts that its events reach.")
}

// draw stacks the phases of each tick, the newest on the right. The top is four
// times the mean, so that one stall does not flatten the rest.
func (p *profile) draw(s ui.Surface, area geom.Rect) {
	s.Fill(area, ui.Raised)
	top, width := 4*float64(max(p.mean(allPhases), 1)), area.Size().X/profiledTicks
	for column := range profiledTicks {
		x, y := area.Min.X+float64(column)*width, area.Max.Y
		for i := range p.phases {
			above := max(y-area.Size().Y*float64(p.phases[i].took[(p.ticks+column)%profiledTicks])/top, area.Min.Y)
			s.Fill(geom.R(x, above, x+width, y), phaseColors[i%len(phaseColors)])
			y = above
		}
	}
}

func shortTime(d time.Duration) string {
	if d < time.Millisecond {
		return fmt.Sprintf("%.1f µs", float64(d)/float64(time.Microsecond))
	}
	return fmt.Sprintf("%.2f ms", float64(d)/float64(time.Millisecond))
}
