package live

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/tickwork/tickwork/internal/dev"
)

// A desktop runs each game as a process, which calls back on loopback.
type desktop struct {
	Config
	dir      string
	listener net.Listener
	expected sync.Map // each game that is yet to call, by its token
}

func newDesktop(config Config, p *project) (*desktop, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	d := &desktop{Config: config, listener: listener}
	if here, err := os.Getwd(); err != nil || !within(here, p.root) {
		d.dir = p.dir
	}
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go d.greet(conn)
		}
	}()
	return d, nil
}

func (d *desktop) greet(conn net.Conn) {
	defer conn.Close() //nolint:errcheck // the game has ended
	var hello dev.Message
	const longest = 1 << 10 // and the game says no more until it is answered
	_ = conn.SetReadDeadline(time.Now().Add(startingTime))
	if json.NewDecoder(io.LimitReader(conn, longest)).Decode(&hello) != nil {
		return
	}
	if g, ok := d.expected.LoadAndDelete(hello.Text); ok {
		_ = conn.SetReadDeadline(time.Time{})
		g.(*game).talk(json.NewDecoder(conn), conn)
	}
}

func (d *desktop) launch(_ context.Context, program string, _ *game) (*game, error) {
	g, token, said := newGame(), rand.Text(), new(tail)
	cmd := exec.Command(program, d.Args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = d.dir, d.Stdout, io.MultiWriter(said, d.Stderr), time.Second
	cmd.Env = append(cmd.Environ(), fmt.Sprintf("%s=%s %s", dev.Variable, d.listener.Addr(), token))
	g.kill = func() { _ = killGroup(cmd) } // it may have just ended
	d.expected.Store(token, g)
	if err := inGroup(cmd).Start(); err != nil {
		return nil, err
	}
	g.pid = cmd.Process.Pid
	go func() {
		err := cmd.Wait()
		g.kill() // what it has started
		d.expected.Delete(token)
		if err == nil || errors.Is(err, exec.ErrWaitDelay) {
			g.end(nil)
		} else {
			g.end(said.cause(err))
		}
	}()
	return g, nil
}

func (d *desktop) visits() <-chan struct{} { return nil }

func (d *desktop) close() { _ = d.listener.Close() } // nothing is lost with it

// A tail keeps the end of what a game writes to standard error.
type tail struct{ text []byte }

func (t *tail) Write(p []byte) (int, error) {
	const longest = 256 << 10
	t.text = append(t.text, p...)
	t.text = t.text[max(len(t.text)-longest, 0):]
	return len(p), nil
}

// cause returns the panic that a game died of, or else its last message.
func (t *tail) cause(exit error) error {
	text := "\n" + strings.TrimSpace(string(t.text))
	if at := max(strings.LastIndex(text, "\npanic: "), strings.LastIndex(text, "\nfatal error: ")); at >= 0 {
		return errors.New(text[at+1:])
	}
	if stamps := logStamp.FindAllStringIndex(text, -1); stamps != nil {
		return errors.New(text[stamps[len(stamps)-1][1]:])
	}
	if lines := strings.Split(text, "\n"); text != "\n" {
		return fmt.Errorf("%s (%w)", lines[len(lines)-1], exit)
	}
	return fmt.Errorf("the game has ended: %w", exit)
}
