package core

import "math/bits"

// Snapshot implements [Store].
func (c *Column) Snapshot(reuse any) (any, int) {
	if c.viewOnly() {
		return nil, 0
	}
	s := Reuse[packed](reuse)
	s.begin(c.memory, c.count)
	for number, p := range c.pages {
		if p.block != nil {
			s.addBlock(number, p.present, p.block)
		} else if p.present != 0 {
			s.addPage(number, p.present)
			for _, box := range c.boxes[number] {
				s.values.Append(box, 1)
			}
		}
	}
	return s, s.finish(c.def)
}

// Restore implements [Store]. The world then moves the rows that changed.
func (c *Column) Restore(snapshot any) {
	if c.viewOnly() {
		return
	}
	s := unpacker{packed: Reuse[packed](snapshot), def: c.def}
	for number := range uint32(max(len(c.pages), len(s.present))) {
		before, present := c.Present(number), s.presentIn(int(number))
		if before|present == 0 {
			continue
		}
		c.restoreBits(number, present)
		if block := c.pages[number].block; block != nil {
			s.fillBlock(block, before, present)
			continue
		}
		for _, box := range c.boxes[number] {
			s.fill(box, 1)
			c.def.spec.Type.DetachAll(box, 1, &s.arena)
		}
	}
}

// restoreBits gives a page room for exactly the present values, and notes the
// entities whose rows no longer fit. A restore ends every pointer, so a page of
// boxes that has filled up becomes a block here.
func (c *Column) restoreBits(number uint32, present uint64) {
	before, count := c.Present(number), bits.OnesCount64(present)
	boxed := before != 0 && c.pages[number].block == nil
	moved := before ^ present
	if boxed && present != 0 && c.wantsBlock(count) {
		moved = before | present
	}
	if moved == 0 {
		return
	}
	c.losses += PageSize
	if !c.isLoose() {
		c.world.archetypes.markStale(number, moved)
	}
	if boxed {
		for left := before & moved; left != 0; left &= left - 1 {
			c.erase(number*PageSize + uint32(bits.TrailingZeros64(left)))
		}
	}
	if c.Present(number) == 0 && present != 0 {
		c.occupy(number, count)
	}
	p := &c.pages[number]
	if p.block == nil {
		for left := present &^ p.present; left != 0; left &= left - 1 {
			c.insertBox(number*PageSize + uint32(bits.TrailingZeros64(left)))
		}
		return
	}
	c.count += count - bits.OnesCount64(p.present)
	p.present = present
	if present == 0 {
		c.vacate(number)
	}
}
