package timers

import "maps"

// SetClosuresAside lets the pending closures outlive a snapshot and its restore,
// which would drop them: call putBack after that restore.
func (t *Timers) SetClosuresAside() (putBack func()) {
	aside := maps.Clone(t.closures)
	return func() { t.closures = aside }
}
