package netplay

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/core"
)

// grouped is the payload of an order for many units. See [AllowOrders].
type grouped interface{ Group() *[]ecs.Entity }

// withUnits returns a copy of c whose group is units, and the group that it had.
func withUnits(c events.Command, units []ecs.Entity) (_ events.Command, had []ecs.Entity, isGroup bool) {
	edited := bus.Command(c).Edit(func(_ *core.Handle, data any) {
		if g, ok := data.(grouped); ok {
			had, *g.Group(), isGroup = *g.Group(), units, true
		}
	})
	return events.Command(edited), had, isGroup
}

// without returns c without the units of its group that are gone. It reports false
// if c names any other such entity, or has lost all of its units.
func without(c events.Command, gone func(ecs.Entity) bool) (_ events.Command, ok bool) {
	bare, units, _ := withUnits(c, nil)
	if len(units) > 0 {
		if units = slices.DeleteFunc(units, gone); len(units) == 0 {
			return c, false
		}
		c, _, _ = withUnits(bare, units)
	}
	return c, !names(bare, gone)
}

// packUnits appends the count and then, for each, the step from the slot before and
// the generation. A unit in a selection takes two or three bytes.
func packUnits(data []byte, units []ecs.Entity) []byte {
	data = binary.AppendUvarint(data, uint64(len(units)))
	var previous int64
	for _, e := range units {
		slot := int64(core.Handle(e).Index())
		data = binary.AppendUvarint(binary.AppendVarint(data, slot-previous), uint64(uint32(e)))
		previous = slot
	}
	return data
}

func unpackUnits(data []byte, count uint32) (units []ecs.Entity, rest []byte, err error) {
	var slot int64
	for range count {
		step, first := binary.Varint(data)
		generation, second := binary.Uvarint(data[max(first, 0):])
		if slot += step; first <= 0 || second <= 0 || slot < 0 || slot > math.MaxUint32 || generation > math.MaxUint32 {
			return nil, nil, errors.New("its group is malformed")
		}
		units, data = append(units, ecs.Entity(core.MakeHandle(uint32(slot), uint32(generation)))), data[first+second:]
	}
	return units, data, nil
}
