package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// maxNumber bounds every number, so that sums of a few cannot overflow.
const maxNumber = 1 << 60

// maxItems bounds a list. A relay puts fewer entries into a tick.
const maxItems = 4096

// A VersionError is the other version of the protocol that a [Hello] is of.
type VersionError int64

func (v VersionError) Error() string {
	older := "relay"
	if v < Version {
		older = "game"
	}
	return fmt.Sprintf("the relay speaks version %d of the protocol, and the game version %d; update the %s", Version, int64(v), older)
}

var errMalformed = errors.New("a message is malformed")

// A Message is a pointer to one of this package's messages.
type Message interface {
	kind() byte
	// fields names each field once, for both writing and reading.
	fields(c *codec)
}

// Encode returns a message's bytes.
func Encode(m Message) []byte {
	c := codec{data: append(make([]byte, 0, 16), m.kind())}
	m.fields(&c)
	return c.data
}

// Decode reads untrusted bytes. The result shares memory with them, and takes
// at most 40 more bytes for each.
func Decode(data []byte) (Message, error) {
	if len(data) == 0 {
		return nil, errMalformed
	}
	m := blank(data[0])
	if m == nil {
		return nil, fmt.Errorf("a message is of the unknown kind %d", data[0])
	}
	c := codec{reading: true, data: data[1:]}
	m.fields(&c)
	c.require(len(c.data) == 0)
	if c.err != nil {
		return nil, c.err
	}
	return m, nil
}

// A codec appends fields to data, or takes them from its front. After a failure
// it reads zeros.
type codec struct {
	reading bool
	data    []byte
	err     error
}

func (c *codec) fail(err error) {
	if c.reading && c.err == nil {
		c.err, c.data = err, nil
	}
}

func (c *codec) require(ok bool) {
	if !ok {
		c.fail(errMalformed)
	}
}

// number is a varint from 0 to limit.
func number[T ~int | ~int64 | ~uint8](c *codec, v *T, limit T) {
	if !c.reading {
		c.data = binary.AppendUvarint(c.data, uint64(*v))
		return
	}
	n, size := binary.Uvarint(c.data)
	c.require(size > 0 && n <= uint64(limit))
	if c.err == nil {
		*v, c.data = T(n), c.data[size:]
	}
}

func (c *codec) numbers(values ...*int64) {
	for _, v := range values {
		number(c, v, maxNumber)
	}
}

func (c *codec) flag(v *bool) {
	var n uint8
	if *v {
		n = 1
	}
	number(c, &n, 1)
	if c.reading {
		*v = n == 1
	}
}

// text is a length and that many bytes.
func text[T ~string | ~[]byte](c *codec, v *T, limit int) {
	n := len(*v)
	number(c, &n, min(limit, len(c.data)))
	if !c.reading {
		c.data = append(c.data, *v...)
		return
	}
	c.require(n <= len(c.data))
	if c.err == nil && n > 0 {
		*v, c.data = T(c.data[:n:n]), c.data[n:]
	}
}

// list is a count and that many items, each of two bytes or more.
func list[T any](c *codec, items *[]T, fields func(*T, *codec)) {
	n := len(*items)
	number(c, &n, min(len(c.data)/2, maxItems))
	if c.reading && n > 0 {
		*items = make([]T, n)
	}
	for i := range *items {
		fields(&(*items)[i], c)
	}
}
