package lobby

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/host/internal/menu"
	"github.com/tickwork/tickwork/host/internal/page"
	"github.com/tickwork/tickwork/internal/phrases"
	"github.com/tickwork/tickwork/netplay"
)

// Items returns what to add to a title, a pause menu or a game over. Alone, that is
// "Play online". In a match it is the code, "Rematch" and "Leave".
func (l *Lobby) Items() []host.MenuItem {
	m := l.match
	if m == nil {
		return []host.MenuItem{menu.Sub(phrases.PlayOnline, func() (host.Menu, error) { return l.onlineMenu(), nil })}
	}
	var items []host.MenuItem
	if m.Code() != "" {
		items = append(items, host.Submenu(l.say(phrases.ShowCode, spaced(m.Code())), m.codeMenu()))
	}
	hasTicket := slices.ContainsFunc(m.first.urls, func(url string) bool { return strings.Contains(url, "ticket=") })
	if m.Player() != 0 && !hasTicket {
		items = append(items, host.Submenu(phrases.Rematch, m.rematchMenu()).Ask(phrases.RematchAsk))
	}
	return append(items, host.Item(phrases.Leave, l.leave).Ask(phrases.LeaveAsk))
}

func (l *Lobby) onlineMenu() host.Menu {
	item := func(label string, by way) host.MenuItem {
		return host.Item(label, func() error { return l.switchTo(by, by) })
	}
	var again host.MenuItem
	if last := l.last; last.Code != "" {
		by := way{open: netplay.Join, code: last.Code}
		again = host.Item(l.say(phrases.Rejoin, spaced(last.Code)), func() error {
			l.name = last.Name // to which the seat belongs
			return l.switchTo(by, by)
		})
	}
	return host.Menu{Title: phrases.PlayOnline, Items: []host.MenuItem{
		again,
		item(phrases.QuickMatch, way{open: netplay.QuickMatch, players: 2}),
		item(phrases.HostGame, way{open: netplay.Host, readyCheck: true}),
		menu.Sub(phrases.JoinByCode, func() (host.Menu, error) { return l.entryMenu(""), nil }),
		host.TextItem(phrases.YourName, &l.name),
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
			l.host.ShowNotice(l.say(phrases.NotInCodes, string(symbol)))
		}
	}
	m := host.Menu{Text: phrases.EnterCode, Update: func(m *host.Menu) {
		m.Title = spaced(code + strings.Repeat("•", netplay.CodeLength-len(code)))
	}}
	for _, symbol := range netplay.CodeAlphabet {
		m.Items = append(m.Items, menu.InGrid(menu.InPlace(string(symbol), func() { add(symbol) }), columns))
	}
	m.Items = append(m.Items, menu.InPlace(phrases.EraseSymbol, erase))
	return menu.WithTyping(m, add)
}

// spaced parts a code in two, so that it is easier to read out.
func spaced(code string) string {
	symbols := []rune(code)
	return string(slices.Insert(symbols, len(symbols)/2, ' '))
}

// say is for formats, and for the parts of a longer text. The host translates a whole label itself.
func (l *Lobby) say(text string, args ...any) string { return l.host.Translate(text, args...) }

func (m *match) sentence() string { return m.NoticeIn(m.lobby.say) }

func (m *match) loadingMenu() host.Menu {
	return host.Menu{Items: []host.MenuItem{host.Item(phrases.Cancel, m.lobby.leave)}, Update: func(shown *host.Menu) {
		shown.Text = m.sentence()
		*shown = menu.WithBar(*shown, m.Session.Progress())
	}}
}

func (m *match) waitingMenu() host.Menu {
	return host.Menu{Update: func(shown *host.Menu) {
		room, hint := m.Room(), ""
		shown.Title = phrases.WaitingRoomTitle
		var toggle, share host.MenuItem
		if m.Code() != "" && room.ReadyCheck {
			shown.Title, hint, share = spaced(m.Code()), m.lobby.say(phrases.ShareCode), m.shareItem()
		}
		if room.ReadyCheck && m.Player() != 0 {
			ready := slices.ContainsFunc(room.Members, func(o netplay.Member) bool { return o.Player == m.Player() && o.Ready })
			label := map[bool]string{false: phrases.BecomeReady, true: phrases.BecomeUnready}[ready]
			toggle = menu.InPlace(label, func() { m.SetReady(!ready) })
		}
		shown.Text = lines(hint, m.sentence())
		if queued := m.Player() == 0 && m.Role() == netplay.Player; !queued { // a queue has no seats to list
			shown.Text = lines(shown.Text, m.members(func(o netplay.Member) string {
				return map[bool]string{false: phrases.IsNotReady, true: phrases.IsReady}[o.Ready]
			}))
		}
		shown.Items = []host.MenuItem{toggle, share, host.Item(phrases.Leave, m.lobby.leave)}
	}}
}

func (m *match) codeMenu() host.Menu {
	return host.Menu{Title: spaced(m.Code()), Items: []host.MenuItem{m.shareItem()}, Update: func(shown *host.Menu) {
		shown.Text = lines(m.lobby.say(phrases.ShareCode), m.members(func(netplay.Member) string { return phrases.IsPlaying }))
	}}
}

// rematchMenu asks for a rematch for as long as it is open.
func (m *match) rematchMenu() host.Menu {
	return host.Menu{Title: phrases.Rematch, Back: phrases.Cancel, Update: func(shown *host.Menu) {
		m.asksRematch = true
		shown.Text = lines(m.lobby.say(phrases.AwaitsRematch), m.members(func(o netplay.Member) string {
			return map[bool]string{false: phrases.IsPlaying, true: phrases.IsReady}[o.Rematch]
		}))
	}}
}

func (m *match) endMenu() host.Menu {
	l := m.lobby
	var again, change host.MenuItem
	if m.Err() != nil {
		again = host.Item(phrases.TryAgain, m.retry)
	}
	if m.first.typed && m.code == "" {
		change = menu.Sub(phrases.ChangeCode, func() (host.Menu, error) { return l.entryMenu(m.first.code[:netplay.CodeLength-1]), nil })
	}
	return host.Menu{Text: m.sentence(), Items: []host.MenuItem{again, change, host.Item(phrases.GoBack, l.leave)}}
}

// shareItem copies a link to the match, where there is a page to link to.
func (m *match) shareItem() host.MenuItem {
	if !page.CanCopy() {
		return host.MenuItem{}
	}
	return menu.InPlace(phrases.CopyLink, func() {
		page.CopyLink(func(copied bool) {
			m.lobby.host.ShowNotice(map[bool]string{true: phrases.LinkCopied, false: phrases.LinkNotCopied}[copied])
		}, "name", "key")
	})
}

// members has a line for each player, with what state says of them.
func (m *match) members(state func(netplay.Member) string) string {
	var list []string
	l := m.lobby
	for _, o := range m.Room().Members {
		name := l.nameOf(o)
		if o.Player == m.Player() {
			name = l.say(phrases.You, name)
		}
		list = append(list, l.say(phrases.ItemValue, name, l.say(state(o))))
	}
	return "\n" + lines(list...)
}

func (l *Lobby) nameOf(o netplay.Member) string {
	return cmp.Or(strings.TrimSpace(o.Name), l.say(phrases.Unnamed, o.Player))
}

func lines(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n")
}
