package ui

import "fmt"

// A Phrase is words that the engine shows to a player, as a format for fmt. The
// tools are for the game's author, and use none.
type Phrase string

// Say returns the phrase as the player reads it. All of the engine's own words pass through here.
func (p Phrase) Say(args ...any) string { return fmt.Sprintf(string(p), args...) }

// Say is [Phrase.Say] for words that come from another package.
func Say(format string, args ...any) string { return Phrase(format).Say(args...) }

// The phrases of every menu.
const (
	GoBack      Phrase = "Back"
	Cancel      Phrase = "Cancel"
	Paused      Phrase = "Paused"
	MatchMenu   Phrase = "Menu"
	MatchGoesOn Phrase = "The match goes on."
	// ItemValue is an item's label and its value.
	ItemValue Phrase = "%s: %s"
)

// The phrases of rebinding. The name of a key, such as "Page Down", is a Phrase too.
const (
	PressAKey     Phrase = "press a key"
	NoKey         Phrase = "none"
	ResetKeys     Phrase = "Reset keys"
	ResetKeysAsk  Phrase = "Put all keys back as they were at first?"
	KeysNotStored Phrase = "Your keys could not be stored. They last until you quit."
)

// The phrases of save slots.
const (
	SlotEmpty      Phrase = "empty"
	SlotUnreadable Phrase = "unreadable"
	SlotUntitled   Phrase = "saved"
	// SlotSaved is a save's title and date, and SlotDate is the layout of that for package time.
	SlotSaved    Phrase = "%s, %s"
	SlotDate     Phrase = "2 Jan 15:04"
	Overwrite    Phrase = "Overwrite"
	OverwriteAsk Phrase = "Overwrite this save?\n%s"
	Saved        Phrase = "Saved"
	NoRoom       Phrase = "Not saved: there is no room."
	NotSaved     Phrase = "The game could not be saved."
	NothingSaved Phrase = "Nothing is saved there."
	NotLoaded    Phrase = "This save cannot be loaded."
	NotListed    Phrase = "The saves cannot be read."
)

// The phrases of the lobby. Those of a session, in netplay/notice.go, pass through [Say].
const (
	PlayOnline       Phrase = "Play online"
	QuickMatch       Phrase = "Quick match"
	HostGame         Phrase = "Host a game"
	JoinByCode       Phrase = "Join with a code"
	Rejoin           Phrase = "Rejoin %s"
	YourName         Phrase = "Name"
	EnterCode        Phrase = "Enter your friend's code."
	EraseSymbol      Phrase = "Erase"
	NotInCodes       Phrase = "No code has %s in it."
	ChangeCode       Phrase = "Change the code"
	WaitingRoomTitle Phrase = "Waiting room"
	ShareCode        Phrase = "Friends join with this code."
	ShowCode         Phrase = "Code: %s"
	CopyLink         Phrase = "Copy a link"
	LinkCopied       Phrase = "The link is copied."
	LinkNotCopied    Phrase = "Share this page's address."
	BecomeReady      Phrase = "I am ready"
	BecomeUnready    Phrase = "I am not ready"
	IsReady          Phrase = "ready"
	IsNotReady       Phrase = "not ready"
	IsPlaying        Phrase = "playing"
	You              Phrase = "%s (you)"
	Unnamed          Phrase = "Player %d"
	Rematch          Phrase = "Rematch"
	RematchAsk       Phrase = "Start again from the beginning, once everyone agrees?"
	AwaitsRematch    Phrase = "Waiting until everyone agrees…"
	WantsRematch     Phrase = "%s wants a rematch."
	Leave            Phrase = "Leave"
	LeaveAsk         Phrase = "Leave the match?\nIt goes on without you."
	TryAgain         Phrase = "Try again"
	CannotStart      Phrase = "The match cannot be started."
)
