package rules

import "time"

// A Kind is a kind of tower.
type Kind string

// The kinds of tower.
const (
	Arrow Kind = "arrow"
	Frost Kind = "frost"
	Shock Kind = "shock"
)

// Specs never changes, so it need not be in the world.
var Specs = map[Kind]struct {
	Cost, Damage int
	Range        float64
	Reload       time.Duration
}{
	Arrow: {Cost: 25, Damage: 3, Range: 3, Reload: 400 * time.Millisecond},
	Frost: {Cost: 30, Damage: 1, Range: 2.5, Reload: time.Second},
	Shock: {Cost: 45, Damage: 5, Range: 2, Reload: 2 * time.Second},
}
