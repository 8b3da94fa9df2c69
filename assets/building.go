package assets

import "time"

// Building describes a kind of building that the demo offers.
type Building struct {
	Name          string        // also its sprite in the atlas; its site is Name + "/site"
	Width, Height int           // the footprint, in cells
	Cost          int           // in wood
	Time          time.Duration // how long the work takes
}

// Buildings returns the demo's buildings in menu order, in a slice that the
// caller may change.
func Buildings() []Building {
	return []Building{
		{Name: "hut", Width: 2, Height: 2, Cost: 30, Time: 3 * time.Second},
		{Name: "well", Width: 1, Height: 1, Cost: 10, Time: 2 * time.Second},
		{Name: "hall", Width: 3, Height: 2, Cost: 60, Time: 6 * time.Second},
	}
}
