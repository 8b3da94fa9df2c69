package host

import (
	"runtime"
	"time"

	"github.com/tickwork/tickwork/host/internal/page"
)

// playWhileHidden keeps a match going in a tab that is out of sight, where the
// browser calls for no frames. It slows timers there too, but Go runs those that are
// due whenever the page wakes, as it does for each message of the relay.
func (h *Host) playWhileHidden(d *sessionDriver) {
	if runtime.GOOS != "js" {
		return
	}
	go func() { // a page has one thread, so this runs only between frames
		for h.driver == d && h.quit == nil {
			time.Sleep(50 * time.Millisecond)
			if page.Hidden() && h.driver == d {
				h.input.Absent = true
				_ = h.Update() // the next frame returns the same error
				h.input.Absent = false
			}
		}
	}()
}
