package relay

import (
	"maps"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"time"

	"github.com/tickwork/tickwork/internal/net/wire"
)

// An address may try guessBurst codes that have no match, and then one more in each
// guessSeconds. Making a match counts too, since that tells that there was none.
const (
	guessBurst   = 30
	guessSeconds = 2
)

// A guesser is an address. Its reconnections are counted apart, so that a
// neighbour's wrong codes do not keep a player out of their own match.
type guesser struct {
	network    netip.Prefix
	reconnects bool
}

// guesses limits how fast codes can be tried. Each try is paid for before the
// match is looked up, and is paid back if the code was right.
type guesses struct {
	mu      sync.Mutex
	buckets map[guesser]*wire.Bucket
	swept   time.Duration
}

func (g *guesses) take(who guesser, now time.Duration) bool {
	const burst = guessBurst * guessSeconds
	g.mu.Lock()
	defer g.mu.Unlock()
	if now-g.swept > burst*time.Second {
		g.swept = now
		maps.DeleteFunc(g.buckets, func(_ guesser, b *wire.Bucket) bool { return b.Take(burst, 1, burst, now) }) // those that are full
	}
	if g.buckets[who] == nil {
		g.buckets[who] = new(wire.Bucket)
	}
	return g.buckets[who].Take(guessSeconds, 1, burst, now)
}

// settle takes the first answer to a try.
func (g *guesses) settle(who guesser, answer []byte) {
	switch m, _ := wire.Decode(answer); m := m.(type) {
	case *wire.Welcome:
		if !m.Loads && !who.reconnects {
			return
		}
	case *wire.Close:
		if m.Code != wire.Full && m.Code != wire.Mismatch {
			return
		}
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if b := g.buckets[who]; b != nil {
		b.Refund(guessSeconds)
	}
}

// limitGuess refuses a peer that names a code, if its address has tried too many.
// Where tickets are needed, a name is no secret.
func (s *Server) limitGuess(l *link, r *http.Request, name string, hello *wire.Hello) (refusal *wire.Close) {
	if !strings.HasPrefix(name, wire.CodePrefix) || len(s.config.Secret) > 0 {
		return nil
	}
	who := guesser{s.networkOf(r), hello.Match != 0}
	if s.guesses.take(who, s.now()) {
		l.answered = func(message []byte) { s.guesses.settle(who, message) }
		return nil
	}
	s.config.Logger.Warn("too many codes tried; behind a proxy, set -address-header", "network", who.network)
	if who.reconnects {
		return wire.Closing(wire.Unavailable, "this address has tried too many codes")
	}
	return wire.Closing(wire.Limited, "this address has tried too many codes")
}

// networkOf returns a peer's address, or for IPv6 the 2⁶⁴ that one home has. A
// proxy adds the address that it saw last, after any that the peer made up.
func (s *Server) networkOf(r *http.Request) netip.Prefix {
	text := r.RemoteAddr
	if listed := strings.Join(r.Header.Values(s.config.AddressHeader), ","); listed != "" {
		text = strings.TrimSpace(listed[strings.LastIndex(listed, ",")+1:])
	}
	address, err := netip.ParseAddr(text)
	if err != nil {
		withPort, _ := netip.ParseAddrPort(text) // all that are neither count as one
		address = withPort.Addr()
	}
	address = address.Unmap()
	network, _ := address.Prefix(min(address.BitLen(), 64))
	return network
}
