package enginetest

import (
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/plain"
	"github.com/tickwork/tickwork/systems"
)

func requireAllowedCommands(w *core.World) {
	if len(bus.Of(w).Allowed) == 0 {
		panic("enginetest: OddValues needs a game that calls netplay.AllowOrders or AllowBroadcasts")
	}
}

// withOddCommand gives odd values to one of the commands, or adds one of any allowed type.
// It does neither if a peer would refuse the result.
func withOddCommand(w *ecs.World, commands []events.Command, random *ecs.Rand) []events.Command {
	queue, at := bus.Of((*core.World)(w)), len(commands)
	var c bus.Command
	if at > 0 && random.IntN(2) == 0 {
		at = random.IntN(at)
		c = bus.Command(commands[at])
	} else {
		target := events.Broadcast
		if w.Uses(systems.Owner) && random.IntN(2) == 0 {
			target = pick(random, append(slices.Collect(ecs.NewQuery1(systems.Owner).Entities(w)), target)...)
		}
		c = bus.ZeroCommand((*core.World)(w), pick(random, queue.Allowed...), core.Handle(target))
	}
	if !slices.Contains(queue.Allowed, c.Def()) {
		return commands
	}
	if c.Sender() == 0 {
		c = c.From(1)
		if w.Uses(systems.Owner) && systems.Owner.Has(w, ecs.Entity(c.Target())) {
			c = c.From(max(int(*systems.Owner.Get(w, ecs.Entity(c.Target()))), 1))
		}
	}
	c = c.Edit(func(_ *core.Handle, data any) {
		plain.Leaves(core.SpecOf(c.Def()).Type, data, func(leaf reflect.Value) {
			if random.IntN(2) == 0 {
				makeOdd(w, leaf, random)
			}
		})
	})
	if !valid(c) {
		return commands
	}
	return slices.Replace(commands, at, min(at+1, len(commands)), events.Command(c))
}

// makeOdd keeps to what a peer decodes: no NaN, no infinity, and an int of 32 bits.
func makeOdd(w *ecs.World, leaf reflect.Value, random *ecs.Rand) {
	switch {
	case leaf.Type() == reflect.TypeFor[ecs.Entity]():
		leaf.SetUint(uint64(pick(random, ecs.None, events.Broadcast, ecs.Entity(random.Uint64()), pick(random, append(slices.Collect(w.Entities()), ecs.None)...))))
	case leaf.Kind() == reflect.Int64:
		leaf.SetInt(pick[int64](random, -1, 0, 1000, math.MinInt64, math.MaxInt64))
	case leaf.CanInt():
		leaf.SetInt(pick[int64](random, -1, -1000, 0, 100, 1000, math.MinInt32, math.MaxInt32))
	case leaf.CanUint():
		leaf.SetUint(pick[uint64](random, 0, 100, 1000, math.MaxUint32))
	case leaf.Kind() == reflect.Float32:
		leaf.SetFloat(pick(random, -1, 0, 1000, 1e-40, -math.MaxFloat32, math.MaxFloat32))
	case leaf.CanFloat():
		leaf.SetFloat(pick(random, -1, 0, 1000, 1e-320, -math.MaxFloat64, math.MaxFloat64))
	case leaf.Kind() == reflect.String:
		leaf.SetString(pick(random, "", "%s\n", "名前", strings.Repeat("long ", 100)))
	case leaf.Kind() == reflect.Bool:
		leaf.SetBool(!leaf.Bool())
	}
}

func pick[T any](random *ecs.Rand, from ...T) T { return from[random.IntN(len(from))] }

// valid reports whether the Validate methods in a payload pass. As in a match, a panic is a refusal.
func valid(c bus.Command) (ok bool) {
	defer func() { ok = recover() == nil && ok }()
	e := core.Encoder{Strict: true}
	c.Record(&e)
	return e.Err == nil
}
