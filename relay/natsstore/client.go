package natsstore

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// A client is the [cluster.Store] on NATS. Its streams and subjects are part of
// the stored format.
type client struct {
	conn    *nats.Conn
	js      jetstream.JetStream
	name    string
	streams []jetstream.Stream
}

func (c *client) connect(ctx context.Context, config Config) (err error) {
	// Nothing is kept for later, and a dead server is left soon: a match would
	// rather hear of a failure, and move.
	options := []nats.Option{
		nats.Name("tickwork relay"), nats.MaxReconnects(-1), nats.IgnoreAuthErrorAbort(), nats.ReconnectWait(250 * time.Millisecond),
		nats.ReconnectBufSize(-1), nats.PingInterval(time.Second), nats.MaxPingsOutstanding(3), nats.FlusherTimeout(2 * time.Second),
	}
	c.conn, err = nats.Connect(config.URL, append(options, config.Options...)...)
	if err != nil {
		return err
	}
	var major, minor int
	_, _ = fmt.Sscanf(c.conn.ConnectedServerVersion(), "%d.%d", &major, &minor) // zero if the server has just gone
	if major == 2 && minor < 11 {
		return fmt.Errorf("the server is version %s, and 2.11 or later is needed", c.conn.ConnectedServerVersion())
	}
	if c.conn.MaxPayload() < 1<<20 {
		return fmt.Errorf("the server's max_payload is %d, and its default of 1 MB is needed", c.conn.MaxPayload())
	}
	c.js, err = jetstream.New(c.conn)
	if err != nil {
		return err
	}
	// Relays that differed in the count would look for one match in two streams, so
	// all take it from the first.
	for count := cmp.Or(config.Streams, DefaultStreams); len(c.streams) < count; {
		stream, err := c.awaitStream(ctx, len(c.streams), count, config)
		if err != nil {
			return err
		}
		found := stream.CachedInfo().Config
		count, err = strconv.Atoi(found.Metadata[streamsKey])
		if err != nil || count < 1 || count > maxStreams {
			return fmt.Errorf("the stream %s was not made by a relay; choose another name", found.Name)
		}
		c.streams = append(c.streams, stream)
	}
	return nil
}

const streamsKey = "tickwork_streams"

func (c *client) streamName(i int) string { return fmt.Sprint(c.name, "_", i) }

func (c *client) streamConfig(i, count int) jetstream.StreamConfig {
	return jetstream.StreamConfig{
		Name: c.streamName(i), Description: "Matches of Tickwork relays", Subjects: []string{c.logs(i) + "*"},
		AllowDirect: true, Metadata: map[string]string{streamsKey: strconv.Itoa(count)},
		Discard: jetstream.DiscardNew, // a full stream must refuse a write, and not forget another
	}
}

// Errors of JetStream that its client has no names for.
const (
	accountFull   jetstream.ErrorCode = 10002
	serverFull    jetstream.ErrorCode = 10023
	storageFull   jetstream.ErrorCode = 10047
	notClustered  jetstream.ErrorCode = 10074
	storeFailed   jetstream.ErrorCode = 10077
	needsMaxBytes jetstream.ErrorCode = 10113
	tooManyBytes  jetstream.ErrorCode = 10122
)

// Bounds of the size that a stream gets where it needs one and none is given.
const minShare, maxShare = 1 << 18, 1 << 30

// makeStream settles what the config leaves open by what the server refuses. Only
// that tells a cluster from a lone server, which has a cluster's name if it is a leaf.
func (c *client) makeStream(ctx context.Context, i, count int, config Config) (jetstream.Stream, error) {
	wanted := c.streamConfig(i, count)
	wanted.Replicas, wanted.MaxBytes = cmp.Or(config.Replicas, 3), config.StreamBytes
	for {
		stream, err := c.js.CreateStream(ctx, wanted)
		refusal := new(jetstream.APIError)
		if !errors.As(err, &refusal) {
			return stream, err
		}
		switch code := refusal.ErrorCode; {
		case code == notClustered && config.Replicas == 0 && wanted.Replicas > 1:
			wanted.Replicas, wanted.MaxBytes = 1, config.StreamBytes
		case code == needsMaxBytes && wanted.MaxBytes == 0:
			wanted.MaxBytes, err = c.share(ctx, count, wanted.Replicas)
			if err != nil {
				return nil, err
			}
		case (code == storageFull || code == tooManyBytes) && config.StreamBytes == 0 && wanted.MaxBytes > minShare:
			wanted.MaxBytes /= 2
		default:
			return nil, err
		}
	}
}

// share divides the account's storage among the streams.
func (c *client) share(ctx context.Context, streams, replicas int) (bytes int64, err error) {
	account, err := c.js.AccountInfo(ctx)
	if err != nil {
		return 0, err
	}
	total := account.Limits.MaxStore / int64(replicas)
	if tier, tiered := account.Tiers[fmt.Sprint("R", replicas)]; tiered {
		total = tier.Limits.MaxStore
	}
	if total <= 0 {
		return maxShare, nil
	}
	return min(max(total/int64(streams), minShare), maxShare), nil
}

// awaitStream finds or makes a stream. A cluster that is starting fails in many
// ways, so there any error is tried again.
func (c *client) awaitStream(ctx context.Context, i, count int, config Config) (jetstream.Stream, error) {
	for {
		attempt, cancel := context.WithTimeout(ctx, 2*time.Second)
		stream, err := c.js.Stream(attempt, c.streamName(i))
		if errors.Is(err, jetstream.ErrStreamNotFound) {
			stream, err = c.makeStream(attempt, i, count, config)
		}
		cancel()
		if err == nil {
			return stream, nil
		}
		err = fmt.Errorf("JetStream cannot give the stream %s: %w", c.streamName(i), err)
		if c.conn.IsConnected() && c.conn.ConnectedClusterName() == "" && !errors.Is(err, context.DeadlineExceeded) || pause(ctx, 200*time.Millisecond) != nil {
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

// Check returns nil if NATS is in reach, and some stream has a leader.
func (c *client) Check(ctx context.Context) error {
	if !c.conn.IsConnected() {
		return errors.New("there is no connection to NATS")
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	asked := min(len(c.streams), DefaultStreams)
	led := make(chan bool, asked)
	for i := range asked {
		go func() {
			stream, err := c.js.Stream(ctx, c.streamName(i))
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
func (c *client) Send(relay string, message []byte) error {
	return c.conn.Publish(c.inbox(relay), message)
}

func (c *client) inbox(relay string) string {
	if relay == "" {
		return c.name + ".relays"
	}
	return c.name + ".relay." + relay
}

// Listen takes a relay's messages.
func (c *client) Listen(relay string, receive func(message []byte)) (stop func(), err error) {
	handler := func(m *nats.Msg) { receive(m.Data) }
	own, err := c.conn.Subscribe(c.inbox(relay), handler)
	if err != nil {
		return nil, err
	}
	shared, err := c.conn.QueueSubscribe(c.inbox(""), "relays", handler)
	if err != nil {
		return nil, errors.Join(err, own.Unsubscribe())
	}
	return func() { _, _ = own.Unsubscribe(), shared.Unsubscribe() }, nil // they fail only if all is closed
}
