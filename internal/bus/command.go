package bus

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/plain"
	"github.com/tickwork/tickwork/internal/untyped"
)

// A Command is an immutable message of any type. Its fields are unexported
// because events.Command is defined over it.
type Command struct {
	def      *core.Def
	target   core.Handle
	priority int
	sender   int
	payload  any // a pointer
}

// NewCommand makes a command. It keeps the pointer to the payload, which it makes deep.
func NewCommand(d *core.Def, target core.Handle, priority int, payload any) Command {
	c := Command{def: d, target: target, priority: priority, payload: payload}
	core.SpecOf(d).Type.Detach(c.data())
	return c
}

// ZeroCommand makes a command whose payload is the zero value of its type.
func ZeroCommand(w *core.World, d *core.Def, target core.Handle) Command {
	c := ChannelOf(w, d)
	return Command{def: d, target: target, priority: c.Priority, payload: c.memory.Pointer(c.memory.New(1))}
}

func (c Command) data() unsafe.Pointer { return untyped.Address(c.payload) }

// with returns the command with a deep copy of a payload.
func (c Command) with(data unsafe.Pointer) Command {
	spec := core.SpecOf(c.def)
	own := spec.Memory.New(1)
	spec.Memory.Copy(own, data, 1)
	spec.Type.Detach(own)
	c.payload = spec.Memory.Pointer(own)
	return c
}

// Read makes a deep copy of the command's payload in dst, if its type is d.
func (c Command) Read(d *core.Def, dst unsafe.Pointer) bool {
	if c.def != d {
		return false
	}
	spec, data := core.SpecOf(d), c.data()
	if !spec.Type.Flat() {
		data = c.with(data).data()
	}
	spec.Memory.Copy(untyped.Hide(dst), data, 1)
	return true
}

// Target returns the entity that the command is for.
func (c Command) Target() core.Handle { return c.target }

// Def returns the command's event type.
func (c Command) Def() *core.Def { return c.def }

// Sender returns the player who gave the command, or zero.
func (c Command) Sender() int { return c.sender }

// From returns the command as a player gave it.
func (c Command) From(sender int) Command {
	c.sender = sender
	return c
}

// Edit returns a copy of the command that edit has changed. data points to the payload.
func (c Command) Edit(edit func(target *core.Handle, data any)) Command {
	c = c.with(c.data())
	edit(&c.target, c.payload)
	return c
}

func (c Command) String() string {
	if c.def == nil {
		return "no command"
	}
	data := reflect.ValueOf(c.payload).Elem()
	if c.sender != 0 {
		return fmt.Sprintf("%s from player %d for %v: %+v", c.def.Name(), c.sender, c.target, data)
	}
	return fmt.Sprintf("%s for %v: %+v", c.def.Name(), c.target, data)
}

// Check panics unless w can take the command.
func (c Command) Check(w *core.World) {
	if c.def == nil {
		panic(errZeroMessage)
	}
	ChannelOf(w, c.def)
}

// In returns the command with w's definition of its type, which has the same name
// but may have been made for that world alone.
func (c Command) In(w *core.World) Command {
	c.def, _ = w.Find(core.KindEvent, c.def.Name())
	return c
}

// Send queues the command, unless its type is disabled or the gate refuses it.
// The caller then drains the queue, which must be empty before.
func (c Command) Send(w *core.World) (taken bool) {
	channel := ChannelOf(w, c.def)
	b, taken := channel.Bus, channel.Disabled == 0
	if taken && c.sender != 0 && b.Gate != nil {
		c, taken = b.Gate(c)
	}
	if taken {
		b.Sender = c.sender
		channel.enqueue(Header{c.target, c.priority, b.NextSerial()}, c.data())
	}
	return taken
}

// A Record is a saved event. The field names are part of the file formats.
type Record struct {
	Event    string
	Target   core.Handle
	Priority int
	Data     plain.Raw
	Sender   int32 // of a command in a recording
}

// Record returns the command as it is saved.
func (c Command) Record(e *core.Encoder) Record {
	return Record{c.def.Name(), c.target, c.priority, e.EncodeRaw(c.def, c.data()), int32(c.sender)}
}

// Command reads a saved command. It reports false if a migration drops it.
func (r Record) Command(l *core.Loader) (Command, bool, error) {
	c, err := Resolve(l, r.Event)
	if c == nil {
		return Command{}, false, err
	}
	data := c.memory.New(1)
	if err := l.DecodeValue(c.Def, r.Data, data); err != nil {
		return Command{}, false, fmt.Errorf("event %q: %w", r.Event, err)
	}
	return Command{c.Def, r.Target, r.Priority, int(r.Sender), c.memory.Pointer(data)}, true, nil
}

// Record returns the event in a slot of the channel's pool as it is saved.
func (c *Channel) Record(e *core.Encoder, target core.Handle, priority int, slot uint32) Record {
	return Record{Event: c.Def.Name(), Target: target, Priority: priority, Data: c.Values.Encode(e, slot)}
}

// Load reads a saved event into its channel's pool. The channel is nil if a
// migration drops the event.
func (r Record) Load(l *core.Loader) (c *Channel, slot uint32, err error) {
	c, err = Resolve(l, r.Event)
	if c == nil {
		return nil, 0, err
	}
	slot, err = c.Values.Decode(l, r.Data)
	if err != nil {
		return nil, 0, fmt.Errorf("event %q: %w", r.Event, err)
	}
	return c, slot, nil
}
