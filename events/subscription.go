package events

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
