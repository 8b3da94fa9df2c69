package systems

import (
	"encoding/binary"
	"iter"
	"math"
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
)

// Owner is the player whose entity it is. In a match only that player may give it
// orders. The path queue is fair among owners.
var Owner = ecs.NewComponent[events.Player]("tickwork.owner")

// A Group is a set of entities, packed so that 2,000 fit in one command. It is
// plain data. In a match, a Group in a command's payload reaches the listeners with
// only those units that are alive and that the sender may order.
type Group string

// GroupOf packs units, in any order. Most take two bytes.
func GroupOf(units ...ecs.Entity) Group {
	var packed []byte
	slot := 0
	for _, e := range slices.Compact(slices.Sorted(slices.Values(units))) {
		if e != ecs.None {
			packed = binary.AppendUvarint(packed, uint64(uint32(e.Slot()-slot)))
			packed = binary.AppendUvarint(packed, uint64(uint32(e)))
			slot = e.Slot()
		}
	}
	return Group(packed)
}

// All yields each entity of the group once, in the order of queries. Some may be
// gone by now. Bytes that [GroupOf] did not write end the group.
func (g Group) All() iter.Seq[ecs.Entity] {
	return func(yield func(ecs.Entity) bool) {
		for packed, last := []byte(g), ecs.None; ; {
			gap, n := binary.Uvarint(packed)
			if n <= 0 || gap > math.MaxUint32 {
				return
			}
			generation, m := binary.Uvarint(packed[n:])
			e := ecs.Entity((uint64(last>>32)+gap)<<32 | generation)
			if m <= 0 || generation > math.MaxUint32 || e <= last || !yield(e) {
				return
			}
			packed, last = packed[n+m:], e
		}
	}
}
