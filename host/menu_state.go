package host

import "github.com/tickwork/tickwork/scene"

// A stateVisit is a stay in one scene state, within one era.
type stateVisit struct {
	state string
	era   uint64
}

// showStateMenu opens a state's menu once for each visit. A choice closes it
// some ticks before its command changes the state, and it must stay closed meanwhile.
func (h *Host) showStateMenu() {
	menus := h.config.StateMenus
	if len(menus) == 0 {
		return
	}
	last, now := h.visit, stateVisit{scene.CurrentState(h.world), h.era}
	h.visit = now
	switch {
	case now == last:
	case menus[now.state] != nil:
		h.ShowMenu(menus[now.state](h))
	case menus[last.state] != nil:
		h.CloseMenu()
	}
}
