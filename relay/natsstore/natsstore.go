// Package natsstore lets relays share their matches through NATS JetStream, so
// that any relay takes any player, and a match outlives its relay. It needs
// nats-server 2.11 or later. A program that does not import it links no NATS.
//
//   - Connect, and make the streams if they are missing: [Connect].
//   - Give the result to a relay: relay.Config.Store.
//   - Set credentials and TLS: [Config.Options].
//   - After the relay has closed: [Store.Close].
package natsstore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// Defaults and limits of a [Config].
const (
	DefaultName    = "tickwork"
	DefaultStreams = 8
	MaxStreams     = 1024
)

// Config sets up a [Store]. Only URL is required.
type Config struct {
	// URL lists NATS servers, with commas between.
	URL string
	// Options are for credentials and TLS, such as [nats.UserCredentials] and [nats.RootCAs].
	Options []nats.Option
	// Name keeps apart groups of relays that use one NATS account. It begins each
	// stream's name and each subject, and has only letters, digits and hyphens.
	Name string
	// Streams is how many streams the matches are spread over. An election stalls
	// only the matches of one. Only the first relay ever to connect decides it.
	Streams int
	// Replicas is how many servers keep a stream that this relay makes. Zero means 3
	// in a cluster, and otherwise 1.
	Replicas int
}

// A Store is a connection to NATS, which it keeps up by itself. Its methods,
// other than Close, are for the relay.
type Store struct {
	conn    *nats.Conn
	js      jetstream.JetStream
	name    string
	streams []jetstream.Stream
}

var validName = regexp.MustCompile(`^[A-Za-z0-9-]{1,64}$`)

// Connect fails at once if no server takes the connection. It then waits, as long
// as ctx lets it, for a cluster that is still starting.
func Connect(ctx context.Context, config Config) (*Store, error) {
	s := &Store{name: cmp.Or(config.Name, DefaultName)}
	var err error
	switch {
	case config.URL == "":
		err = errors.New("there is no URL of a server")
	case !validName.MatchString(s.name):
		err = fmt.Errorf("the name %q is not 1 to 64 letters, digits and hyphens", s.name)
	case config.Streams < 0 || config.Streams > MaxStreams || config.Replicas < 0 || config.Replicas > 5:
		err = fmt.Errorf("there can be 1 to %d streams, with 1 to 5 replicas", MaxStreams)
	default:
		err = s.connect(ctx, config)
	}
	if err != nil {
		s.conn.Close() // it may be nil
		return nil, fmt.Errorf("natsstore: %w", err)
	}
	return s, nil
}

func (s *Store) connect(ctx context.Context, config Config) (err error) {
	// Nothing is kept for later, and a dead server is left soon: a match would
	// rather hear of a failure, and move.
	options := []nats.Option{
		nats.Name("tickwork relay"), nats.MaxReconnects(-1), nats.IgnoreAuthErrorAbort(), nats.ReconnectWait(250 * time.Millisecond),
		nats.ReconnectBufSize(-1), nats.PingInterval(time.Second), nats.MaxPingsOutstanding(3), nats.FlusherTimeout(2 * time.Second),
	}
	s.conn, err = nats.Connect(config.URL, append(options, config.Options...)...)
	if err != nil {
		return err
	}
	var major, minor int
	_, _ = fmt.Sscanf(s.conn.ConnectedServerVersion(), "%d.%d", &major, &minor) // zero if the server has just gone
	if major == 2 && minor < 11 {
		return fmt.Errorf("the server is version %s, and 2.11 or later is needed", s.conn.ConnectedServerVersion())
	}
	if s.conn.MaxPayload() < 1<<20 {
		return fmt.Errorf("the server's max_payload is %d, and its default of 1 MB is needed", s.conn.MaxPayload())
	}
	s.js, err = jetstream.New(s.conn)
	if err != nil {
		return err
	}
	if config.Replicas == 0 && s.conn.ConnectedClusterName() != "" {
		config.Replicas = 3
	}
	// Relays that differed in the count would look for one match in two streams, so
	// all take it from the first.
	for count := cmp.Or(config.Streams, DefaultStreams); len(s.streams) < count; {
		stream, err := s.awaitStream(ctx, len(s.streams), count, config.Replicas)
		if err != nil {
			return err
		}
		found := stream.CachedInfo().Config
		count, err = strconv.Atoi(found.Metadata[streamsKey])
		if err != nil || count < 1 || count > MaxStreams {
			return fmt.Errorf("the stream %s was not made by a relay; choose another name", found.Name)
		}
		s.streams = append(s.streams, stream)
	}
	return nil
}

