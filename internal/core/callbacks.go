package core

import "slices"

// A Callback is one function in a list of [Callbacks].
type Callback[F any] struct {
	Call      F
	Cancelled bool
}

// Callbacks are called in order. A loop over them may add and cancel any: it
// keeps the list that it began with, and must skip those that are cancelled.
type Callbacks[F any] []*Callback[F]

// Add appends call, and returns the function that cancels it.
func (list *Callbacks[F]) Add(call F) (cancel func()) {
	c := &Callback[F]{Call: call}
	*list = append(*list, c)
	return func() {
		c.Cancelled = true
		*list = slices.DeleteFunc(slices.Clone(*list), func(other *Callback[F]) bool { return other == c })
	}
}
