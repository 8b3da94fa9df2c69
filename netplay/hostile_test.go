package netplay_test

import (
	"bytes"
	"crypto/sha256"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/internal/net/wire"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/netplay/nettest"
)

// A tamperer is the transport of a changed client. It counts the traffic too.
type tamperer struct {
	netplay.Conn
	line            *nettest.Line
	edit            func(m wire.Message) (send bool)
	inject          [][]byte // as if from the relay
	bytes, messages int
}

func (c *tamperer) Dial(url string) netplay.Conn {
	c.Conn = c.line.Dial(url)
	return c
}

func (c *tamperer) Send(data []byte) {
	c.bytes, c.messages = c.bytes+len(data), c.messages+1
	if m, _ := wire.Decode(data); c.edit == nil || c.edit(m) {
		c.Conn.Send(wire.Encode(m))
	}
}

func (c *tamperer) Receive() (data []byte, err error) {
	if len(c.inject) > 0 {
		data, c.inject = c.inject[0], c.inject[1:]
	} else {
		data, err = c.Conn.Receive()
	}
	if data != nil {
		c.bytes, c.messages = c.bytes+len(data), c.messages+1
	}
	return data, err
}

// A helloSpy notes the device in each hello.
type helloSpy struct {
	*nettest.Line
	netplay.Conn
	devices map[string]bool
}

func (s *helloSpy) Dial(string) netplay.Conn { return s }

func (s *helloSpy) Send(data []byte) {
	hello, _ := wire.Decode(data)
	s.devices[hello.(*wire.Hello).Device] = true
}

// withCheat starts a match whose longest-seated and nearest player is a cheat.
func withCheat(t testing.TB) (r *rig, cheat *peer, wireOf *tamperer, honest []*peer) {
	r = newRig(t)
	wireOf = &tamperer{line: r.Line(quality(0))}
	cheat = r.add(0, netplay.Config{Transport: wireOf})
	honest = []*peer{r.add(60*ms, netplay.Config{}), r.add(140*ms, netplay.Config{})}
	r.run(2 * time.Second)
	return r, cheat, wireOf, honest
}

func (r *rig) wantUnharmed(honest ...*peer) {
	r.Helper()
	for _, p := range honest {
		p.say(1000)
	}
	r.agree(honest...)
	for _, p := range honest {
		assert.Equal(r, [...]int{p.Stats().Desyncs, p.Stats().Reconnections, p.tally().Last[p.Player()], p.tally().Last[1]}, [...]int{0, 0, 1000, 0})
	}
}

func TestAPeerThatBreaksTheProtocolIsDroppedWithTheReason(t *testing.T) {
	encode := wire.Encode
	for name, c := range map[string]struct {
		code     string
		messages [][]byte
	}{
		"garbage":          {"malformed", [][]byte{[]byte("GET / HTTP/1.1")}},
		"nothing":          {"malformed", [][]byte{{}}},
		"a relay's word":   {"malformed", [][]byte{encode(&wire.Tick{Number: 1 << 40})}},
		"a skipped number": {"malformed", [][]byte{encode(&wire.Command{Sequence: 2})}},
		"an unasked state": {"malformed", [][]byte{encode(&wire.Chunk{Size: 1, Data: []byte{1}})}},
		"a referee's word": {"denied", [][]byte{encode(&wire.End{Result: "I won"})}},
		"a flood":          {"flooding", slices.Repeat([][]byte{encode(&wire.Ping{})}, 8000)},
	} {
		t.Run(name, func(t *testing.T) {
			r, cheat, conn, honest := withCheat(t)
			for _, message := range c.messages {
				conn.Conn.Send(message)
			}
			r.wantRefused(cheat, c.code)
			r.wantUnharmed(honest...)
			assert.Equal(t, honest[0].tally().Present, map[events.Player]bool{2: true, 3: true})
		})
	}
}

