// Package cluster lets any number of relays act as one, through a shared [Store].
//
// Each match has a log in the store. The relay that wrote its last record owns the
// match, and every write names the record that it follows. That one condition is
// both the fence and the lease: to take a match, a relay appends a claim after a
// record that it has seen stand for a whole lease, and from then on each write of
// the old owner fails. Time only decides when to try. No clocks are compared.
//
//   - A relay's part: [Start], [Node.Enter], [Node.Close].
//   - A store for tests: [NewMemory]. Package natsstore has the real one.
package cluster

import (
	"context"
	"errors"
	"fmt"

	"github.com/fxamacker/cbor/v2"
)

// A Store is what relays share: a durable log for each match, and a way to reach
// each other. Any goroutine may use it. After any error but [ErrFenced] or [ErrFull], a write
// may or may not take effect, even later.
type Store interface {
	// Append adds a record of up to a million bytes to a match's log, if the last
	// one there has the number after, or the log is empty and after is zero.
	// Otherwise it returns [ErrFenced]. A log's numbers rise, with gaps.
	Append(ctx context.Context, match string, after uint64, data []byte) (number uint64, err error)
	// Last returns the last record, or the zero one. It may be out of date.
	Last(ctx context.Context, match string) (Record, error)
	// Read returns the records in order, up to and with one that Append has numbered.
	Read(ctx context.Context, match string, last uint64) ([]Record, error)
	// Trim removes the records with lower numbers. An empty log takes no room.
	Trim(ctx context.Context, match string, before uint64) error
	// Lengths returns how many records each log has, leaving out the empty ones.
	Lengths(ctx context.Context) (map[string]uint64, error)

	// Send passes a message to a relay or, for [AnyRelay], to one at random. It does
	// not wait, and the message may be lost.
	Send(relay string, message []byte) error
	// Listen has receive called with a relay's messages, until stop is. Those of one
	// sender to that relay come in order. The name has only letters and digits.
	Listen(relay string, receive func(message []byte)) (stop func(), err error)

	// Check returns why the store is out of reach, or nil.
	Check(ctx context.Context) error
}

// A Handle holds a [Store] where users cannot call it, so that the interface is no
// part of the exported API and may change.
type Handle struct{ store Store }

// Sealed is a [Handle], or a type that embeds one.
type Sealed interface{ unseal() Store }

// Seal returns a handle on the store.
func Seal(store Store) Handle { return Handle{store} }

// Unseal is the inverse of [Seal].
func Unseal(s Sealed) Store { return s.unseal() }

func (h Handle) unseal() Store { return h.store }

// A Record is an item of a log.
type Record struct {
	Number uint64
	Data   []byte
}

// AnyRelay is the address of whichever relay the store picks.
const AnyRelay = ""

// ErrFenced means that a log has changed since the writer saw it.
var ErrFenced = errors.New("another relay has written to the match")

// ErrFull means that the store has no room for a record, and has not taken it.
var ErrFull = errors.New("the store is full")

// Format is the first byte of each record, and of each message between relays. A
// match of an earlier format has ended, and one of a later format is left alone.
const Format = 2

// An entry is what a record holds.
type entry struct {
	_     struct{} `cbor:",toarray"`
	Kind  entryKind
	Owner string
	After uint64 // the record before it, by which a reader sees a gap
	Page  []byte
}

type entryKind uint8

const (
	ends     entryKind = iota // the match is no more; an empty log reads as this too
	claims                    // Owner takes it
	holds                     // and keeps it, with a page
	releases                  // anyone may take it at once, after this page

	entryKinds // how many there are
)

var errFormat = errors.New("it was stored by a later version of the relay")

func encode(v any) []byte {
	data, _ := cbor.Marshal(v) // entries and frames cannot fail
	return append([]byte{Format}, data...)
}

func decode(data []byte, v any) error {
	if len(data) == 0 || data[0] != Format {
		return errFormat
	}
	if err := cbor.Unmarshal(data[1:], v); err != nil {
		return fmt.Errorf("%w: %w", errFormat, err)
	}
	return nil
}

func entryOf(r Record) (e entry, err error) {
	if len(r.Data) > 0 && r.Data[0] < Format {
		return entry{Kind: ends}, nil
	}
	err = decode(r.Data, &e)
	return e, err
}

// head returns the last entry of a match's log, and its number.
func head(ctx context.Context, store Store, match string) (e entry, number uint64, err error) {
	last, err := store.Last(ctx, match)
	if err == nil && last.Number != 0 {
		e, err = entryOf(last)
	}
	return e, last.Number, err
}

// pagesOf returns the pages in the unbroken run of records that ends the log.
func pagesOf(records []Record) (pages [][]byte, err error) {
	var previous uint64
	for _, r := range records {
		e, err := entryOf(r)
		if err != nil {
			return nil, err
		}
		if e.Kind == ends || e.After != previous {
			pages = nil
		}
		if e.Page != nil {
			pages = append(pages, e.Page)
		}
		previous = r.Number
	}
	return pages, nil
}

// remove ends a match whose last record is the given one. The fenced write comes
// first, so that no one removes what a new owner needs. A full store takes no write,
// and so no claim either.
func remove(ctx context.Context, store Store, match string, last uint64) error {
	number, err := store.Append(ctx, match, last, encode(entry{Kind: ends, After: last}))
	if errors.Is(err, ErrFull) {
		var newest Record
		newest, err = store.Last(ctx, match)
		if number = last; err == nil && newest.Number > last {
			err = ErrFenced
		}
	}
	if err != nil {
		return err
	}
	return store.Trim(ctx, match, number+1)
}
