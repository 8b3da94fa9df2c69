package spatial

import (
	"math/bits"
	"slices"
)

// Pairs returns the pairs of entries whose bounds may meet, with the first on one of
// the layers a and the second on one of b. Each is the first id times 2³² plus the
// second, and they are in order. Two that qualify both ways come once, the lower first.
// The result is valid until the next call.
func (x *Table) Pairs(a, b uint32) []uint64 {
	f := &x.pairs
	f.table, f.a, f.b, f.near = x, a, b, f.near[:0]
	f.sortBySquare(x.commonTier(a | b))
	f.pairSmall()
	f.pairLarge()
	f.orient()
	f.sortNear()
	return f.sorted
}

// A pairFinder copies the entries of the common size into one array, in order of
// their squares, so that the neighbours of each are two short runs of it. The few
// that are larger search the table.
type pairFinder struct {
	table *Table
	a, b  uint32

	small []boxed
	large []uint32
	found []uint32
	// Bucket i of small is from starts[i] to starts[i+1]. A square's right
	// neighbour is in the next bucket, and its lower one stride further on.
	starts  []uint32
	stride  uint32
	buckets []uint32 // by id

	near   [][2]uint32 // the ids of the pairs whose bounds meet
	sorted []uint64    // the same, with the first in the upper half
}

// A boxed has its bounds rounded, which can make two touch but never part.
type boxed struct {
	left, top, right, bottom float32
	id, bucket               uint32
}

const noBucket = ^uint32(0)

// commonTier returns the scale of the finest tier that, with those finer still,
// holds nine in ten of the entries on some layers; and the side of the largest of them.
func (x *Table) commonTier(mask uint32) (scale, side float64) {
	for scale = x.finest(); ; scale /= tierRatio {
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
			return scale, side + margin
		}
	}
}

func (f *pairFinder) sortBySquare(scale, side float64) {
	x, mask, count := f.table, f.a|f.b, 0
	for i := range x.tiers {
		if x.tiers[i].layers&mask != 0 {
			count += x.tiers[i].count
		}
	}
	// The farthest neighbour, at stride+1, must be less than half way round, or a
	// pair could be found from both sides. That holds from 32 buckets on.
	size := max(32, 1<<bits.Len(uint(2*count)))
	f.stride = uint32(float64(size)*.382) | 1
	f.starts, f.buckets, f.large = resized(f.starts, size+2), resized(f.buckets, len(x.entries)), f.large[:0]
	clear(f.starts)

	starts, perUnit := f.starts, 1/side
	for id := range x.entries {
		e, bucket := &x.entries[id], noBucket
		switch {
		case e.tier == 0 || e.layers&mask == 0:
		case x.tiers[e.tier-1].scale < scale:
			f.large = append(f.large, uint32(id))
		default:
			column, row := Lane(float64(e.bounds.Min.X*perUnit)), Lane(float64(e.bounds.Min.Y*perUnit))
			bucket = (uint32(column) + uint32(row)*f.stride) & uint32(size-1)
			starts[bucket+2]++
		}
		f.buckets[id] = bucket
	}
	f.small = resized(f.small, accumulate(starts))
	for id, bucket := range f.buckets {
		if bucket != noBucket {
			item, r := &f.small[starts[bucket+1]], &x.entries[id].bounds
			item.left, item.top, item.right, item.bottom = float32(r.Min.X), float32(r.Min.Y), float32(r.Max.X), float32(r.Max.Y)
			item.id, item.bucket = uint32(id), bucket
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
	small, starts, size, near := f.small, f.starts, uint32(len(f.starts)-2), f.near
	for i := range small {
		item := &small[i]
		right, below := item.bucket+2, (item.bucket+f.stride-1)&(size-1)
		if right <= size && below+3 <= size {
			near = item.appendNear(near, small[i+1:starts[right]])
			near = item.appendNear(near, small[starts[below]:starts[below+3]])
			continue
		}
		// The runs wrap round the end.
		near = item.appendNear(near, small[i+1:starts[item.bucket+1]])
		for _, bucket := range [...]uint32{item.bucket + 1, below, below + 1, below + 2} {
			bucket &= size - 1
			near = item.appendNear(near, small[starts[bucket]:starts[bucket+1]])
		}
	}
	f.near = near
}

func (b *boxed) appendNear(near [][2]uint32, others []boxed) [][2]uint32 {
	for i := range others {
		o := &others[i]
		apart := OneIf(b.left > o.right) | OneIf(o.left > b.right) | OneIf(b.top > o.bottom) | OneIf(o.top > b.bottom)
		near = appendUnless(near, [2]uint32{b.id, o.id}, apart)
	}
	return near
}

func (f *pairFinder) pairLarge() {
	for _, id := range f.large {
		f.found = f.table.Search(f.table.Bounds(id), EveryGroup, Sieve(f.a|f.b), f.found[:0])
		for _, other := range f.found {
			if f.buckets[other] != noBucket || other > id {
				f.near = append(f.near, [2]uint32{id, other})
			}
		}
	}
}

// orient drops the pairs that are not on the two sets of layers, and puts A first.
func (f *pairFinder) orient() {
	entries, kept := f.table.entries, f.near[:0]
	for _, pair := range f.near {
		low, high := min(pair[0], pair[1]), max(pair[0], pair[1])
		switch {
		case f.a == f.b || entries[low].layers&f.a != 0 && entries[high].layers&f.b != 0:
			kept = append(kept, [2]uint32{low, high})
		case entries[high].layers&f.a != 0 && entries[low].layers&f.b != 0:
			kept = append(kept, [2]uint32{high, low})
		}
	}
	f.near = kept
}

// sortNear is a counting sort by the first id, and then a sort of each run.
func (f *pairFinder) sortNear() {
	f.starts, f.sorted = resized(f.starts, len(f.buckets)+1), resized(f.sorted, len(f.near))
	starts, sorted := f.starts, f.sorted
	clear(starts)
	for _, pair := range f.near {
		starts[pair[0]+1]++
	}
	accumulate(starts)
	for _, pair := range f.near {
		sorted[starts[pair[0]]] = uint64(pair[0])<<32 | uint64(pair[1])
		starts[pair[0]]++
	}
	for i := 1; i < len(sorted); i++ {
		if sorted[i] < sorted[i-1] {
			first, start := sorted[i]>>32, uint32(0)
			if first > 0 {
				start = starts[first-1]
			}
			slices.Sort(sorted[start:starts[first]])
		}
	}
}

// resized returns s with length n and any content.
func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }
