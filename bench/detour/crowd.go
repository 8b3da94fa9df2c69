//go:build detour

// Package detour gives the benchmarks the crowd of Recast and Detour, through cgo. It
// needs the build tag detour, and Debian's librecast-dev or the like.
package detour

/*
#cgo CXXFLAGS: -O2
#cgo LDFLAGS: -lDetourCrowd -lDetour
void *newCrowd(int agents, int side, float radius);
void freeCrowd(void *crowd);
void addAgent(void *crowd, float radius, float speed, float x, float y, float toX, float toY);
void stepCrowd(void *crowd, float seconds);
float agentX(void *crowd, int agent);
*/
import "C"

import (
	"unsafe"

	"github.com/tickwork/tickwork/geom"
)

// A Crowd is agents of one radius, who push one another on a square of open ground.
type Crowd struct {
	crowd  unsafe.Pointer
	radius C.float
}

// New returns a crowd with room for so many agents.
func New(agents, side int, radius float64) Crowd {
	crowd := C.newCrowd(C.int(agents), C.int(side), C.float(radius))
	if crowd == nil {
		panic("detour: the library refused the ground or the number of agents")
	}
	return Crowd{crowd, C.float(radius)}
}

// Free releases the library's memory.
func (c Crowd) Free() { C.freeCrowd(c.crowd) }

// Add sends a new agent from one point to another. Agents are numbered from 0.
func (c Crowd) Add(speed float64, from, to geom.Vec) {
	C.addAgent(c.crowd, c.radius, C.float(speed), C.float(from.X), C.float(from.Y), C.float(to.X), C.float(to.Y))
}

// Step moves all agents.
func (c Crowd) Step(seconds float64) { C.stepCrowd(c.crowd, C.float(seconds)) }

// X returns where an agent is along X.
func (c Crowd) X(agent int) float64 { return float64(C.agentX(c.crowd, C.int(agent))) }