// Each is the place of say in the list, no target, no group, and a payload.
var forgedCommands = [][]byte{
	{9, 0, 0, 0, 0xa0}, // a type beyond the list
	[]byte("\x00\x00\x00\x00\xa2\x64Text\x64rude\x66Number\x01"),                 // fails Validate
	[]byte("\x00\x00\x00\x00\xa1\x66Number\x1b\x00\x00\x01\x00\x00\x00\x00\x01"), // too large for an int on 386
	[]byte("\x00\x00\x00\x00\xa2\x66Number\x01\x68Priority\x00"),
	[]byte("\x00\x00\x00\x00\xa1\x66Number\x01\x00"),
	[]byte("\x01\x00\x01\x00\xa1\x67Victims\x9b\x00\x00\x00\x01\x00\x00\x00\x00"), // four billion victims
	{0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0x01, 0, 0, 0, 0xa0},
	[]byte("\x00\x00\x00\x01\x02\x01\xa1\x66Number\x01"), // a group, where the type has none
	{0, 0, 0, 0xff, 0xff, 0xff, 0xff, 0x0f, 1, 1},        // four billion units, and the first below zero
	{},
}

func TestForgedCommandsAreLeftOutByAllAlike(t *testing.T) {
	r, _, conn, honest := withCheat(t)
	for i, data := range forgedCommands {
		conn.Conn.Send(wire.Encode(&wire.Command{Sequence: int64(i + 1), Tick: 1 << 50, Data: data}))
	}
	r.run(2 * time.Second)
	r.wantUnharmed(honest...)

	// The same bytes, put right, do take effect.
	conn.Conn.Send(wire.Encode(&wire.Command{Sequence: int64(len(forgedCommands) + 1), Data: []byte("\x00\x00\x00\x00\xa1\x66Number\x01")}))
	r.run(time.Second)
	assert.Equal(t, honest[0].tally().Last[1], 1)
}

func TestAPeerThatStopsReadingIsDropped(t *testing.T) {
	r, cheat, conn, honest := withCheat(t)
	cheat.asleep = true
	for range 30 {
		for range 10 {
			honest[0].Submit(say.For(events.Broadcast, remark{Text: string(make([]byte, 2000))}))
		}
		conn.Conn.Send(wire.Encode(&wire.Ping{}))
		r.run(time.Second)
	}
	var last []byte
	queued := 0
	for data, _ := conn.Receive(); data != nil; data, _ = conn.Receive() {
		last, queued = data, queued+len(data)
	}
	assert.Equal(t, last, wire.Encode(wire.Closing(wire.Slow, "the peer reads too slowly")))
	assert.Equal(t, queued < 300<<10, true)
	r.wantUnharmed(honest...)
}

func TestAFalseStateNeverReachesALateJoiner(t *testing.T) {
	for name, lie := range map[string]func(cheat *peer) func(m wire.Message) bool{
		"a whole one, offered first": func(cheat *peer) func(wire.Message) bool {
			score.Get(cheat.Confirmed().World()).Last[1] = 99
			return func(m wire.Message) bool {
				_, isCheck := m.(*wire.Check)
				return !isCheck
			}
		},
		"one that is not what it offered": func(*peer) func(wire.Message) bool {
			return func(m wire.Message) bool {
				if chunk, ok := m.(*wire.Chunk); ok {
					chunk.Data = bytes.Repeat([]byte{1}, len(chunk.Data))
				}
				return true
			}
		},
		"one that never comes": func(*peer) func(wire.Message) bool {
			return func(m wire.Message) bool {
				_, isChunk := m.(*wire.Chunk)
				return !isChunk
			}
		},
		"a huge one": func(*peer) func(wire.Message) bool {
			return func(m wire.Message) bool {
				if offer, ok := m.(*wire.Offer); ok {
					offer.Size = wire.MaxState
				}
				return true
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			r, cheat, conn, honest := withCheat(t)
			r.run(10 * time.Second)
			conn.edit = lie(cheat)
			r.wantUnharmed(append(honest, r.join(20*ms, netplay.Config{}))...)
		})
	}
}

