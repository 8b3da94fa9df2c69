package host

import (
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
)

// glides are where [Frame.Glide] has put entities, in this frame and the last.
type glides struct{ now, last map[ecs.Entity]glide }

type glide struct {
	at   geom.Vec
	when time.Duration
}

// longestGlide is in seconds.
const longestGlide = .25

// Glide is [Frame.Position] for an entity that the rules move a whole cell at a time. It
// follows at a speed in cells a second of real time, so the rules need not wait for it.
// It jumps if it would take more than a quarter of a second, if the last frame did not
// ask about the entity, and after a load or a rewind.
func (f *Frame) Glide(e ecs.Entity, speed float64) geom.Vec {
	g, at := &f.glides, f.Position(e)
	if last, ok := g.last[e]; ok && last.at.Dist(at) <= speed*longestGlide {
		at = last.at.Toward(at, speed*(f.RealTime-last.when).Seconds())
	}
	if g.now == nil {
		g.now = map[ecs.Entity]glide{}
	}
	g.now[e] = glide{at, f.RealTime}
	return at
}

func (g *glides) nextFrame() {
	g.now, g.last = g.last, g.now
	clear(g.now)
}
