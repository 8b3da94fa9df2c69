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
	"time"

	"github.com/nats-io/nats.go"

	"github.com/tickwork/tickwork/internal/net/cluster"
)

// Defaults of a [Config].
const (
	DefaultName    = "tickwork"
	DefaultStreams = 8
)

const maxStreams = 1024

// Config sets up a [Store]. Only URL is required.
type Config struct {
	// URL lists NATS servers, with commas between.
	URL string
	// Options are for credentials and TLS, such as [nats.UserCredentials] and [nats.RootCAs].
	Options []nats.Option
	// Name keeps apart groups of relays that use one NATS account. It begins each
	// stream's name and each subject, and has only letters, digits and hyphens.
	// Empty means [DefaultName].
	Name string
	// Streams is how many streams the matches are spread over. An election stalls
	// only the matches of one. Only the first relay ever to connect decides it.
	// Zero means [DefaultStreams], and the most is 1024.
	Streams int
	// Replicas is how many servers keep a stream that this relay makes. Zero means 3
	// in a cluster, and otherwise 1.
	Replicas int
	// StreamBytes is the most that such a stream holds. Zero means no limit or, in an
	// account that requires one, an equal share of its storage, and at most 1 GiB.
	StreamBytes int64
}

// A Store is a connection to NATS, which it keeps up by itself. It is a relay.Store.
type Store struct {
	handle
	conn *nats.Conn
}

// handle gives the embedded field a name that is not exported.
type handle = cluster.Handle

var validName = regexp.MustCompile(`^[A-Za-z0-9-]{1,64}$`)

// Connect fails at once if no server takes the connection. It then waits, as long
// as ctx lets it, for a cluster that is still starting.
func Connect(ctx context.Context, config Config) (*Store, error) {
	c := &client{name: cmp.Or(config.Name, DefaultName)}
	var err error
	switch {
	case config.URL == "":
		err = errors.New("there is no URL of a server")
	case !validName.MatchString(c.name):
		err = fmt.Errorf("the name %q is not 1 to 64 letters, digits and hyphens", c.name)
	case config.Streams < 0 || config.Streams > maxStreams || config.Replicas < 0 || config.Replicas > 5:
		err = fmt.Errorf("there can be 1 to %d streams, with 1 to 5 replicas", maxStreams)
	case config.StreamBytes < 0:
		err = errors.New("a stream's size in bytes is negative; zero means the default")
	default:
		err = c.connect(ctx, config)
	}
	if err != nil {
		c.conn.Close() // it may be nil
		return nil, fmt.Errorf("natsstore: %w", err)
	}
	return &Store{cluster.Seal(c), c.conn}, nil
}

// Close sends what is queued, and ends the connection. Close the relay first.
func (s *Store) Close() {
	_ = s.conn.FlushTimeout(time.Second) // other relays notice the silence too
	s.conn.Close()
}
