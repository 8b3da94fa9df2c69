// Package soak sizes the long tests of make soak, and checks that their heap is flat.
package soak

import (
	"os"
	"runtime"
	"testing"
)

// Size returns full under make soak, and otherwise tiny.
func Size(tiny, full int) int {
	if os.Getenv("TICKWORK_SOAK") == "1" {
		return full
	}
	return tiny
}

// A Heap compares the live heap at the end of a run with that a fifth of the way
// in, when the buffers have grown. The zero value is ready.
type Heap struct {
	// Prepare, if set, puts the game into a comparable state before each measure.
	Prepare func()

	grown uint64
}

// At is called after each step, from 1 to steps. At the last it fails the test if
// the heap has grown by more than a tenth and 1 MiB.
func (h *Heap) At(t testing.TB, step, steps int) {
	t.Helper()
	switch step {
	case steps / 5:
		h.grown = h.live()
	case steps:
		end := h.live()
		t.Logf("the live heap went from %d kB to %d kB", h.grown>>10, end>>10)
		if end > h.grown+h.grown/10+1<<20 {
			t.Error("the heap is not flat")
		}
	}
}

func (h *Heap) live() uint64 {
	if h.Prepare != nil {
		h.Prepare()
	}
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}
