package natsstore

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/internal/net/cluster"
	"github.com/tickwork/tickwork/internal/net/wire/wiretest"
)

// The records themselves are in internal/net/cluster/testdata.
func TestMatchesAndRelaysAreWhereFormat1HasThem(t *testing.T) {
	c := &client{name: DefaultName, streams: make([]jetstream.Stream, DefaultStreams)}
	for _, words := range wiretest.Lines(t, "testdata/format1/subjects.txt") {
		stream, subject := c.locate(words[0])
		assert.Equal(t, []string{c.streamName(stream), subject}, words[1:])
	}
	assert.Equal(t, []string{c.inbox("ABC"), c.inbox(cluster.AnyRelay)}, []string{"tickwork.relay.ABC", "tickwork.relays"})
}

func TestAStreamIsMadeAsFormat1HasIt(t *testing.T) {
	text, err := os.ReadFile("testdata/format1/stream.json")
	assert.NoError(t, err)
	var want jetstream.StreamConfig
	assert.NoError(t, json.Unmarshal(text, &want))
	want.Replicas = 0 // which depends on the server
	assert.Equal(t, (&client{name: DefaultName}).streamConfig(5, DefaultStreams), want)
}
