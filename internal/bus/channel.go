package bus

import (
	"errors"
	"reflect"
	"unsafe"

	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/plain"
	"github.com/tickwork/tickwork/internal/untyped"
)

// A Channel is one event type in one world: its waiting events, and the code that is
// wired to it.
type Channel struct {
	Bus   *Bus
	Def   *core.Def
	Index uint32
	// Values holds the payloads of delay tasks.
	Values core.Pool
	// Disabled counts the calls to Disable that have not been undone.
	Disabled uint32
	// Awaited is set once a script that awaits the type is declared.
	Awaited bool
	Options

	memory *untyped.Type
	plan   *plain.Type
	lanes  lanes

	listeners core.Callbacks // each a Listener or a *handler
	hooks     core.Callbacks
	observers core.Callbacks
	handlers  map[*core.Column][2]func() // cancel the last that Handle added outside a tick, and in one

	event      reflect.Type
	dataOffset uintptr
	levels     []*Event // one for each depth of nesting so far
	depth      int      // the number of its propagations under way

	effects untyped.Slice    // the payloads of this tick's
	spare   []unsafe.Pointer // room for a payload that observers are hearing
}

// Options are those of an event type.
type Options struct {
	// Priority is the queue priority of the type's commands.
	Priority  int
	Singleton bool
}

// Define defines an event type. event is the type that listeners get: an [Event] and
// then the payload, in its last field.
func Define(name string, memory *untyped.Type, plan *plain.Type, event reflect.Type, options Options) *core.Def {
	return core.Define(core.Spec{
		Kind: core.KindEvent, Name: name, Memory: memory, Type: plan, Needs: []core.Definer{Def},
		New: func(w *core.World, d *core.Def) core.Store {
			b := Of(w)
			c := &Channel{
				Bus: b, Def: d, Index: uint32(len(b.Channels)), Values: core.NewPool(w, d), Options: options,
				memory: memory, plan: plan, event: event, dataOffset: event.Field(event.NumField() - 1).Offset, effects: memory.Slice(0),
			}
			c.lanes.recent = c.newLane()
			c.addLevel()
			b.Channels = append(b.Channels, c)
			return c
		},
	})
}

// ChannelOf returns the channel of an event type. It panics if that is not declared.
func ChannelOf(w *core.World, d *core.Def) *Channel { return core.StoreOf[Channel](w, d) }

// assign makes a deep copy of a payload.
func (c *Channel) assign(dst, src unsafe.Pointer) {
	c.memory.Copy(dst, src, 1)
	c.plan.Detach(dst)
}

// Resolve finds the channel for a saved name, or nil if a migration drops it.
func Resolve(l *core.Loader, name string) (*Channel, error) {
	d, store, err := l.Resolve(core.KindEvent, name)
	if d == nil {
		return nil, err
	}
	return store.(*Channel), nil
}

// An Address is the start of an events.Message, which its payload follows.
type Address struct {
	Def      *core.Def
	Target   core.Handle
	Priority int
}

func addressOf(message unsafe.Pointer) *Address {
	a := (*Address)(untyped.Borrow(message))
	if a.Def == nil {
		panic(errZeroMessage)
	}
	return a
}

func (a *Address) payload() unsafe.Pointer { return unsafe.Add(unsafe.Pointer(a), unsafe.Sizeof(*a)) }

// Open returns the channel of a message in w, the message's header, and its payload.
func Open(w *core.World, message unsafe.Pointer) (c *Channel, h Header, data unsafe.Pointer) {
	w.RequireSerial()
	a := addressOf(message)
	return ChannelOf(w, a.Def), Header{Target: a.Target, Priority: a.Priority}, a.payload()
}

var errZeroMessage = errors.New("events: a Message or Command is zero; make it with an event type's To or For")

type channelSnapshot struct {
	pool     any
	disabled uint32
	headers  []Header
	payloads untyped.Slice
	arena    plain.Arena
}

// Snapshot implements [core.Store].
func (c *Channel) Snapshot(reuse any) (snapshot any, size int) {
	s := core.Reuse[channelSnapshot](reuse)
	if s.payloads.Type() != c.memory {
		*s = channelSnapshot{payloads: c.memory.Slice(0)}
	}
	s.pool, size = c.Values.Snapshot(s.pool)
	s.disabled, s.headers = c.Disabled, s.headers[:0]
	s.payloads.Reset()
	for h, data := range c.queued {
		s.headers = append(s.headers, h)
		s.payloads.Append(data, 1)
	}
	s.arena.Reset()
	c.plan.DetachAll(s.payloads.At(0), s.payloads.Len(), &s.arena)
	return s, size + s.arena.Size() + core.BufferSize(s.headers) + s.payloads.Bytes()
}

// Lend implements [core.Lender].
func (c *Channel) Lend() any { return c }

// Restore implements [core.Store]. The bus has been restored, and so emptied.
func (c *Channel) Restore(snapshot any) {
	if other, ok := snapshot.(*Channel); ok {
		c.Values.Restore(other.Values.Lend())
		c.Disabled = other.Disabled
		for h, data := range other.queued {
			c.enqueue(h, data)
		}
		return
	}
	s := core.Reuse[channelSnapshot](snapshot)
	c.Values.Restore(s.pool)
	c.Disabled = s.disabled
	for i, h := range s.headers {
		c.enqueue(h, s.payloads.At(i))
	}
}

// EachText implements [core.TextHolder].
func (s *channelSnapshot) EachText(t *plain.Type, visit func(string)) {
	s.pool.(core.TextHolder).EachText(t, visit)
	t.EachText(s.payloads.At(0), s.payloads.Len(), visit)
}
