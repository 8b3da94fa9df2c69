package core

// A Cause is why the state was replaced.
type Cause uint8

// The causes: see their namesakes in package ecs.
const (
	Restored Cause = iota + 1
	Loaded
	Rewound
	Corrected
	Tried
)

// A Replacement is the one notice that the whole state has been replaced.
type Replacement struct{ Why Cause }

// OnReplace has hear called after each [World.Restore].
func (w *World) OnReplace(hear func(Replacement)) (cancel func()) { return w.replaced.Add(hear) }

// Epoch counts the replacements. It is not state.
func (w *World) Epoch() uint64 { return w.epoch }

func (w *World) announce(r Replacement) {
	if r.Why == Restored && w.redoing != 0 {
		r.Why = w.redoing
	}
	for _, listener := range w.replaced.Current() {
		if listener.Call != nil {
			listener.Call.(func(Replacement))(r)
		}
	}
}