const streamsKey = "tickwork_streams"

func (s *Store) streamName(i int) string { return fmt.Sprint(s.name, "_", i) }

// awaitStream finds or makes a stream. A cluster that is starting fails in many
// ways, so there any error is tried again.
func (s *Store) awaitStream(ctx context.Context, i, count, replicas int) (jetstream.Stream, error) {
	for {
		attempt, cancel := context.WithTimeout(ctx, 2*time.Second)
		stream, err := s.js.Stream(attempt, s.streamName(i))
		if errors.Is(err, jetstream.ErrStreamNotFound) {
			stream, err = s.js.CreateStream(attempt, jetstream.StreamConfig{
				Name: s.streamName(i), Description: "Matches of Tickwork relays", Subjects: []string{s.logs(i) + "*"},
				Replicas: replicas, AllowDirect: true, Metadata: map[string]string{streamsKey: strconv.Itoa(count)},
				Discard: jetstream.DiscardNew, // a full stream must refuse a write, and not forget another
			})
		}
		cancel()
		if err == nil {
			return stream, nil
		}
		err = fmt.Errorf("JetStream cannot give the stream %s: %w", s.streamName(i), err)
		if s.conn.IsConnected() && s.conn.ConnectedClusterName() == "" && !errors.Is(err, context.DeadlineExceeded) || pause(ctx, 200*time.Millisecond) != nil {
			return nil, err
		}
	}
}

func pause(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Close sends what is queued, and ends the connection. Close the relay first.
func (s *Store) Close() {
	_ = s.conn.FlushTimeout(time.Second) // other relays notice the silence too
	s.conn.Close()
}

// Check returns nil if NATS is in reach, and some stream has a leader.
func (s *Store) Check(ctx context.Context) error {
	if !s.conn.IsConnected() {
		return errors.New("there is no connection to NATS")
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	asked := min(len(s.streams), DefaultStreams)
	led := make(chan bool, asked)
	for i := range asked {
		go func() {
			stream, err := s.js.Stream(ctx, s.streamName(i))
			led <- err == nil && (stream.CachedInfo().Cluster == nil || stream.CachedInfo().Cluster.Leader != "")
		}()
	}
	for range asked {
		if <-led {
			return nil
		}
	}
	return errors.New("no stream in NATS answers with a leader")
}

// Send passes a message to another relay.
func (s *Store) Send(relay string, message []byte) error {
	return s.conn.Publish(s.inbox(relay), message)
}

func (s *Store) inbox(relay string) string {
	if relay == "" {
		return s.name + ".relays"
	}
	return s.name + ".relay." + relay
}

// Listen takes a relay's messages.
func (s *Store) Listen(relay string, receive func(message []byte)) (stop func(), err error) {
	handler := func(m *nats.Msg) { receive(m.Data) }
	own, err := s.conn.Subscribe(s.inbox(relay), handler)
	if err != nil {
		return nil, err
	}
	shared, err := s.conn.QueueSubscribe(s.inbox(""), "relays", handler)
	if err != nil {
		return nil, errors.Join(err, own.Unsubscribe())
	}
	return func() { _, _ = own.Unsubscribe(), shared.Unsubscribe() }, nil // they fail only if all is closed
}
