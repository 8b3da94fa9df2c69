//go:build unix

package relay_test

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/internal/net/wire"
	"github.com/tickwork/tickwork/relay"
)

// serverVariable makes the test binary a server, so that its CPU time is its own.
const serverVariable = "TICKWORK_BENCH_SERVER"

func TestMain(m *testing.M) {
	switch os.Getenv(serverVariable) {
	case "tickwork":
		serveUntilTold(relay.New(relay.Config{}))
	case "broadcast":
		serveUntilTold(&broadcaster{rooms: map[string][]*websocket.Conn{}})
	default:
		m.Run()
	}
}

// serveUntilTold prints its URL, and then its CPU time for each line of its input.
func serveUntilTold(handler http.Handler) {
	fmt.Println(httptest.NewServer(handler).URL)
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var usage syscall.Rusage
		if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
			panic(err)
		}
		fmt.Println(usage.Utime.Nano() + usage.Stime.Nano())
	}
}

// A broadcaster is the least that a WebSocket server can do: the goroutine that
// reads a message writes it to all in the room, with no queue, clock or limit.
type broadcaster struct {
	mu    sync.RWMutex
	rooms map[string][]*websocket.Conn
}

func (b *broadcaster) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	b.mu.Lock()
	b.rooms[r.URL.Path] = append(slices.Clip(b.rooms[r.URL.Path]), conn)
	b.mu.Unlock()
	for err == nil {
		var message []byte
		_, message, err = conn.Read(context.Background())
		b.mu.RLock()
		room := b.rooms[r.URL.Path]
		b.mu.RUnlock()
		for i := 0; i < len(room) && err == nil; i++ {
			_ = room[i].Write(context.Background(), websocket.MessageBinary, message)
		}
	}
}

// BenchmarkRelay has four players in each match send five commands a second, for
// three seconds. An item is a message that the server reads or writes, and the
// time is the server's CPU time.
func BenchmarkRelay(b *testing.B) {
	const matches = 200
	for _, impl := range []string{"tickwork", "broadcast"} {
		b.Run(fmt.Sprintf("matches=%d/impl=%s", matches, impl), func(b *testing.B) {
			url, cpu := startServer(b, impl)
			var messages atomic.Int64
			players := seat(b, url, matches, impl == "tickwork", &messages)
			var sequence int64
			began, before := cpu(), messages.Load()
			for b.Loop() {
				for range 15 {
					sequence++
					commandEach(players, sequence, time.Second/5)
					messages.Add(int64(len(players)))
				}
			}
			spent, moved := cpu()-began, messages.Load()-before
			if commands := sequence * int64(len(players)); moved < 3*commands {
				b.Fatalf("%d commands made only %d messages", commands, moved)
			}
			b.ReportMetric(float64(spent)/float64(moved), "ns/item")
			b.ReportMetric(float64(spent)/float64(matches)/b.Elapsed().Seconds()/1e6, "cpu-ms/match-second")
		})
	}
}

func startServer(b *testing.B, impl string) (url string, cpu func() int64) {
	server := exec.Command(os.Args[0])
	server.Env = append(os.Environ(), serverVariable+"="+impl)
	in, err := server.StdinPipe()
	assert.NoError(b, err)
	pipe, err := server.StdoutPipe()
	assert.NoError(b, err)
	assert.NoError(b, server.Start())
	b.Cleanup(func() {
		assert.NoError(b, in.Close())
		assert.NoError(b, server.Wait())
	})
	out := bufio.NewReader(pipe)
	_, err = fmt.Fscanln(out, &url)
	assert.NoError(b, err)
	return url, func() (nanoseconds int64) {
		_, err := io.WriteString(in, "\n")
		assert.NoError(b, err)
		_, err = fmt.Fscanln(out, &nanoseconds)
		assert.NoError(b, err)
		return nanoseconds
	}
}

// seat connects the players, who then count all that they are sent. Those of one
// match are far apart in the result, so that its commands are spread out.
func seat(b *testing.B, url string, matches int, joins bool, messages *atomic.Int64) []*client {
	players := make([]*client, 4*matches)
	for i := range players {
		c := dial(b, fmt.Sprint(url, "/", i/4), nil)
		c.ctx = context.Background() // which costs the clients less; the server's exit ends them
		players[i%4*matches+i/4] = c
		if joins && i%4 == 0 {
			next[*wire.Start](c.send(hello("first", wire.Player)).found())
		} else if joins {
			next[*wire.State](c.send(hello(fmt.Sprint(i), wire.Player)))
			c.send(&wire.Loaded{})
		}
		go func() {
			for _, _, err := c.conn.Read(c.ctx); err == nil; _, _, err = c.conn.Read(c.ctx) {
				messages.Add(1)
			}
		}()
		for _, seated := range players {
			if joins && seated != nil && i%80 == 79 {
				seated.send(&wire.Ping{}) // lest it be dropped as silent on a slow machine
			}
		}
	}
	return players
}

// commandEach has each player send one command, evenly over a period.
func commandEach(players []*client, sequence int64, period time.Duration) {
	command, began := wire.Encode(&wire.Command{Sequence: sequence, Data: make([]byte, 32)}), time.Now()
	for i, c := range players {
		time.Sleep(time.Until(began.Add(period * time.Duration(i+1) / time.Duration(len(players)))))
		c.write(command)
	}
}
