package relay

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/tickwork/tickwork/internal/net/cluster"
	"github.com/tickwork/tickwork/internal/net/match"
	"github.com/tickwork/tickwork/internal/net/wire"
)

// Defaults of a [Config].
const (
	DefaultMaxMatches     = 1000
	DefaultMaxConnections = 10_000
	DefaultMaxSeats       = wire.MaxSeats
	DefaultMaxSpectators  = wire.MaxSpectators
	DefaultKeepEmpty      = match.DefaultKeepEmpty // two minutes
)

// Config sets up a [Server]. The zero value is valid, and needs no tickets.
type Config struct {
	// Secret, if set, admits only peers with a [Ticket] that was signed with it.
	// It has at least [MinSecret] bytes.
	Secret []byte
	// Origins are the hosts whose web pages may connect, such as "*.example.com", or
	// "*" for all. One with no port or scheme matches any. With none, a relay on a
	// loopback address admits this machine's pages, and any other relay all.
	// Programs that are not browsers are not affected.
	Origins []string
	// AddressHeader names the header, such as "X-Forwarded-For", to which a proxy in
	// front of the relay adds each peer's address. Wrong codes are limited by address.
	AddressHeader string

	// MaxMatches and MaxConnections are for the whole server, and MaxSeats and
	// MaxSpectators, up to 64, for each match: a peer that asks for more is refused.
	// Zero means the default.
	MaxMatches, MaxConnections, MaxSeats, MaxSpectators int
	// KeepEmpty is how long a match lasts with no one connected. Zero means the default.
	KeepEmpty time.Duration

	// Store, if set, makes this relay one of several that act as one: any of them
	// takes any player, and a match outlives its relay.
	Store Store

	// Logger hears of matches and peers. Nil logs nothing.
	Logger *slog.Logger
	// Fallback serves the requests that are neither WebSocket nor /healthz.
	Fallback http.Handler
	// TLS makes [Listen] serve wss.
	TLS *tls.Config
}

func (c *Config) check() error {
	switch {
	case len(c.Secret) > 0 && len(c.Secret) < MinSecret:
		return errShortSecret
	case min(c.MaxMatches, c.MaxConnections, c.MaxSeats, c.MaxSpectators) < 0 || c.KeepEmpty < 0:
		return errors.New("relay: a limit is negative; zero means the default")
	case c.MaxSeats > wire.MaxSeats || c.MaxSpectators > wire.MaxSpectators:
		return fmt.Errorf("relay: a match has at most %d seats and %d spectators", wire.MaxSeats, wire.MaxSpectators)
	}
	for _, pattern := range c.Origins {
		if err := checkPattern(pattern); err != nil {
			return err
		}
	}
	return nil
}

// A Store is what several relays share. Package natsstore makes one, and no
// package outside this module can.
type Store interface{ cluster.Sealed }

// A Server is a relay: an [http.Handler] at which each path is the name of a
// match. Any goroutine may use it.
type Server struct {
	config   Config
	began    time.Time
	counters match.Counters
	traffic  traffic
	guesses  guesses
	node     *cluster.Node // with a store, it has the matches in place of rooms

	url     string
	public  bool // it listens for other machines too
	http    *http.Server
	serving sync.WaitGroup

	mu      sync.Mutex
	rooms   map[string]*room
	links   map[*link]bool
	stopped bool
}

