package netplay

import "strings"

// A Transport connects a session to a relay. Neither it nor [Conn] will gain a method.
//
// One that also has the method Machine() string gets a player their seat back with
// no [Config.Key]. That returns a secret which is the same in each run of the
// program on this machine. The default transport has it, and so has a nettest.Line.
type Transport interface {
	// Dial starts to connect, and returns at once. A failure is the connection's error.
	Dial(url string) Conn
}

// A Conn carries messages whole and in order. Its methods never block, and only
// the session's goroutine calls them.
type Conn interface {
	// Send queues a message, even before the connection is open. It may keep the
	// bytes, which the session never changes.
	Send(message []byte)
	// Receive returns the next message, or nil if none has come. After the last
	// one it returns why the connection ended. The session keeps the bytes, so do
	// not use them again.
	Receive() (message []byte, err error)
	// Close ends the connection after what is queued.
	Close()
}

// webSocket is the default [Transport].
type webSocket struct{}

// withoutTicket returns a URL as messages may show it.
func withoutTicket(address string) string {
	address, _, _ = strings.Cut(address, "?")
	return address
}
