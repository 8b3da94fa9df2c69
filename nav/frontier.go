package nav

import "math"

// cost is a length in fixed point. The ratio of the two steps is a convergent
// of √2 whose denominator exceeds the number of cells in any grid, so costs
// order paths exactly as their true lengths do.
type cost int64

const (
	straightCost cost = 93222358
	diagonalCost cost = 131836323
)

// octile returns the cost of crossing dx columns and dy rows of open ground.
func octile(dx, dy int) cost {
	return cost(max(dx, dy))*straightCost + cost(min(dx, dy))*(diagonalCost-straightCost)
}

// node is a cell where a path may turn. The way from its parent is diagonal
// first and then straight.
type node struct {
	cost   cost
	parent int32
	next   int32 // in the same bucket
	x, y   int16
	dx, dy int8 // the last step taken
	closed bool
}

// entry is a node waiting to be expanded.
type entry struct {
	estimate cost // of the whole path through the node
	node     int32
}

// frontier holds the nodes of one search. Its memory and the time to clear it
// follow the number of nodes and not the size of the grid.
type frontier struct {
	nodes []node // nodes[0] is unused, so that 0 means none
	// buckets tile the grid, and each holds a chain of the nodes on its cells.
	buckets  []int32
	sideBits uint
	mask     int
	crowded  int // the number of nodes at which the buckets grow

	level cost    // the estimate of the node last taken, which none undercuts
	ties  []int32 // nodes at that level, newest last, which need no sorting
	heap  []entry
}

// The buckets start at 64 by 64, which stay in the processor's cache however
// widely a crowd's searches are spread, and grow with the nodes of a long search.
const (
	minBucketBits = 6
	maxBucketBits = 10
)

// reset empties the frontier for a search.
func (f *frontier) reset() {
	f.retile(minBucketBits)
	f.nodes, f.ties, f.heap, f.level = resize(f.nodes, 1), f.ties[:0], f.heap[:0], -1
}

// retile empties the buckets, and makes them 1<<sideBits a side.
func (f *frontier) retile(sideBits uint) {
	for i := 1; i < len(f.nodes); i++ {
		*f.bucket(int(f.nodes[i].x), int(f.nodes[i].y)) = 0
	}
	f.sideBits, f.mask, f.crowded = sideBits, 1<<sideBits-1, 1<<(2*sideBits)/8
	if size := 1 << (2 * sideBits); size > len(f.buckets) {
		f.buckets = make([]int32, size)
	}
	if sideBits == maxBucketBits {
		f.crowded = math.MaxInt
	}
}

// spread refiles the nodes in sixteen times as many buckets.
func (f *frontier) spread() {
	f.retile(f.sideBits + 2)
	for i := 1; i < len(f.nodes); i++ {
		n := &f.nodes[i]
		bucket := f.bucket(int(n.x), int(n.y))
		n.next, *bucket = *bucket, int32(i)
	}
}

func (f *frontier) bucket(x, y int) *int32 { return &f.buckets[y&f.mask<<(f.sideBits&31)|x&f.mask] }

func (f *frontier) push(e entry) {
	if e.estimate == f.level {
		f.ties = append(f.ties, e.node)
		return
	}
	f.heap = append(f.heap, e)
	siftUp(f.heap, len(f.heap)-1, e)
}

func siftUp(heap []entry, i int, e entry) {
	for i > 0 {
		parent := (i - 1) >> 1
		if heap[parent].estimate < e.estimate {
			break
		}
		heap[i] = heap[parent]
		i = parent
	}
	heap[i] = e
}

// pop removes and returns a node with the lowest estimate, or 0.
func (f *frontier) pop() int32 {
	if n := len(f.ties) - 1; n >= 0 {
		id := f.ties[n]
		f.ties = f.ties[:n]
		return id
	}
	heap, n := f.heap, len(f.heap)-1
	if n < 0 {
		return 0
	}
	top, hole := heap[0], 0
	// Sinking the hole to the bottom takes no branch that is hard to predict.
	for child := 1; child < n; child = 2*hole + 1 {
		child += int(uint64(heap[child+1].estimate-heap[child].estimate) >> 63)
		heap[hole] = heap[child]
		hole = child
	}
	siftUp(heap, hole, heap[n])
	f.heap, f.level = heap[:n], top.estimate
	return top.node
}