// New returns a relay for an HTTP server of your own. Mount it with
// [http.StripPrefix] if it is not at the root. It panics if config is invalid.
func New(config Config) *Server {
	if err := config.check(); err != nil {
		panic(err.Error())
	}
	config.MaxMatches = cmp.Or(config.MaxMatches, DefaultMaxMatches)
	config.MaxConnections = cmp.Or(config.MaxConnections, DefaultMaxConnections)
	config.MaxSeats = cmp.Or(config.MaxSeats, DefaultMaxSeats)
	config.MaxSpectators = cmp.Or(config.MaxSpectators, DefaultMaxSpectators)
	config.KeepEmpty = cmp.Or(config.KeepEmpty, DefaultKeepEmpty)
	config.Logger = cmp.Or(config.Logger, slog.New(slog.DiscardHandler))
	s := &Server{config: config, began: time.Now(), rooms: map[string]*room{}, links: map[*link]bool{}}
	s.guesses.buckets = map[guesser]*wire.Bucket{}
	if config.Store != nil {
		s.node = cluster.Start(cluster.Config{
			Store: cluster.Unseal(config.Store), Match: s.matchConfig(), MaxMatches: config.MaxMatches, Logger: config.Logger,
		})
	}
	return s
}

// Listen starts a relay on a TCP address, which it serves until [Server.Close].
// "127.0.0.1:8900" takes players from this machine only, ":8900" from anywhere,
// and port 0 picks a free one.
func Listen(address string, config Config) (*Server, error) {
	if err := config.check(); err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("relay: %w", err)
	}
	s := New(config)
	bound := listener.Addr().(*net.TCPAddr)
	s.url, s.public = "ws://"+reachable(bound), !bound.IP.IsLoopback()
	if config.TLS != nil {
		listener, s.url = tls.NewListener(listener, config.TLS), "wss"+strings.TrimPrefix(s.url, "ws")
	}
	s.http = &http.Server{
		Handler: s, ReadHeaderTimeout: match.Timeout, IdleTimeout: time.Minute, MaxHeaderBytes: 16 << 10,
		ErrorLog: slog.NewLogLogger(s.config.Logger.Handler(), slog.LevelWarn),
	}
	s.serving.Go(func() { _ = s.http.Serve(listener) }) // it returns when the server is closed
	return s, nil
}

// reachable turns the address that stands for all into one that can be dialled.
func reachable(address *net.TCPAddr) string {
	if address.IP.IsUnspecified() {
		return fmt.Sprint("localhost:", address.Port)
	}
	return address.String()
}

// URL returns "ws://HOST:PORT" for a relay from [Listen]. Add "/NAME" for a match.
func (s *Server) URL() string { return s.url }

// ServeHTTP takes a WebSocket into its match, and answers /healthz.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch {
	case strings.EqualFold(r.Header.Get("Upgrade"), "websocket"):
		s.accept(w, r)
	case r.URL.Path == "/healthz":
		s.health(w, r)
	case s.config.Fallback != nil:
		s.config.Fallback.ServeHTTP(w, r)
	default:
		http.Error(w, "This is a Tickwork relay. Games join it at ws://HOST:PORT/NAME.", http.StatusNotFound)
	}
}

func (s *Server) health(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	stopped := s.stopped
	s.mu.Unlock()
	if stopped {
		http.Error(w, "stopping", http.StatusServiceUnavailable)
		return
	}
	if s.node != nil {
		if err := s.node.Check(r.Context()); err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
	}
	_, _ = io.WriteString(w, "ok\n") // no one is left to tell
}

// Close sends every peer the last ticks and the reason, ends the matches, and
// returns once the connections are closed, which takes two seconds at most.
// With a [Store] it hands the matches over instead, in up to four seconds more.
func (s *Server) Close() error {
	s.mu.Lock()
	s.stopped = true
	rooms := s.rooms
	s.rooms = map[string]*room{}
	s.mu.Unlock()
	if s.node != nil {
		s.node.Close()
	}
	for _, r := range rooms {
		r.do(func(m *match.Match, _ time.Duration) { m.Stop(stopping()) })
	}
	s.mu.Lock()
	for l := range s.links {
		l.Close()
	}
	s.mu.Unlock()
	var err error
	if s.http != nil {
		err = s.http.Close()
	}
	s.serving.Wait()
	return err
}

func stopping() *wire.Close { return wire.Closing(wire.Unavailable, "the relay is stopping") }

// now reads the relay's clock.
func (s *Server) now() time.Duration { return time.Since(s.began) }
