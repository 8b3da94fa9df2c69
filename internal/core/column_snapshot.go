package core

import "math/bits"

// Snapshot implements [Store].
func (c *Column) Snapshot(reuse any) (any, int) {
	if c.viewOnly() {
		return nil, 0
	}
	s := Reuse[packed](reuse)
	s.begin(c.memory, c.count)
	for number := 0; number < len(c.pages); number++ {
		switch p := c.pages[number]; {
		case p.present == fullPage && p.block != nil: // with the full pages that follow it in memory
			first := number
			s.addPage(number, fullPage)
			for next := uint32(number + 1); c.Present(next) == fullPage && c.adjoins(next); next++ {
				number, s.present = number+1, append(s.present, fullPage)
			}
			s.values.Append(p.block, (number+1-first)*PageSize)
		case p.block != nil:
			s.addBlock(number, p.present, p.block)
		case p.present != 0:
			s.addPage(number, p.present)
			for _, box := range c.boxes[number] {
				s.values.Append(box, 1)
			}
		}
	}
	return s, s.finish(c.def)
}

// Lend implements [Lender].
func (c *Column) Lend() any { return c }

// Restore implements [Store]. The world then moves the rows that changed.
func (c *Column) Restore(snapshot any) {
	if c.viewOnly() {
		return
	}
	w, r := c.world, &c.restorer
	s, pages := sourceOf(snapshot)
	r.exact, c.changed = c.indexed && !w.changes.all, c.changed[:0]
	for number := range max(len(c.pages), pages) {
		before, from := c.Present(uint32(number)), s.page(number)
		if before|from.present == 0 {
			continue
		}
		changed := c.restoreBits(uint32(number), from.present) | w.changes.slotsIn(number)&(before|from.present)
		if block := c.pages[number].block; block != nil {
			changed |= r.block(number, block, before, &from)
		} else {
			left := from.present
			for _, box := range c.boxes[number] {
				bit := bits.TrailingZeros64(left)
				changed |= r.value(number, bit, box, from.at(c.memory, bit)) << bit
				left &= left - 1
			}
		}
		if changed != 0 {
			Extend(&c.changed, number+1)
			c.changed[number] = changed
		}
	}
	r.finish(w)
}

// restoreBits gives a page room for exactly the present values, and notes the
// entities whose rows no longer fit. A restore ends every pointer, so a page of
// boxes that has filled up becomes a block here. It returns the values that came, went or moved.
func (c *Column) restoreBits(number uint32, present uint64) (moved uint64) {
	before, count := c.Present(number), bits.OnesCount64(present)
	boxed := before != 0 && c.pages[number].block == nil
	moved = before ^ present
	if boxed && present != 0 && c.wantsBlock(count) {
		moved = before | present
	}
	if moved == 0 {
		return 0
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
		return moved
	}
	c.count += count - bits.OnesCount64(p.present)
	p.present = present
	if present == 0 {
		c.vacate(number)
	}
	return moved
}
