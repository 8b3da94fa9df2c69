package natsstore

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/tickwork/tickwork/internal/net/cluster"
)

// A match's log is one subject: NAME.log.STREAM.MATCH. The match's name is in
// base64, so that no dot, space or wildcard in it means anything to NATS.
var names = base64.RawURLEncoding

func (c *client) logs(stream int) string { return fmt.Sprint(c.name, ".log.", stream, ".") }

func (c *client) locate(match string) (stream int, subject string) {
	stream = int(crc32.ChecksumIEEE([]byte(match)) % uint32(len(c.streams)))
	return stream, c.logs(stream) + names.EncodeToString([]byte(match))
}

// Append adds a record to a match's log, if that ends with the record after.
func (c *client) Append(ctx context.Context, match string, after uint64, data []byte) (number uint64, err error) {
	_, subject := c.locate(match)
	ack, err := c.js.Publish(ctx, subject, data, jetstream.WithExpectLastSequencePerSubject(after))
	if refusal := new(jetstream.APIError); errors.As(err, &refusal) {
		switch refusal.ErrorCode {
		case jetstream.JSErrCodeStreamWrongLastSequence, jetstream.JSErrCodeStreamWrongLastSequenceConstant:
			return 0, cluster.ErrFenced
		case accountFull, serverFull, storageFull:
			return 0, fmt.Errorf("%w: %w", cluster.ErrFull, err)
		case storeFailed:
			if strings.Contains(refusal.Description, "maximum") { // the stream's limit has no code of its own
				return 0, fmt.Errorf("%w: %w", cluster.ErrFull, err)
			}
		}
	}
	if err != nil {
		return 0, err
	}
	return ack.Sequence, nil
}

// Reads are direct gets, which need no consumer and no leader. Any replica may
// answer, and it may be behind.
func (c *client) directGet(stream int) string { return "$JS.API.DIRECT.GET." + c.streamName(stream) }

// recordOf returns the zero record for the end of a batch, or for no message.
func recordOf(m *nats.Msg) (cluster.Record, error) {
	switch status := m.Header.Get("Status"); status {
	case "":
		number, err := strconv.ParseUint(m.Header.Get(jetstream.SequenceHeader), 10, 64)
		return cluster.Record{Number: number, Data: m.Data}, err
	case "204", "404":
		return cluster.Record{}, nil
	default:
		return cluster.Record{}, fmt.Errorf("NATS answers %s %s", status, m.Header.Get("Description"))
	}
}

// Last returns the last record of a match's log.
func (c *client) Last(ctx context.Context, match string) (cluster.Record, error) {
	stream, subject := c.locate(match)
	m, err := c.conn.RequestWithContext(ctx, c.directGet(stream)+"."+subject, nil)
	if err != nil {
		return cluster.Record{}, err
	}
	return recordOf(m)
}

// Read returns a match's log up to the record last.
func (c *client) Read(ctx context.Context, match string, last uint64) (records []cluster.Record, err error) {
	for next := uint64(1); next <= last; {
		batch, err := c.readBatch(ctx, match, next)
		if err == nil && len(batch) == 0 {
			err = pause(ctx, 10*time.Millisecond) // the replica is behind
		}
		if err != nil {
			return nil, err
		}
		for _, r := range batch {
			next = r.Number + 1
			if r.Number <= last {
				records = append(records, r)
			}
		}
	}
	if len(records) == 0 || records[len(records)-1].Number != last {
		return nil, cluster.ErrFenced // a later owner has trimmed it
	}
	return records, nil
}

func (c *client) readBatch(ctx context.Context, match string, from uint64) (records []cluster.Record, err error) {
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	replies, err := c.conn.SubscribeSync(c.conn.NewInbox())
	if err != nil {
		return nil, err
	}
	defer replies.Unsubscribe() //nolint:errcheck // it fails only if all is closed
	stream, subject := c.locate(match)
	request := fmt.Appendf(nil, `{"seq":%d,"next_by_subj":%q,"batch":1024,"max_bytes":%d}`, from, subject, 2<<20)
	if err := c.conn.PublishRequest(c.directGet(stream), replies.Subject, request); err != nil {
		return nil, err
	}
	for previous := "0"; ; {
		m, err := replies.NextMsgWithContext(ctx)
		if err != nil {
			return nil, err
		}
		r, err := recordOf(m)
		// Each reply names the one before. After a lost one, the caller asks again.
		if err != nil || r.Number == 0 || m.Header.Get(jetstream.LastSequenceHeader) != previous {
			return records, err
		}
		records, previous = append(records, r), strconv.FormatUint(r.Number, 10)
	}
}

// Trim removes the records of a match's log that come before one.
func (c *client) Trim(ctx context.Context, match string, before uint64) error {
	if before <= 1 {
		return nil // to NATS these mean all
	}
	stream, subject := c.locate(match)
	return c.streams[stream].Purge(ctx, jetstream.WithPurgeSubject(subject), jetstream.WithPurgeSequence(before))
}

// Lengths returns how many records each match has.
func (c *client) Lengths(ctx context.Context) (map[string]uint64, error) {
	lengths := map[string]uint64{}
	for i := range c.streams {
		stream, err := c.js.Stream(ctx, c.streamName(i)) // Info changes its handle, so that is not shared
		if err != nil {
			return nil, err
		}
		info, err := stream.Info(ctx, jetstream.WithSubjectFilter(c.logs(i)+"*"))
		if err != nil {
			return nil, err
		}
		for subject, length := range info.State.Subjects {
			if match, err := names.DecodeString(strings.TrimPrefix(subject, c.logs(i))); err == nil {
				lengths[string(match)] = length
			}
		}
	}
	return lengths, nil
}
