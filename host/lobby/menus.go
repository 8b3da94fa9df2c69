package lobby

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/host/internal/menu"
	"github.com/tickwork/tickwork/host/internal/page"
	"github.com/tickwork/tickwork/host/internal/ui"
	"github.com/tickwork/tickwork/netplay"
)

// Items returns what to add to a title, a pause menu or a game over. Alone, that is
// "Play online". In a match it is the code, "Rematch" and "Leave".
func (l *Lobby) Items() []host.MenuItem {
	m := l.match
	if m == nil {
		return []host.MenuItem{menu.Sub(ui.PlayOnline.Say(), func() (host.Menu, error) { return l.onlineMenu(), nil })}
	}
	var items []host.MenuItem
	if m.Code() != "" {
		items = append(items, host.Submenu(ui.ShowCode.Say(spaced(m.Code())), m.codeMenu()))
	}
	hasTicket := slices.ContainsFunc(m.first.urls, func(url string) bool { return strings.Contains(url, "ticket=") })
	if m.Player() != 0 && !hasTicket {
		items = append(items, host.Submenu(ui.Rematch.Say(), m.rematchMenu()).Ask(ui.RematchAsk.Say()))
	}
	return append(items, host.Item(ui.Leave.Say(), l.leave).Ask(ui.LeaveAsk.Say()))
}

func (l *Lobby) onlineMenu() host.Menu {
	item := func(label string, by way) host.MenuItem {
		return host.Item(label, func() error { return l.switchTo(by, by) })
	}
	var again host.MenuItem
	if last := l.last; last.Code != "" {
		by := way{open: netplay.Join, code: last.Code}
		again = host.Item(ui.Rejoin.Say(spaced(last.Code)), func() error {
			l.name = last.Name // to which the seat belongs
			return l.switchTo(by, by)
		})
	}
	return host.Menu{Title: ui.PlayOnline.Say(), Items: []host.MenuItem{
		again,
		item(ui.QuickMatch.Say(), way{open: netplay.QuickMatch, players: 2}),
		item(ui.HostGame.Say(), way{open: netplay.Host, readyCheck: true}),
		menu.Sub(ui.JoinByCode.Say(), func() (host.Menu, error) { return l.entryMenu(""), nil }),
		host.TextItem(ui.YourName.Say(), &l.name),
	}}
}

// entryMenu takes a code from its own keys on the screen, or from a keyboard. It
// joins as soon as the code is whole.
func (l *Lobby) entryMenu(code string) host.Menu {
	const columns = 6
	erase := func() { code = code[:max(len(code)-1, 0)] }
	add := func(symbol rune) {
		symbol = unicode.ToUpper(symbol)
		switch {
		case symbol == menu.Backspace:
			erase()
		case strings.ContainsRune(netplay.CodeAlphabet, symbol) && len(code) < netplay.CodeLength:
			if code += string(symbol); len(code) == netplay.CodeLength {
				by := way{open: netplay.Join, code: code, typed: true}
				if err := l.switchTo(by, by); err != nil {
					l.host.ShowNotice(err.Error())
				}
			}
		case unicode.IsLetter(symbol) || unicode.IsDigit(symbol):
			l.host.ShowNotice(ui.NotInCodes.Say(string(symbol)))
		}
	}
	m := host.Menu{Text: ui.EnterCode.Say(), Update: func(m *host.Menu) {
		m.Title = spaced(code + strings.Repeat("_", netplay.CodeLength-len(code)))
	}}
	for _, symbol := range netplay.CodeAlphabet {
		m.Items = append(m.Items, menu.InGrid(menu.InPlace(string(symbol), func() { add(symbol) }), columns))
	}
	m.Items = append(m.Items, menu.InPlace(ui.EraseSymbol.Say(), erase))
	return menu.WithTyping(m, add)
}

// spaced parts a code in two, so that it is easier to read out.
func spaced(code string) string { return code[:len(code)/2] + " " + code[len(code)/2:] }

func (m *match) sentence() string { return m.NoticeIn(ui.Say) }

