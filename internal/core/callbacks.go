package core

import "slices"

// A Callback is one function in a list of [Callbacks].
type Callback[F any] struct {
	Call      F
	Cancelled bool
	order     uint64
}

// Callbacks are called in order. A loop over them may add and cancel any: it
// keeps the list that it began with, and must skip those that are cancelled.
type Callbacks[F any] []*Callback[F]

// Add appends call, and returns the function that cancels it.
func (list *Callbacks[F]) Add(call F) (cancel func()) {
	c := &Callback[F]{Call: call}
	*list = append(*list, c)
	return func() { list.connect(c, false) }
}

// connect takes c out of the list, or puts it in by its order.
func (list *Callbacks[F]) connect(c *Callback[F], connected bool) {
	c.Cancelled = !connected
	if !connected {
		*list = slices.DeleteFunc(slices.Clone(*list), func(other *Callback[F]) bool { return other == c })
	} else if last := len(*list) - 1; last < 0 || (*list)[last].order < c.order {
		*list = append(*list, c)
	} else {
		*list = slices.Insert(slices.Clip(*list), slices.IndexFunc(*list, func(other *Callback[F]) bool { return other.order > c.order }), c)
	}
}
