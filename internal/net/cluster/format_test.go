package cluster

import (
	"testing"

	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/internal/net/wire"
	"github.com/tickwork/tickwork/internal/net/wire/wiretest"
)

// wantSamples checks that a file has one sample of each kind, in order.
func wantSamples[T any](t *testing.T, path string, kinds int, meanings []T) {
	t.Helper()
	samples := wiretest.Bytes(t, path)
	if len(samples) != kinds || len(meanings) != kinds {
		t.Fatalf("%s has %d samples of %d kinds; a new kind takes a new Format", path, len(samples), kinds)
	}
	for i, data := range samples {
		var decoded T
		assert.NoError(t, decode(data, &decoded))
		assert.Equal(t, decoded, meanings[i])
		assert.Equal(t, encode(meanings[i]), data)
	}
}

func TestEachKindOfRecordIsAsFormat2HasIt(t *testing.T) {
	wantSamples(t, "testdata/format2/records.hex", int(entryKinds), []entry{
		{Kind: ends, After: 300},
		{Kind: claims, Owner: "OWNER"},
		{Kind: holds, Owner: "OWNER", After: 1, Page: []byte("page")},
		{Kind: releases, Owner: "OWNER", After: 1 << 40, Page: []byte("last")},
	})
}

func TestEachKindOfFrameIsAsFormat2HasIt(t *testing.T) {
	first := &opening{Match: "duel-42", Stranger: wire.Closing(wire.Denied, "expired"), New: true, Last: 300}
	wantSamples(t, "testdata/format2/frames.hex", int(frameKinds), []frame{
		{Kind: opens, From: "FROM", Tunnel: "FROM1", Serial: 1, Data: []byte("hello"), Opening: first},
		{Kind: declines, From: "TO", Tunnel: "FROM1", Serial: 1},
		{Kind: beats, From: "FROM", Tunnel: "FROM1", Serial: 2, Taken: 70000},
		{Kind: carries, From: "TO", Tunnel: "FROM1", Serial: 3, Data: []byte("tick")},
		{Kind: expels, From: "FROM", Tunnel: "FROM1", Serial: 4, Taken: 5, Data: []byte("why")},
		{Kind: closes, From: "TO", Tunnel: "FROM1", Serial: 5},
	})
}
