package host

import (
	"time"

	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

// A stateVisit is a stay in one scene state.
type stateVisit struct {
	state       string
	interrupted bool // by a load or a rewind, or while a match was loading
}

// commandTimeout is how long a menu's command may take to change the state.
const commandTimeout = time.Second

// CommandItem closes the menu and submits commands, which is how a choice reaches
// the rules, recordings and other players. If the game is still in a state of
// [Config.StateMenus] a second later, as when the rules refused, that menu opens again.
func (h *Host) CommandItem(label string, commands ...events.Command) MenuItem {
	return Item(label, func() error {
		h.Submit(commands...)
		h.reopenAt = h.world.Tick() + systems.Ticks(h.world, commandTimeout)
		return nil
	})
}

// showStateMenu opens a state's menu once for each visit. A choice closes it
// some ticks before its command changes the state, and it must stay closed meanwhile.
func (h *Host) showStateMenu() (opened bool) {
	menus := h.config.StateMenus
	if len(menus) == 0 {
		return false
	}
	if h.isLoading() {
		h.visit.interrupted = true
		return false
	}
	last, now := h.visit, stateVisit{state: scene.CurrentState(h.world)}
	overdue := h.reopenAt != 0 && h.world.Tick() >= h.reopenAt && !h.InMenu()
	if now == last && !overdue {
		return false
	}
	h.visit, h.reopenAt = now, 0
	switch {
	case menus[now.state] != nil:
		h.ShowMenu(menus[now.state](h))
	case menus[last.state] != nil:
		h.CloseMenu()
	}
	return menus[now.state] != nil
}
