package bus

import (
	"fmt"

	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/plain"
)

// A Command is an immutable message of any type. Its fields are unexported
// because events.Command is defined over it.
type Command struct {
	def      *core.Def
	target   core.Handle
	priority int
	sender   int
	payload  payload
}

// A payload is the typed part of a [Command].
type payload interface {
	fmt.Stringer
	enqueue(w *core.World, c Command, serial uint64)
	encode(e *core.Encoder, d *core.Def) plain.Raw
	// clone returns a deep copy, and a pointer to its data.
	clone(d *core.Def) (p payload, data any)
}

type payloadOf[T any] struct{ data T }

func (p *payloadOf[T]) String() string { return fmt.Sprintf("%+v", p.data) }

func (p *payloadOf[T]) enqueue(w *core.World, c Command, serial uint64) {
	core.StoreOf[Mailbox[T]](w, c.def).enqueue(c.target, c.priority, serial, p.data)
}

func (p *payloadOf[T]) encode(e *core.Encoder, d *core.Def) plain.Raw {
	return core.EncodeRaw(e, d, &p.data)
}

func (p *payloadOf[T]) clone(d *core.Def) (payload, any) {
	copied := &payloadOf[T]{p.data}
	plain.Detach(core.SpecOf(d).Type, &copied.data)
	return copied, &copied.data
}

// NewCommand makes a command with a deep copy of data.
func NewCommand[T any](d *core.Def, target core.Handle, priority int, data T) Command {
	p := &payloadOf[T]{data}
	plain.Detach(core.SpecOf(d).Type, &p.data)
	return Command{def: d, target: target, priority: priority, payload: p}
}

// Command makes a command of the channel's type, with a deep copy of *data.
func (c *Channel) Command(target core.Handle, data any) Command {
	return Command{def: c.Def, target: target, priority: c.Priority, payload: c.typed.payloadAt(data)}
}

// DataOf returns a deep copy of the command's payload, if its type is d.
func DataOf[T any](c Command, d *core.Def) (data T, ok bool) {
	if c.def != d {
		return data, false
	}
	data = c.payload.(*payloadOf[T]).data
	plain.Detach(core.SpecOf(d).Type, &data)
	return data, true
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
	var data any
	c.payload, data = c.payload.clone(c.def)
	edit(&c.target, data)
	return c
}

func (c Command) String() string {
	if c.def == nil {
		return "no command"
	}
	if c.sender != 0 {
		return fmt.Sprintf("%s from player %d for %v: %v", c.def.Name(), c.sender, c.target, c.payload)
	}
	return fmt.Sprintf("%s for %v: %v", c.def.Name(), c.target, c.payload)
}

// Check panics unless w can take the command.
func (c Command) Check(w *core.World) {
	if c.def == nil {
		panic(errZeroMessage)
	}
	core.StoreOf[Channel](w, c.def)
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
	channel := core.StoreOf[Channel](w, c.def)
	b, taken := channel.Bus, channel.Disabled == 0
	if taken && c.sender != 0 && b.Gate != nil {
		c, taken = b.Gate(c)
	}
	if taken {
		b.Sender = c.sender
		c.payload.enqueue(w, c, b.NextSerial())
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
	return Record{c.def.Name(), c.target, c.priority, c.payload.encode(e, c.def), int32(c.sender)}
}

// Command reads a saved command. It reports false if a migration drops it.
func (r Record) Command(l *core.Loader) (Command, bool, error) {
	c, err := Resolve(l, r.Event)
	if c == nil {
		return Command{}, false, err
	}
	p, err := c.typed.decodePayload(l, r.Data)
	if err != nil {
		return Command{}, false, fmt.Errorf("event %q: %w", r.Event, err)
	}
	return Command{c.Def, r.Target, r.Priority, int(r.Sender), p}, true, nil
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
