//go:build !js

package relay_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"crypto/tls"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/internal/net/wire"
	"github.com/tickwork/tickwork/relay"
)

func listen(t testing.TB, config relay.Config) *relay.Server {
	t.Helper()
	server, err := relay.Listen("127.0.0.1:0", config)
	assert.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, server.Close()) })
	return server
}

// A client speaks the protocol by hand.
type client struct {
	testing.TB
	ctx  context.Context
	conn *websocket.Conn
}

func dial(t testing.TB, url string, options *websocket.DialOptions) *client {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	conn, _, err := websocket.Dial(ctx, url, options)
	assert.NoError(t, err)
	t.Cleanup(func() {
		_ = conn.CloseNow()
		cancel()
	})
	conn.SetReadLimit(wire.MaxFromRelay)
	return &client{t, ctx, conn}
}

func hello(key string, role wire.Role) *wire.Hello {
	return &wire.Hello{Key: key, Name: "own", Role: role, Setup: wire.Setup{Rate: 60, Players: 1, Seats: 0, Spectators: 1}}
}

func greet(t testing.TB, url, key string, role wire.Role) *client {
	return dial(t, url, nil).send(hello(key, role))
}

func (c *client) send(m wire.Message) *client { return c.write(wire.Encode(m)) }

func (c *client) write(data []byte) *client {
	c.Helper()
	assert.NoError(c, c.conn.Write(c.ctx, websocket.MessageBinary, data))
	return c
}

// next passes over messages until one is a T.
func next[T wire.Message](c *client) T {
	c.Helper()
	for {
		_, data, err := c.conn.Read(c.ctx)
		assert.NoError(c, err)
		m, err := wire.Decode(data)
		assert.NoError(c, err)
		if wanted, ok := m.(T); ok {
			return wanted
		}
		if closed, ok := m.(*wire.Close); ok {
			c.Fatalf("the relay closed the connection: %+v", closed)
		}
	}
}

func (c *client) wantClosed(code wire.Code, word string) {
	c.Helper()
	closed := next[*wire.Close](c)
	assert.Mentions(c, closed.Text, word)
	assert.Equal(c, closed.Code, code)
}

// found gives a new match its first state, and starts it.
func (c *client) found() *client {
	state := []byte("the relay never reads a state")
	digest := sha256.Sum256(state)
	next[*wire.Ask](c)
	c.send(&wire.Offer{Size: len(state), Digest: string(digest[:])})
	next[*wire.Fetch](c)
	return c.send(&wire.Chunk{Size: len(state), Data: state}).send(&wire.Loaded{})
}

func (c *client) nextEntry() wire.Entry {
	for {
		if t := next[*wire.Tick](c); len(t.Entries) > 0 {
			return t.Entries[0]
		}
	}
}

var secret = []byte("sixteen bytes or more")

func TestATicketAdmitsOneUserToOneMatchUntilItExpires(t *testing.T) {
	server, later := listen(t, relay.Config{Secret: secret}), time.Now().Add(time.Hour)
	sign := func(ticket relay.Ticket, secret []byte) string {
		text, err := ticket.Sign(secret)
		assert.NoError(t, err)
		return text
	}
	url := func(ticket string) string { return server.URL() + "/m?ticket=" + ticket }
	good := sign(relay.Ticket{Match: "m", User: "7", Name: "Ann", Expires: later}, secret)
	ann := greet(t, url(good), "key", wire.Player).found()
	assert.Equal(t, string(ann.nextEntry().Data), "Ann")

	expired := func(user string) string {
		return sign(relay.Ticket{Match: "m", User: user, Expires: time.Now().Add(-time.Minute)}, secret)
	}
	_, signature, _ := strings.Cut(good, ".")
	body, _, _ := strings.Cut(sign(relay.Ticket{Match: "m", User: "8", Expires: later}, secret), ".")
	for ticket, why := range map[string]string{
		"":                     "only peers with a ticket",
		"nonsense":             "not signed",
		body + "." + signature: "not signed",
		expired("8"):           "expired",
		sign(relay.Ticket{Match: "m", User: "8", Expires: later}, []byte("another sixteen bytes")): "not signed",
		sign(relay.Ticket{Match: "n", User: "8", Expires: later}, secret):                          "another match",
		sign(relay.Ticket{Match: "m", User: "8", Expires: later, Role: relay.Spectator}, secret):   "another role",
	} {
		greet(t, url(ticket), "7", wire.Player).wantClosed(wire.Denied, why)
	}
	greet(t, url(good), "key", wire.Referee).wantClosed(wire.Denied, "another role")

	// Her user has one seat, whatever the key, and gets it back after the ticket's time.
	assert.Equal(t, next[*wire.Welcome](greet(t, url(expired("7")), "other key", wire.Player)).Player, 1)
	ann.wantClosed(wire.Replaced, "another connection")
}

