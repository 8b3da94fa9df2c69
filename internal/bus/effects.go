package bus

import "unsafe"

// An Effect is an event that observers have yet to hear.
type Effect struct {
	tick    int64
	event   Event
	channel *Channel
	index   int // of its payload, among the channel's
}

// An Observer hears of an effect, whose payload it only reads.
type Observer = func(tick int64, e Event, data unsafe.Pointer, repeat bool)

// Observe adds an observer.
func (c *Channel) Observe(observer Observer) (cancel func()) { return c.observers.Add(observer) }

// Event returns a copy of the event, and whether a listener stopped it.
func (e Effect) Event() (c Command, stopped bool) {
	return Command{def: e.channel.Def, target: e.event.Target, priority: e.channel.Priority}.with(e.channel.effects.At(e.index)), e.event.Stopped
}

// Play hands the effect to its observers.
func (e Effect) Play() { e.play(false) }

// play copies the payload, since an observer that steps the game drops the effects.
func (e Effect) play(repeat bool) {
	c := e.channel
	if len(c.spare) == 0 {
		c.spare = append(c.spare, c.memory.New(1))
	}
	data := c.spare[len(c.spare)-1]
	c.spare = c.spare[:len(c.spare)-1]
	c.memory.Copy(data, c.effects.At(e.index), 1)
	for _, observer := range c.observers.Current() {
		if observer.Call != nil {
			observer.Call.(Observer)(e.tick, e.event, data, repeat)
		}
	}
	c.memory.Forget(data)
	c.spare = append(c.spare, data)
}

// PlayEffects hands the tick's effects to their observers, in order.
func (b *Bus) PlayEffects(repeat bool) {
	if len(b.effects) > 0 {
		defer b.DropEffects()
		for b.played < len(b.effects) && !b.Muted {
			b.played++
			b.effects[b.played-1].play(repeat)
		}
	}
}

// DropEffects forgets the effects that have not been played.
func (b *Bus) DropEffects() {
	for _, e := range b.effects {
		e.channel.effects.Clear()
	}
	b.effects, b.played = b.effects[:0], 0
}
