// Package phrases has all that the engine says to a player, in English. One with verbs
// is a format for fmt. The tools are for the game's author, and use none.
package phrases

import "slices"

var all []string

// phrase lists a text, so that none can be missing from [All].
func phrase(text string) string {
	all = append(all, text)
	return text
}

// All returns each phrase once, in order.
func All() []string { return slices.Compact(slices.Sorted(slices.Values(all))) }

// The phrases of every menu.
var (
	GoBack      = phrase("Back")
	Cancel      = phrase("Cancel")
	Paused      = phrase("Paused")
	MatchMenu   = phrase("Menu")
	MatchGoesOn = phrase("The match goes on.")
	// ItemValue is an item's label and its value.
	ItemValue = phrase("%s: %s")
)

// The phrases of rebinding.
var (
	PressAKey     = phrase("press a key")
	NoKey         = phrase("none")
	ResetKeys     = phrase("Reset keys")
	ResetKeysAsk  = phrase("Put all keys back as they were at first?")
	KeysNotStored = phrase("Your keys could not be stored. They last until you quit.")
)

// The phrases of save slots.
var (
	SlotEmpty      = phrase("empty")
	SlotUnreadable = phrase("unreadable")
	SlotUntitled   = phrase("saved")
	// SlotSaved is a save's title and date, and SlotDate is the layout of that for package time.
	SlotSaved    = phrase("%s, %s")
	SlotDate     = phrase("2 Jan 15:04")
	Overwrite    = phrase("Overwrite")
	OverwriteAsk = phrase("Overwrite this save?\n%s")
	Saved        = phrase("Saved")
	NoRoom       = phrase("Not saved: there is no room.")
	NotSaved     = phrase("The game could not be saved.")
	NothingSaved = phrase("Nothing is saved there.")
	NotLoaded    = phrase("This save cannot be loaded.")
	NotListed    = phrase("The saves cannot be read.")
)

// The phrases of the lobby.
var (
	PlayOnline       = phrase("Play online")
	QuickMatch       = phrase("Quick match")
	HostGame         = phrase("Host a game")
	JoinByCode       = phrase("Join with a code")
	Rejoin           = phrase("Rejoin %s")
	YourName         = phrase("Name")
	EnterCode        = phrase("Enter your friend's code.")
	EraseSymbol      = phrase("Erase")
	NotInCodes       = phrase("No code has %s in it.")
	ChangeCode       = phrase("Change the code")
	WaitingRoomTitle = phrase("Waiting room")
	ShareCode        = phrase("Friends join with this code.")
	ShowCode         = phrase("Code: %s")
	CopyLink         = phrase("Copy a link")
	LinkCopied       = phrase("The link is copied.")
	LinkNotCopied    = phrase("Share this page's address.")
	BecomeReady      = phrase("I am ready")
	BecomeUnready    = phrase("I am not ready")
	IsReady          = phrase("ready")
	IsNotReady       = phrase("not ready")
	IsPlaying        = phrase("playing")
	You              = phrase("%s (you)")
	Unnamed          = phrase("Player %d")
	Rematch          = phrase("Rematch")
	RematchAsk       = phrase("Start again from the beginning, once everyone agrees?")
	AwaitsRematch    = phrase("Waiting until everyone agrees…")
	WantsRematch     = phrase("%s wants a rematch.")
	Leave            = phrase("Leave")
	LeaveAsk         = phrase("Leave the match?\nIt goes on without you.")
	TryAgain         = phrase("Try again")
	CannotStart      = phrase("The match cannot be started.")
)

// The phrases of a session.
var (
	Connecting        = phrase("Connecting…")
	StillTrying       = phrase("The server does not answer. Still trying…")
	Joining           = phrase("Joining the match…")
	WaitingForPlayers = phrase("Waiting for players: %d of %d")
	WaitingUntilReady = phrase("Waiting until everyone is ready…")
	Reconnecting      = phrase("The connection is lost. Reconnecting…")
	ServerBusy        = phrase("Waiting for the server…")
	CatchingUp        = phrase("Catching up with the match…")
	SlowLine          = phrase("The connection is slow.")
	MatchOver         = phrase("The match is over.")
	MatchResult       = phrase("The match is over: %s")

	Unreachable    = phrase("The server cannot be reached.")
	ConnectionLost = phrase("The connection to the match was lost.")
	Denied         = phrase("The server did not let you into this match.")
	OtherVersion   = phrase("This match needs another version of the game. Update it, and try again.")
	MatchFull      = phrase("There is no room in this match.")
	MatchGone      = phrase("This match has ended.")
	SeatTaken      = phrase("Your place in this match has been taken, perhaps by another window.")
	OutOfStep      = phrase("Your game could not stay in step with the others.")
	NoSuchMatch    = phrase("There is no such match. It may have ended.")
	TooManyCodes   = phrase("Too many codes have been tried. Wait a minute, and try again.")
	TooSlow        = phrase("This device is too slow to keep up with the match.")
	GameBroken     = phrase("Something went wrong in the game.")
)
