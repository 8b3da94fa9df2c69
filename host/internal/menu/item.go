package menu

import (
	"cmp"
	"strings"

	"github.com/tickwork/tickwork/host/internal/controls"
	"github.com/tickwork/tickwork/host/internal/ui"
	"github.com/tickwork/tickwork/internal/phrases"
)

// A MenuItem is one row of a menu. The zero value is left out.
type MenuItem struct {
	label    string
	question string // asked before it is chosen
	answer   string // the label of the row that says yes, if not label
	columns  int    // of its grid, or zero

	// At most one of these is set.
	choose  func() error
	open    func() (Menu, error)
	control controls.Control
	choice  *choice
	typed   *string
	inPlace func(*Stack) // leaves the menu open
}

// Ask returns an item that puts a question first, for a choice that loses something.
// The player must then move from "Cancel" to the item's label, and choose that.
func (item MenuItem) Ask(question string) MenuItem {
	item.question = question
	return item
}

// AskWith is [MenuItem.Ask] with a label of its own for the row that says yes.
func AskWith(item MenuItem, question, answer string) MenuItem {
	item.question, item.answer = question, answer
	return item
}

// Action closes the menu and calls choose, which may be nil. After an error the menu stays, and shows it.
func Action(label string, choose func() error) MenuItem {
	return MenuItem{label: label, choose: choose}
}

// InPlace calls choose, and leaves the menu open.
func InPlace(label string, choose func()) MenuItem {
	return MenuItem{label: label, inPlace: func(*Stack) { choose() }}
}

// Sub opens the menu that open makes then, or shows its error.
func Sub(label string, open func() (Menu, error)) MenuItem { return MenuItem{label: label, open: open} }

// Key shows and rebinds a control's keys.
func Key(label string, c controls.Control) MenuItem { return MenuItem{label: label, control: c} }

// Choice steps through names, of which there is at least one.
func Choice(label string, chosen *int, names []string) MenuItem {
	return MenuItem{label: label, choice: &choice{chosen, names}}
}

// Text edits a line.
func Text(label string, text *string) MenuItem { return MenuItem{label: label, typed: text} }

func (item MenuItem) isZero() bool {
	return item.label == "" && item.choose == nil && item.open == nil && item.control == "" && item.choice == nil && item.typed == nil
}

// text returns the label, with its value or a control's keys on the device in use.
func (item MenuItem) text(in *controls.Reader, words *ui.Words) string {
	var value string
	switch {
	case item.choice != nil:
		value = words.Say(item.choice.names[item.choice.index()])
	case item.typed != nil && item.typed == in.Editing():
		value = *item.typed + "_"
	case item.typed != nil:
		value = *item.typed
	case item.control == "":
		return words.Say(item.label)
	case item.control == in.Rebinding():
		value = words.Say(phrases.PressAKey)
	default:
		value = cmp.Or(strings.Join(in.KeyNames(item.control), ", "), words.Say(phrases.NoKey))
	}
	return words.Say(phrases.ItemValue, words.Say(item.label), value)
}

type choice struct {
	chosen *int
	names  []string
}

// index is in range, whatever the game has stored.
func (c *choice) index() int { return min(max(*c.chosen, 0), len(c.names)-1) }

func (c *choice) move(by int) { *c.chosen = min(max(c.index()+by, 0), len(c.names)-1) }

func (c *choice) cycle() { *c.chosen = (c.index() + 1) % len(c.names) }
