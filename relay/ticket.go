package relay

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/tickwork/tickwork/internal/net/wire"
)

// MinSecret is the fewest bytes that a secret may have.
const MinSecret = 16

var errShortSecret = fmt.Errorf("relay: a secret has at least %d bytes", MinSecret)

// A Role is what a ticket lets its holder be. It is the same type as netplay.Role,
// and is here too so that a lobby need not import the engine.
type Role = wire.Role

// The roles, as in package netplay.
const (
	Player    Role = wire.Player
	Spectator Role = wire.Spectator
	Referee   Role = wire.Referee
)

// A Ticket admits one person to one match.
type Ticket struct {
	_ [0]func() // not comparable, so that it can gain any field
	// Match is the NAME in the match's URL.
	Match string
	// User is who holds it, such as an account's id. All tickets of one user for
	// one match lead to one seat, and no one else's do. Other players never see it.
	User string
	// Name, if set, is what the game calls the player, whatever they ask for.
	Name string
	Role Role
	// Expires is the last moment to come in. Someone who is in the match by then
	// can still reconnect.
	Expires time.Time
}

// claims are a ticket as it is signed. The field names are part of the protocol.
type claims struct {
	Match   string `json:"match"`
	User    string `json:"user"`
	Name    string `json:"name,omitempty"`
	Role    Role   `json:"role,omitempty"`
	Expires int64  `json:"expires"`
}

// Sign returns the ticket as text, for the end of a match's URL: "?ticket=TEXT".
// It is an error if a field is missing or too long, or the secret too short.
func (t Ticket) Sign(secret []byte) (string, error) {
	switch {
	case len(secret) < MinSecret:
		return "", errShortSecret
	case t.Match == "" || t.User == "" || t.Expires.IsZero():
		return "", errors.New("relay: a ticket needs a Match, a User and a time at which it Expires")
	case t.Role > Referee:
		return "", fmt.Errorf("relay: there is no role %d", t.Role)
	case !wire.ValidName(t.Match) || !wire.ValidName(t.User) || !wire.ValidName(t.Name):
		return "", fmt.Errorf("relay: a ticket's Match, User and Name are each up to %d bytes of text on one line", wire.MaxName)
	}
	body, err := json.Marshal(claims{t.Match, t.User, t.Name, t.Role, t.Expires.Unix()})
	text := base64.RawURLEncoding.EncodeToString(body)
	return text + "." + signature(secret, text), err
}

func signature(secret []byte, text string) string {
	mac := hmac.New(sha256.New, secret)
	mac.Write([]byte(text))
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil))
}

func ticketExpired() *wire.Close { return wire.Closing(wire.Denied, "the ticket has expired") }

// checkTicket puts what a ticket vouches for into hello, or refuses the peer.
func (s *Server) checkTicket(ticket, match string, hello *wire.Hello) (expired bool, refusal *wire.Close) {
	deny := func(why string) (bool, *wire.Close) { return false, wire.Closing(wire.Denied, "%s", why) }
	switch {
	case len(s.config.Secret) == 0 && hello.Role == wire.Referee:
		return deny("a referee needs a ticket, and this relay has no secret")
	case len(s.config.Secret) == 0:
		return false, nil
	case ticket == "":
		return deny("this relay admits only peers with a ticket")
	}
	text, signed, _ := strings.Cut(ticket, ".")
	if !hmac.Equal([]byte(signed), []byte(signature(s.config.Secret, text))) {
		return deny("the ticket was not signed with this relay's secret")
	}
	var c claims
	body, err := base64.RawURLEncoding.DecodeString(text)
	switch {
	case err != nil || json.Unmarshal(body, &c) != nil || c.User == "" || len(c.User) > wire.MaxKey || !wire.ValidName(c.Name):
		return deny("the ticket is malformed")
	case c.Match != match:
		return deny("the ticket is for another match")
	case c.Role != hello.Role:
		return deny("the ticket is for another role")
	}
	hello.Key, hello.Device, hello.Name = c.User, "", cmp.Or(c.Name, hello.Name)
	return time.Now().Unix() > c.Expires, nil
}