func TestATicketThatCannotWorkIsNotSigned(t *testing.T) {
	_, err := relay.Ticket{Match: "m", User: "u", Expires: time.Now()}.Sign([]byte("short"))
	assert.Mentions(t, err, "16 bytes")
	_, err = relay.Ticket{Match: "m", User: "u"}.Sign(secret)
	assert.Mentions(t, err, "Expires")
	_, err = relay.Ticket{Match: "m", User: "u", Name: "a\nb", Expires: time.Now()}.Sign(secret)
	assert.Mentions(t, err, "one line")
	_, err = relay.Ticket{Match: "m", User: "u", Role: 3, Expires: time.Now()}.Sign(secret)
	assert.Mentions(t, err, "no role 3")
}

func TestAConfigThatCannotWorkIsRefused(t *testing.T) {
	for _, c := range []struct {
		config relay.Config
		word   string
	}{
		{relay.Config{Secret: []byte("short")}, "16 bytes"},
		{relay.Config{MaxSeats: -1}, "negative"},
		{relay.Config{MaxSeats: 65}, "at most 64"},
		{relay.Config{Origins: []string{"[a-"}}, "malformed"},
		{relay.Config{Origins: []string{"example.com/game"}}, "malformed"},
		{relay.Config{Origins: []string{"a.com b.com"}}, "malformed"},
		{relay.Config{Origins: []string{""}}, "malformed"},
		{relay.Config{KeepEmpty: -time.Minute}, "negative"},
	} {
		_, err := relay.Listen("127.0.0.1:0", c.config)
		assert.Mentions(t, err, "relay: ", c.word)
		assert.Panics(t, c.word, func() { relay.New(c.config) })
	}
}

func TestAPeerPastALimitIsToldAndTheMatchGoesOn(t *testing.T) {
	server := listen(t, relay.Config{MaxMatches: 1, MaxSeats: 3, MaxSpectators: 1})
	url := server.URL() + "/m"
	crowd := hello("crowd", wire.Player)
	crowd.Players = 4
	dial(t, url, nil).send(crowd).wantClosed(wire.Denied, "-max-seats is 3")
	crowd.Players, crowd.Seats = 1, 4
	dial(t, url, nil).send(crowd).wantClosed(wire.Denied, "-max-seats is 3")
	crowd.Seats, crowd.Spectators = 3, 2
	dial(t, url, nil).send(crowd).wantClosed(wire.Denied, "-max-spectators is 1")
	ann := greet(t, url, "ann", wire.Player).found()
	assert.Equal(t, ann.nextEntry().Kind, wire.Joins)

	greet(t, server.URL()+"/other", "bo", wire.Player).wantClosed(wire.Unavailable, "its 1 matches")
	greet(t, server.URL()+"/", "bo", wire.Player).wantClosed(wire.Denied, "name of a match")
	greet(t, server.URL()+"/a%0Ab", "bo", wire.Player).wantClosed(wire.Denied, "name of a match")
	greet(t, url, "bo", wire.Referee).wantClosed(wire.Denied, "no secret")
	greet(t, url, "ann", wire.Spectator).wantClosed(wire.Denied, "another role")
	next[*wire.Welcome](greet(t, url, "eye", wire.Spectator))
	greet(t, url, "other eye", wire.Spectator).wantClosed(wire.Full, "1 spectators")
	dial(t, url, nil).write([]byte("hello")).wantClosed(wire.Malformed, "hello")
	dial(t, url, nil).write([]byte{1, wire.Version - 1}).wantClosed(wire.Mismatch, "update the game")

	// Zeros are compressed to almost nothing on the way.
	compressed, zeros := &websocket.DialOptions{CompressionMode: websocket.CompressionNoContextTakeover}, make([]byte, 8<<20)
	dial(t, url, compressed).write(zeros).wantClosed(wire.Malformed, "larger than")
	next[*wire.Welcome](greet(t, url, "bo", wire.Player))
	cy := dial(t, url, compressed).send(hello("cy", wire.Player))
	next[*wire.Welcome](cy)
	greet(t, url, "di", wire.Player).wantClosed(wire.Full, "all 3 seats")
	cy.write(zeros).wantClosed(wire.Malformed, "larger than")

	ann.send(&wire.Command{Sequence: 1, Data: []byte("go")})
	assert.Equal(t, ann.nextEntry(), wire.Entry{Player: 1, Sequence: 1, Data: []byte("go")})
	stats := server.Stats()
	assert.Equal(t, [...]int64{int64(stats.Matches), stats.Commands, stats.Closed["full"], stats.Closed["malformed"]}, [...]int64{1, 1, 2, 3})
}

func TestWhichPagesGetIn(t *testing.T) {
	for _, c := range []struct{ origins, admitted, refused string }{
		{"", "http://localhost:8080 http://127.0.0.1:1 http://[::1]:2 https://localhost", "https://other.test null http://localhost.test http://127.0.0.1.test"},
		{"*.game.test", "https://play.game.test http://Play.Game.test:8080", "https://other.test https://game.test.evil.test http://localhost"},
		{"https://A.test/ b.test:443 [::1]", "https://a.test:1 https://b.test http://[::1]:80", "http://a.test https://b.test:1"},
		{"*", "https://other.test null", ""},
	} {
		var log bytes.Buffer
		server := listen(t, relay.Config{Origins: strings.Fields(c.origins), Logger: slog.New(slog.NewTextHandler(&log, nil))})
		from := func(origin string) *websocket.DialOptions { // with the page's own name for the relay, as after DNS rebinding
			_, host, _ := strings.Cut(origin, "://")
			return &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {origin}}, Host: host}
		}
		for origin := range strings.FieldsSeq(c.refused) {
			_, _, err := websocket.Dial(t.Context(), server.URL()+"/m", from(origin))
			assert.Mentions(t, err, "403")
		}
		for origin := range strings.FieldsSeq(c.admitted) {
			assert.NoError(t, dial(t, server.URL()+"/m", from(origin)).conn.CloseNow())
		}
		assert.NoError(t, server.Close())
		assert.Equal(t, strings.Count(log.String(), "-origins"), len(strings.Fields(c.refused)))
	}
}

