package events

import (
	"cmp"
	"slices"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/internal/core"
)

// A Subscription is a listener, handler, hook or observer that is in place.
type Subscription struct{ cancel func() }

// Cancel removes it at once, even from a propagation that is under way. Doing
// so again, or on the zero Subscription, does nothing. In a tick it changes the
// game's wiring: see [Type.On].
func (s Subscription) Cancel() {
	if s.cancel != nil {
		s.cancel()
	}
}

type subscriber[F any] struct {
	call      F
	priority  Priority
	column    *core.Column // the component that a handler's target must have
	order     uint64
	cancelled bool
	listed    bool // it is in the list, cancelled or not
}

// subscribers is a list that is appended to or replaced, and never changed
// otherwise, so a propagation keeps the one that it began with. Sorting waits
// for the next propagation, which makes adding and cancelling cheap.
type subscribers[F any] struct {
	all    []*subscriber[F]
	live   int
	untidy bool // all is out of order, or holds cancelled ones
}

// wire adds a subscriber that is part of the simulation.
func (list *subscribers[F]) wire(w *ecs.World, s *subscriber[F]) Subscription {
	s.order = (*core.World)(w).NextWire()
	return Subscription{(*core.World)(w).Wire(func(connected bool) {
		if connected {
			list.add(s)
		} else {
			list.cancel(s)
		}
	})}
}

func (list *subscribers[F]) add(s *subscriber[F]) {
	if !s.listed {
		if n := len(list.all); n > 0 && list.all[n-1].compare(s) > 0 {
			list.untidy = true
		}
		list.all = append(list.all, s)
	}
	s.cancelled, s.listed = false, true
	list.live++
}

func (s *subscriber[F]) compare(other *subscriber[F]) int {
	return cmp.Or(cmp.Compare(s.priority, other.priority), cmp.Compare(s.order, other.order))
}

func (list *subscribers[F]) cancel(s *subscriber[F]) {
	if s.cancelled {
		return
	}
	s.cancelled, list.untidy = true, true
	list.live--
	if 2*list.live <= len(list.all) {
		list.tidy()
	}
}

// current returns the subscribers by priority, and in order of adding within one.
func (list *subscribers[F]) current() []*subscriber[F] {
	if list.untidy {
		list.tidy()
	}
	return list.all
}

func (list *subscribers[F]) tidy() {
	list.all = slices.DeleteFunc(slices.Clone(list.all), func(s *subscriber[F]) bool {
		s.listed = !s.cancelled
		return s.cancelled
	})
	slices.SortStableFunc(list.all, (*subscriber[F]).compare)
	list.untidy = false
}
