package netplay

import (
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/bits"
	"reflect"
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/net/wire"
	"github.com/tickwork/tickwork/internal/plain"
)

// A decoded payload may take this much memory, and this much more for each byte.
const (
	payloadMemory        = 16 << 10
	payloadMemoryPerByte = 128
)

// A codec turns the commands of one world into bytes and back: the type's place
// among the listed ones, the target's slot and generation, the units of a group,
// and then the rest of the payload as a save holds it.
type codec struct {
	world  *core.World
	listed []string // sorted
}

func newCodec(w *ecs.World) codec {
	return codec{coreOf(w), slices.Sorted(maps.Keys(gameRules.Get(w).listed))}
}

// index returns the type's place among the listed ones, and panics if it has none.
func (k codec) index(c events.Command) int {
	bus.Command(c).Check(k.world)
	name := bus.Command(c).Def().Name()
	i, listed := slices.BinarySearch(k.listed, name)
	if !listed {
		panic(fmt.Sprintf("netplay: players may not send %q; pass it to netplay.AllowOrders or AllowBroadcasts in a plugin", name))
	}
	return i
}

// check returns a command's bytes, and the command that every peer makes of them.
func (k codec) check(c events.Command, sender events.Player) (data []byte, decoded events.Command, err error) {
	data, err = k.encode(c)
	if err == nil {
		decoded, err = k.decode(data, sender)
	}
	if err != nil {
		err = fmt.Errorf("%w: %w", ErrInvalid, err)
	}
	return data, decoded, err
}

func (k codec) encode(c events.Command) (_ []byte, err error) {
	defer invalidOnPanic(&err)
	var e core.Encoder
	bare, units, _ := withUnits(c, nil)
	record := bus.Command(bare).Record(&e)
	if e.Err != nil {
		return nil, e.Err
	}
	data := binary.AppendUvarint(nil, uint64(k.index(c)))
	data = binary.AppendUvarint(data, uint64(record.Target.Index()))
	data = binary.AppendUvarint(data, uint64(uint32(record.Target)))
	data = append(packUnits(data, units), record.Data...)
	if len(data) > wire.MaxCommand {
		return nil, fmt.Errorf("it takes %d bytes, and the limit is %d", len(data), wire.MaxCommand)
	}
	return data, nil
}

// decode reads untrusted bytes. It fails or succeeds alike on every platform.
func (k codec) decode(data []byte, sender events.Player) (_ events.Command, err error) {
	defer invalidOnPanic(&err)
	var head [4]uint32
	for i := range head {
		n, size := binary.Uvarint(data)
		if size <= 0 || n > math.MaxUint32 {
			return events.Command{}, errors.New("it is malformed")
		}
		head[i], data = uint32(n), data[size:]
	}
	if uint64(head[0]) >= uint64(len(k.listed)) {
		return events.Command{}, errors.New("its type is not listed")
	}
	units, data, err := unpackUnits(data, head[3])
	if err != nil {
		return events.Command{}, err
	}
	loader := core.Loader{World: k.world, Unvalidated: len(units) > 0}
	loader.Budget = payloadMemory + payloadMemoryPerByte*int64(len(data))
	def, _ := k.world.Find(core.KindEvent, k.listed[head[0]])
	priority := core.StoreOf[bus.Channel](k.world, def).Priority
	c, _, err := bus.Record{Event: def.Name(), Target: core.MakeHandle(head[1], head[2]), Priority: priority, Data: data}.Command(&loader)
	if err == nil && len(units) > 0 {
		c, err = regrouped(c, units)
	}
	if err != nil {
		return events.Command{}, err
	}
	editLeaves(c, func(leaf reflect.Value) {
		if !portable(leaf) {
			err = fmt.Errorf("its payload holds %v, which not every platform takes alike", leaf)
		}
	})
	return events.Command(c).From(sender), err
}

// regrouped puts a group's units into its payload, which only then can be validated.
func regrouped(bare bus.Command, units []ecs.Entity) (bus.Command, error) {
	c, _, isGroup := withUnits(events.Command(bare), units)
	if !isGroup {
		return bare, errors.New("its type has no group")
	}
	validator := core.Encoder{Strict: true}
	bus.Command(c).Record(&validator)
	return bus.Command(c), validator.Err
}

// invalidOnPanic takes a panic of a value's Validate method as its refusal.
func invalidOnPanic(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("its check panicked: %v", cause)
	}
}

func portable(leaf reflect.Value) bool {
	switch leaf.Kind() {
	case reflect.Float32, reflect.Float64:
		return !math.IsNaN(leaf.Float()) && !math.IsInf(leaf.Float(), 0)
	case reflect.Int:
		return leaf.Int() == int64(int32(leaf.Int()))
	case reflect.Uint:
		return bits.Len64(leaf.Uint()) <= 32
	}
	return true
}

// editLeaves returns a copy of c after edit has seen its target, as an entity,
// and each number, bool and string of its payload.
func editLeaves(c bus.Command, edit func(leaf reflect.Value)) bus.Command {
	return c.Edit(func(target *core.Handle, data any) {
		edit(reflect.ValueOf((*ecs.Entity)(target)).Elem())
		plain.Leaves(core.SpecOf(c.Def()).Type, data, edit)
	})
}

// renamed returns a copy of c with rename's result for each entity that it names.
func renamed(c events.Command, rename func(ecs.Entity) ecs.Entity) events.Command {
	return events.Command(editLeaves(bus.Command(c), func(leaf reflect.Value) {
		if leaf.Type() == reflect.TypeFor[ecs.Entity]() && leaf.Uint() != 0 {
			leaf.SetUint(uint64(rename(ecs.Entity(leaf.Uint()))))
		}
	}))
}

// names reports whether c names an entity that matches.
func names(c events.Command, matches func(ecs.Entity) bool) (found bool) {
	renamed(c, func(e ecs.Entity) ecs.Entity {
		found = found || matches(e)
		return e
	})
	return found
}