func TestOnlySoManyConnectionsGetIn(t *testing.T) {
	url := listen(t, relay.Config{MaxConnections: 1}).URL() + "/m"
	dial(t, url, nil)
	_, _, err := websocket.Dial(t.Context(), url, nil)
	assert.Mentions(t, err, "503")
}

func TestAnAddressMayTryOnlySoManyWrongCodes(t *testing.T) {
	server := listen(t, relay.Config{AddressHeader: "X-Forwarded-For"})
	tries := 0
	try := func(address, code string, edit func(*wire.Hello)) wire.Message {
		tries++
		h := hello(fmt.Sprint(tries), wire.Player)
		h.Intent, h.Seats = wire.JoinOnly, 64
		edit(h)
		claimed := fmt.Sprint("192.0.2.", tries%250, ", ", address) // a peer can add to the front only
		c := dial(t, server.URL()+"/code/"+code, &websocket.DialOptions{HTTPHeader: http.Header{"X-Forwarded-For": {claimed}}})
		answer := next[wire.Message](c.send(h))
		if welcome, ok := answer.(*wire.Welcome); ok && !welcome.Loads && h.Match == 0 {
			c.found()
		} else {
			assert.NoError(t, c.conn.CloseNow())
		}
		return answer
	}
	const home, right = "2001:db8::1", "BBBBBBBB"
	joins, makes := func(*wire.Hello) {}, func(h *wire.Hello) { h.Intent = wire.JoinOrMake }
	id := try(home, right, makes).(*wire.Welcome).Match
	for range 35 {
		assert.Equal(t, try(home, right, joins).(*wire.Welcome).Match, id)
	}

	began, wrong := time.Now(), 1 // as making the match was
	for try(fmt.Sprintf("2001:db8::%x", wrong), wire.MakeCode(uint64(wrong)), joins).(*wire.Close).Code == wire.Missing {
		if wrong++; wrong > 31+int(time.Since(began)/time.Second) {
			t.Fatalf("%d codes were tried", wrong)
		}
	}
	assert.Equal(t, wrong >= 30, true)
	for try(home, "XXXXXXXX", joins).(*wire.Close).Code != wire.Limited { // in case one more has just been earned
	}
	assert.Equal(t, try(home, right, joins).(*wire.Close).Code, wire.Limited)
	assert.Equal(t, try(home, "XXXXXXXX", makes).(*wire.Close).Code, wire.Limited)
	assert.Equal(t, try(home, right, func(h *wire.Hello) { h.Key, h.Match = "2", id }).(*wire.Welcome).Player, 2)
	assert.Equal(t, try("2001:db8:1::1", right, joins).(*wire.Welcome).Match, id)
}

func TestItServesTLS(t *testing.T) {
	issuer := httptest.NewTLSServer(nil) // for its certificate, and a client that trusts it
	defer issuer.Close()
	server := listen(t, relay.Config{TLS: &tls.Config{Certificates: issuer.TLS.Certificates}})
	assert.Mentions(t, server.URL(), "wss://127.0.0.1:")
	next[*wire.Welcome](dial(t, server.URL()+"/m", &websocket.DialOptions{HTTPClient: issuer.Client()}).send(hello("ann", wire.Player)))
}

func TestAMountedRelayIsHealthyUntilItStopsAndTellsItsPeers(t *testing.T) {
	server := relay.New(relay.Config{})
	site := httptest.NewServer(http.StripPrefix("/play", server))
	defer site.Close()
	get := func(path string) string {
		response, err := http.Get(site.URL + path)
		assert.NoError(t, err)
		body, err := io.ReadAll(response.Body)
		assert.NoError(t, err)
		assert.NoError(t, response.Body.Close())
		return response.Status + " " + string(body)
	}
	assert.Mentions(t, get("/play/healthz"), "200", "ok")
	assert.Mentions(t, get("/play/m"), "404", "ws://HOST:PORT/NAME")
	ann := greet(t, site.URL+"/play/m", "ann", wire.Player).found()
	ann.nextEntry()
	dial(t, site.URL+"/play/m", nil) // it never says hello, nor answers a close

	assert.NoError(t, server.Close())
	ann.wantClosed(wire.Unavailable, "stopping")
	assert.Mentions(t, get("/play/healthz"), "503")
	assert.Equal(t, [...]int{server.Stats().Matches, server.Stats().Connections}, [2]int{})
}
