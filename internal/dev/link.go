//go:build tickwork_dev

package dev

import (
	"encoding/json"
	"io"
	"os"
	"slices"
	"sync"
)

// A Link is a game's connection to the command.
type Link struct {
	// Inbox has what the command says.
	Inbox chan Message
	// Files is the command's [Patch].
	Files map[string]Files

	lock sync.Mutex
	out  *json.Encoder
}

// Command returns the program's link, or nil if "tickwork dev" did not start it. The
// program ends when the link does, so it never outlives the command.
var Command = sync.OnceValue(func() *Link {
	conn, token := dial()
	if conn == nil {
		return nil
	}
	return newLink(conn, token, func() { os.Exit(1) })
})

func init() { Command() }

// newLink greets the command, and waits for its first answer.
func newLink(conn io.ReadWriter, token string, ended func()) *Link {
	l := &Link{Inbox: make(chan Message, 256), out: json.NewEncoder(conn)}
	go func() {
		defer ended()
		for in := json.NewDecoder(conn); ; {
			var m Message
			if in.Decode(&m) != nil {
				return
			}
			select {
			case l.Inbox <- m:
			default: // the game hangs, and the end of the link must still be seen
			}
		}
	}()
	l.Send(Message{Kind: Hello, Text: token})
	l.Files = (<-l.Inbox).Files
	return l
}

// Send may be called from any goroutine.
func (l *Link) Send(m Message) {
	l.lock.Lock()
	defer l.lock.Unlock()
	_ = l.out.Encode(m) // the reader sees a broken link too
}

var damage struct {
	sync.Mutex
	lines []string
}

// NoteDamage hears of a bad file that the game goes on without.
func NoteDamage(err error) {
	damage.Lock()
	defer damage.Unlock()
	damage.lines = append(damage.lines, err.Error())
}

// Damage returns what was noted.
func Damage() []string {
	damage.Lock()
	defer damage.Unlock()
	return slices.Clone(damage.lines)
}
