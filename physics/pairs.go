package physics

import (
	"math/bits"
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
)

// A Pair is two entities whose colliders overlap.
type Pair struct{ A, B ecs.Entity }

// Pairs appends to found each overlapping pair with A on one of the layers a, and
// B on one of b, in order of A and then of B. Two that qualify both ways come
// once, the lower first.
//
// It looks at every collider on those layers, and is several times as fast as
// [Overlapping] for each. It allocates only while the world or found grows.
func Pairs(w *ecs.World, a, b Layers, found []Pair) []Pair {
	s := spaceOf(w)
	f := &s.pairs
	f.space, f.a, f.b, f.slots = s, a, b, f.slots[:0]
	f.sortBySquare(s.table.commonTier(a | b))
	f.pairSmall()
	f.pairLarge()
	return f.appendInOrder(found)
}

// A pairFinder copies the colliders of the common size into one array, in order of
// their squares, so that the neighbours of each are two short runs of it. The few
// that are larger search the table.
type pairFinder struct {
	space *space
	a, b  Layers

	small []boxed
	large []uint32
	// Bucket i of small is from starts[i] to starts[i+1]. A square's right
	// neighbour is in the next bucket, and its lower one stride further on.
	starts  []uint32
	stride  uint32
	buckets []uint32 // by slot

	slots   [][2]uint32 // of the pairs
	seconds []uint32
}

type boxed struct {
	bounds       geom.Rect
	slot, bucket uint32
}

const noBucket = ^uint32(0)

// commonTier returns the scale of the finest tier that, with those finer still,
// holds nine in ten of the entries on some layers; and the side of the largest of them.
func (x *table) commonTier(mask Layers) (scale, side float64) {
	for scale = 1.0 / smallestSquare; ; scale /= tierRatio {
		within, beyond := 0, 0
		for i := range x.tiers {
			switch t := &x.tiers[i]; {
			case t.count == 0 || t.layers&mask == 0:
			case t.scale >= scale:
				within, side = within+t.count, max(side, t.reach.X, t.reach.Y)
			default:
				beyond += t.count
			}
		}
		if beyond <= within/9 {
			return scale, side + Slop
		}
	}
}

func (f *pairFinder) sortBySquare(scale, side float64) {
	x, mask, count := &f.space.table, f.a|f.b, 0
	for i := range x.tiers {
		if x.tiers[i].layers&mask != 0 {
			count += x.tiers[i].count
		}
	}
	// With this stride no bucket is another's neighbour twice, nor both before and after it.
	size := max(16, 1<<bits.Len(uint(count+count/2)))
	f.stride = uint32(float64(size)*.382) | 1
	f.starts, f.buckets, f.large = resized(f.starts, size+2), resized(f.buckets, len(x.entries)), f.large[:0]
	clear(f.starts)

	starts, perUnit := f.starts, 1/side
	for slot := range x.entries {
		e, bucket := &x.entries[slot], noBucket
		switch {
		case e.tier == 0 || e.layers&mask == 0:
		case x.tiers[e.tier-1].scale < scale:
			f.large = append(f.large, uint32(slot))
		default:
			column, row := lane(float64(e.bounds.Min.X*perUnit)), lane(float64(e.bounds.Min.Y*perUnit))
			bucket = (uint32(column) + uint32(row)*f.stride) & uint32(size-1)
			starts[bucket+2]++
		}
		f.buckets[slot] = bucket
	}
	f.small = resized(f.small, accumulate(starts))
	for slot, bucket := range f.buckets {
		if bucket != noBucket {
			f.small[starts[bucket+1]] = boxed{x.entries[slot].bounds, uint32(slot), bucket}
			starts[bucket+1]++
		}
	}
}

// accumulate turns counts into running totals, and returns the last.
func accumulate(counts []uint32) int {
	total := uint32(0)
	for i, n := range counts {
		total += n
		counts[i] = total
	}
	return int(total)
}

func (f *pairFinder) pairSmall() {
	small, starts, size := f.small, f.starts, uint32(len(f.starts)-2)
	for i := range small {
		item := &small[i]
		right, below := item.bucket+2, (item.bucket+f.stride-1)&(size-1)
		if right <= size && below+3 <= size {
			f.pairWith(item, small[i+1:starts[right]])
			f.pairWith(item, small[starts[below]:starts[below+3]])
			continue
		}
		// The runs wrap round the end.
		f.pairWith(item, small[i+1:starts[item.bucket+1]])
		for _, bucket := range [...]uint32{item.bucket + 1, below, below + 1, below + 2} {
			bucket &= size - 1
			f.pairWith(item, small[starts[bucket]:starts[bucket+1]])
		}
	}
}

func (f *pairFinder) pairWith(item *boxed, others []boxed) {
	for i := range others {
		if meets(&item.bounds, &others[i].bounds) {
			f.test(item.slot, others[i].slot)
		}
	}
}

func (f *pairFinder) pairLarge() {
	s := f.space
	for _, slot := range f.large {
		for _, other := range s.search(s.table.entries[slot].bounds, everyGroup, f.a|f.b) {
			if f.buckets[other] != noBucket || other > slot {
				f.test(slot, other)
			}
		}
	}
}

func (f *pairFinder) test(i, j uint32) {
	i, j = min(i, j), max(i, j)
	low, high := &f.space.members[i], &f.space.members[j]
	switch {
	case !low.overlaps(high):
	case low.layers&f.a != 0 && high.layers&f.b != 0:
		f.slots = append(f.slots, [2]uint32{i, j})
	case high.layers&f.a != 0 && low.layers&f.b != 0:
		f.slots = append(f.slots, [2]uint32{j, i})
	}
}

// appendInOrder is a counting sort by the first slot.
func (f *pairFinder) appendInOrder(found []Pair) []Pair {
	members := f.space.members
	f.starts, f.seconds = resized(f.starts, len(members)+1), resized(f.seconds, len(f.slots))
	clear(f.starts)
	for _, pair := range f.slots {
		f.starts[pair[0]+1]++
	}
	accumulate(f.starts)
	for _, pair := range f.slots {
		f.seconds[f.starts[pair[0]]] = pair[1]
		f.starts[pair[0]]++
	}
	start := uint32(0)
	for first, end := range f.starts[:len(members)] {
		seconds := f.seconds[start:end]
		if len(seconds) > 1 {
			slices.Sort(seconds)
		}
		for _, second := range seconds {
			found = append(found, Pair{members[first].entity, members[second].entity})
		}
		start = end
	}
	return found
}

// resized returns s with length n and any content.
func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