func (m *match) loadingMenu() host.Menu {
	return host.Menu{Items: []host.MenuItem{host.Item(ui.Cancel.Say(), m.lobby.leave)}, Update: func(shown *host.Menu) {
		shown.Text = m.sentence()
		*shown = menu.WithBar(*shown, m.Session.Progress())
	}}
}

func (m *match) waitingMenu() host.Menu {
	return host.Menu{Update: func(shown *host.Menu) {
		room, hint := m.Room(), ""
		shown.Title = ui.WaitingRoomTitle.Say()
		var toggle, share host.MenuItem
		if m.Code() != "" && room.ReadyCheck {
			shown.Title, hint, share = spaced(m.Code()), ui.ShareCode.Say(), m.shareItem()
		}
		if room.ReadyCheck && m.Player() != 0 {
			ready := slices.ContainsFunc(room.Members, func(o netplay.Member) bool { return o.Player == m.Player() && o.Ready })
			label := map[bool]ui.Phrase{false: ui.BecomeReady, true: ui.BecomeUnready}[ready]
			toggle = menu.InPlace(label.Say(), func() { m.SetReady(!ready) })
		}
		shown.Text = lines(hint, m.sentence(), m.members(func(o netplay.Member) ui.Phrase {
			return map[bool]ui.Phrase{false: ui.IsNotReady, true: ui.IsReady}[o.Ready]
		}))
		shown.Items = []host.MenuItem{toggle, share, host.Item(ui.Leave.Say(), m.lobby.leave)}
	}}
}

func (m *match) codeMenu() host.Menu {
	return host.Menu{Title: spaced(m.Code()), Items: []host.MenuItem{m.shareItem()}, Update: func(shown *host.Menu) {
		shown.Text = lines(ui.ShareCode.Say(), m.members(func(netplay.Member) ui.Phrase { return ui.IsPlaying }))
	}}
}

// rematchMenu asks for a rematch for as long as it is open.
func (m *match) rematchMenu() host.Menu {
	return host.Menu{Title: ui.Rematch.Say(), Back: ui.Cancel.Say(), Update: func(shown *host.Menu) {
		m.asksRematch = true
		shown.Text = lines(ui.AwaitsRematch.Say(), m.members(func(o netplay.Member) ui.Phrase {
			return map[bool]ui.Phrase{false: ui.IsPlaying, true: ui.IsReady}[o.Rematch]
		}))
	}}
}

func (m *match) endMenu() host.Menu {
	l := m.lobby
	var again, change host.MenuItem
	if m.Err() != nil {
		again = host.Item(ui.TryAgain.Say(), m.retry)
	}
	if m.first.typed && !m.admitted {
		change = menu.Sub(ui.ChangeCode.Say(), func() (host.Menu, error) { return l.entryMenu(m.first.code[:netplay.CodeLength-1]), nil })
	}
	return host.Menu{Text: m.sentence(), Items: []host.MenuItem{again, change, host.Item(ui.GoBack.Say(), l.leave)}}
}

// shareItem copies a link to the match, where there is a page to link to.
func (m *match) shareItem() host.MenuItem {
	if !page.CanCopy() {
		return host.MenuItem{}
	}
	return menu.InPlace(ui.CopyLink.Say(), func() {
		page.CopyLink(func(copied bool) {
			m.lobby.host.ShowNotice(map[bool]ui.Phrase{true: ui.LinkCopied, false: ui.LinkNotCopied}[copied].Say())
		}, "name", "key")
	})
}

// members has a line for each player, with what state says of them.
func (m *match) members(state func(netplay.Member) ui.Phrase) string {
	var list []string
	for _, o := range m.Room().Members {
		name := nameOf(o)
		if o.Player == m.Player() {
			name = ui.You.Say(name)
		}
		list = append(list, ui.ItemValue.Say(name, state(o).Say()))
	}
	return "\n" + lines(list...)
}

func nameOf(o netplay.Member) string {
	return cmp.Or(strings.TrimSpace(o.Name), ui.Unnamed.Say(o.Player))
}

func lines(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n")
}