// allocated returns the bytes that work allocates.
func allocated(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// The fuzzers put three messages into a running match, from one side or the other.
func fuzzMatch(f *testing.F, seeds []wire.Message, send func(r *rig, conn *tamperer, messages ...[]byte)) {
	for i, m := range seeds {
		f.Add(wire.Encode(m), wire.Encode(seeds[(i+1)%len(seeds)]), wire.Encode(seeds[(i+2)%len(seeds)]))
	}
	f.Fuzz(func(t *testing.T, a, b, c []byte) {
		r := newRig(t)
		conn := &tamperer{line: r.Line(quality(0))}
		honest := r.add(0, netplay.Config{Role: netplay.Referee})
		r.add(0, netplay.Config{Transport: conn})
		r.run(1100 * ms)
		if bytes := allocated(func() { send(r, conn, a, b, c) }); bytes > 1<<20+200*uint64(len(a)+len(b)+len(c)) {
			t.Fatalf("the messages took %d bytes", bytes)
		}
		assert.Equal(t, honest.Status(), netplay.Playing)
		assert.Equal(t, honest.Stats().Desyncs, 0)
	})
}

func FuzzMessagesFromAPeer(f *testing.F) {
	seeds := []wire.Message{
		&wire.Check{Tick: 60, Sum: "12345678"}, &wire.Offer{Tick: 67, Size: wire.MaxState, Digest: string(make([]byte, sha256.Size))},
		&wire.Chunk{Tick: 67, Size: 1, Data: []byte{1}}, &wire.Receipt{Tick: 67, Bytes: 1}, &wire.Wish{Rematch: true}, &wire.Crash{Tick: 60},
		&wire.Offer{Tick: 67}, &wire.Loaded{}, &wire.Ping{Sent: 1}, &wire.End{}, &wire.Bye{},
	}
	for _, data := range forgedCommands {
		seeds = append(seeds, &wire.Command{Sequence: 1, Data: data})
	}
	fuzzMatch(f, seeds, func(r *rig, conn *tamperer, messages ...[]byte) {
		for _, message := range messages {
			conn.Conn.Send(message)
		}
		r.run(200 * ms)
	})
}

func FuzzMessagesFromARelay(f *testing.F) {
	var save bytes.Buffer
	assert.NoError(f, newWar().Save(&save))
	entries := []wire.Entry{{Kind: wire.Joins, Player: 9}, {Kind: wire.Leaves, Player: 1}, {Player: 1, Sequence: 1, Data: forgedCommands[1]}}
	seeds := []wire.Message{
		&wire.Chunk{Size: save.Len(), Data: save.Bytes()}, &wire.State{Latest: 5, Desync: 60}, &wire.Tick{Number: 80, Entries: entries},
		&wire.Tick{Number: 1 << 59}, &wire.Start{Tick: 1 << 59}, &wire.Pong{Now: 1 << 59}, &wire.Ask{Tick: 70}, &wire.Fetch{},
		&wire.Chunk{Size: wire.MaxState, Data: make([]byte, wire.MinChunk)}, &wire.Receipt{Bytes: 1}, &wire.Welcome{Match: 1},
		&wire.Room{Setup: wire.Setup{Rate: 1, Players: 64, Seats: 64}, Members: []wire.Member{{Player: 64}}}, &wire.Close{Code: wire.Restarted},
		&wire.Close{Code: wire.Matched, Text: "BBBBBBBB"}, &wire.Close{Code: wire.Over}, &wire.Close{Code: 200},
	}
	fuzzMatch(f, seeds, func(r *rig, conn *tamperer, messages ...[]byte) {
		conn.inject = slices.DeleteFunc(messages, func(m []byte) bool { return m == nil })
		r.run(200 * ms)
		p := r.peers[1]
		p.Describe(func(string, string) {})
		if progress := p.Progress(); !(progress >= 0 && progress <= 1) || strings.Contains(p.Notice(), "%") && p.Result() == "" {
			r.Fatal(progress, p.Notice(), p.Room())
		}
	})
}

// Two strangers say hello to a match, and then something more.
func FuzzHellos(f *testing.F) {
	setup := wire.Setup{Rate: 60, Players: 1, ReadyCheck: true}
	for intent := range wire.Queue + 1 {
		for role := range wire.Referee + 1 {
			first, second := wire.Hello{Key: "a", Device: "d", Role: role, Setup: setup}, wire.Hello{Key: "b", Device: "d", Intent: intent, Setup: setup}
			f.Add(wire.Encode(&first), wire.Encode(&second), wire.Encode(&wire.Wish{Ready: true, Rematch: true}))
		}
	}
	f.Fuzz(func(t *testing.T, first, second, more []byte) {
		r := newRig(t)
		honest := r.add(0, netplay.Config{Role: netplay.Referee, Spectators: 1})
		r.run(200 * ms)
		for _, url := range []string{nettest.URL, nettest.Relay + "/other"} {
			for _, hello := range [][]byte{first, second} {
				conn := r.Line(quality(0)).Dial(url)
				for _, message := range [][]byte{hello, wire.Encode(&wire.Loaded{}), more} {
					conn.Send(message)
				}
			}
		}
		r.run(2 * time.Second)
		assert.Equal(t, honest.Status(), netplay.Waiting)
	})
}
