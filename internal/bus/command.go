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
	payload  payload
}

// A payload is the typed part of a [Command].
type payload interface {
	fmt.Stringer
	enqueue(w *core.World, c Command, serial uint64)
	encode(e *core.Encoder, d *core.Def) plain.Raw
}

type payloadOf[T any] struct{ data T }

func (p *payloadOf[T]) String() string { return fmt.Sprintf("%+v", p.data) }

func (p *payloadOf[T]) enqueue(w *core.World, c Command, serial uint64) {
	core.StoreOf[Mailbox[T]](w, c.def).enqueue(c.target, c.priority, serial, p.data)
}

func (p *payloadOf[T]) encode(e *core.Encoder, d *core.Def) plain.Raw {
	return core.EncodeRaw(e, d, &p.data)
}

// NewCommand makes a command with a deep copy of data.
func NewCommand[T any](d *core.Def, target core.Handle, priority int, data T) Command {
	p := &payloadOf[T]{data}
	plain.Detach(core.SpecOf(d).Type, &p.data)
	return Command{d, target, priority, p}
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

func (c Command) String() string {
	if c.def == nil {
		return "no command"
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

// Send queues the command, unless its type is disabled.
func (c Command) Send(w *core.World) {
	if channel := core.StoreOf[Channel](w, c.def); channel.Disabled == 0 {
		c.payload.enqueue(w, c, channel.Bus.NextSerial())
	}
}

// A Record is a saved event. The field names are part of the file formats.
type Record struct {
	Event    string
	Target   core.Handle
	Priority int
	Data     plain.Raw
}

// Record returns the command as it is saved.
func (c Command) Record(e *core.Encoder) Record {
	return Record{c.def.Name(), c.target, c.priority, c.payload.encode(e, c.def)}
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
	return Command{c.Def, r.Target, r.Priority, p}, true, nil
}

// Record returns the event in a slot of the channel's pool as it is saved.
func (c *Channel) Record(e *core.Encoder, target core.Handle, priority int, slot uint32) Record {
	return Record{c.Def.Name(), target, priority, c.Values.Encode(e, slot)}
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
