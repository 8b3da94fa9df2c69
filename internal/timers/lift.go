package timers

import "maps"

// LiftClosures lets the pending closures outlive a snapshot and its restore,
// which would drop them: call putBack after that restore.
func (t *Timers) LiftClosures() (putBack func()) {
	lifted := maps.Clone(t.closures)
	return func() { t.closures = lifted }
}
