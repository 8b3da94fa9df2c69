package main

import "errors"

// runWindow plays p in a window until the player closes it, or p.ticks have run.
// Loading, recording, saving and standard output are the caller's work. If no
// window can be opened, it returns an error before any tick has run.
//
// The view gets lines for its own log from report.Follow.
func runWindow(p *play) error {
	_ = p
	return errors.New("this build has no window")
}
