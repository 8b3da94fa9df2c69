// Package dev is what "tickwork dev" and the game that it runs say to each other. The
// game's side exists only under the build tag [Tag].
//
// Each edit starts a new process of the game, which takes over from the old one:
//
//	new game       command                old game
//	Hello    →
//	         ←     Patch
//	Loaded   →     Look              →
//	         ←     Window            ←    Window
//	Opened   →     Hold              →            it stands still
//	         ←     State             ←    State
//	Running  →     it is ended, or after a Panic of the new one, gets Release
package dev

import "encoding/json"

// Tag is the build tag of a game that can be edited while it runs.
const Tag = "tickwork_dev"

// Variable is the environment variable that holds the command's address, a space and a token.
const Variable = "TICKWORK_DEV"

// A Kind says what a [Message] is, and which of its fields count.
type Kind string

// What a game says.
const (
	Hello   Kind = "hello"   // Text is the token
	Loaded  Kind = "loaded"  // it has reached host.Run. Lines name the damaged files that it does without
	Opened  Kind = "opened"  // its window is ready to show, and may wish to stay Unfocused
	Running Kind = "running" // it has drawn Tick. Lines say what it did to the state. Text, if any, is why it began afresh
	Panic   Kind = "panic"   // Text is the cause and the stack
	Kept    Kind = "kept"    // Data is a State and Content a Window to fall back on, should it die or hang
	Afresh  Kind = "afresh"  // the author asks for a new game
	Stopped Kind = "stopped" // from a page, for a game that has ended. Text is its standard error
	Taken   Kind = "taken"   // answers Offer. Text, if any, is why the file is bad
	Passed  Kind = "passed"  // answers Offer: only a new process can take the file
)

// What the command says.
const (
	Patch   Kind = "patch"   // Files differ from those that the program embeds
	Look    Kind = "look"    // asks for Window
	Hold    Kind = "hold"    // asks for State
	Release Kind = "release" // undoes Hold
	Offer   Kind = "offer"   // the file at the path Text now holds Content
	Busy    Kind = "busy"    // an edit is on its way, and needs the processor
	Idle    Kind = "idle"    // undoes Busy
	Show    Kind = "show"    // Text is the fault to show in the window, or empty
)

// What the command passes from one game to the next, as Data that it does not read.
const (
	Window Kind = "window" // to the new game, Unfocused overrides a place that is out of date
	State  Kind = "state"  // to the new game, Lines are the files that have changed, and Content is any recording to play
)

// A Message is one line of JSON.
type Message struct {
	Kind      Kind
	Text      string           `json:",omitempty"`
	Lines     []string         `json:",omitempty"`
	Unfocused bool             `json:",omitempty"`
	Tick      int64            `json:",omitempty"`
	Data      json.RawMessage  `json:",omitempty"`
	Content   []byte           `json:",omitempty"`
	Files     map[string]Files `json:",omitempty"` // by the package and name of the variable that embeds them
}

// Files holds contents by name. Nil is a file that is gone.
type Files map[string][]byte
