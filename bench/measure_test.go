package bench

import (
	"math/rand/v2"
	"runtime"
	"testing"
)

// measure times round, which handles items items, and returns how often it ran,
// counting one run beforehand that lets buffers grow.
func measure(b *testing.B, items int, round func()) (rounds int) {
	round()
	runtime.GC()
	b.ReportAllocs()
	for b.Loop() {
		round()
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)/float64(items), "ns/item")
	return b.N + 1
}

func check[T comparable](b *testing.B, what string, got, want T) {
	b.Helper()
	if got != want {
		b.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

// seeded gives every implementation the same numbers.
func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

// memoryInUse counts live heap objects and goroutine stacks.
func memoryInUse() float64 {
	var m runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&m)
	return float64(m.HeapAlloc + m.StackInuse)
}
