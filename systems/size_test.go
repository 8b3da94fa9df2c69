package systems

import (
	"testing"
	"unsafe"
)

// Otherwise a plain step would read two lines of most bodies.
func TestABodyIsAWholeNumberOfCacheLines(t *testing.T) {
	if size := unsafe.Sizeof(Body{}); unsafe.Sizeof(0) == 8 && size%64 != 0 {
		t.Errorf("a body takes %d bytes", size)
	}
}
