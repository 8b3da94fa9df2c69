package natsstore_test

import (
	"testing"

	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/relay/natsstore"
)

// The tests with a server are in internal/net/cluster, under the build tag nats.
func TestABadConfigIsRefusedBeforeAnyConnection(t *testing.T) {
	const url = "nats://127.0.0.1:1"
	for word, config := range map[string]natsstore.Config{
		"no URL":   {},
		`"a.b"`:    {URL: url, Name: "a.b"},
		"streams":  {URL: url, Streams: -1},
		"replicas": {URL: url, Replicas: 6},
	} {
		_, err := natsstore.Connect(t.Context(), config)
		assert.Mentions(t, err, "natsstore: ", word)
	}
}
