//go:build tickwork_dev

package inspector

import "github.com/tickwork/tickwork/ecs"

// A Place is what an inspector shows, which "tickwork dev" takes to the next build.
type Place struct {
	Open, HideOverlay bool
	Page              int
	Scroll            float64
	Chosen            ecs.Entity
}

// Place returns what it shows.
func (n *Inspector) Place() Place { return Place{n.open, n.hideOverlay, n.page, n.scroll, n.chosen} }

// SetPlace shows that again.
func (n *Inspector) SetPlace(p Place) {
	n.chosen, n.hideOverlay = p.Chosen, p.HideOverlay
	n.SetOpen(p.Open, ecs.None)
	if p.Page < len(pages)-1 || n.Match != nil { // the last is a match's
		n.page, n.scroll = p.Page, p.Scroll
	}
}
