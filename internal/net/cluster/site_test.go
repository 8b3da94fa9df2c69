//go:build nats && linux

package cluster_test

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/internal/check/bots"
	"github.com/tickwork/tickwork/internal/net/cluster"
	"github.com/tickwork/tickwork/internal/net/wire"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/relay/natsstore"
)

// A site is real processes on loopback: NATS servers, and relays from cmd/relay.
type site struct {
	testing.TB
	dir             string
	servers, relays []*process
	witness
}

type process struct {
	site    *site
	address string
	command []string
	env     []string
	cmd     *exec.Cmd
	wires   []*proxy // of a relay, one to each server
}

func newSite(t testing.TB, servers int, flags ...string) *site {
	if _, err := exec.LookPath("nats-server"); err != nil {
		t.Fatalf("%v; run go install github.com/nats-io/nats-server/v2@v2.15.3", err)
	}
	s := &site{TB: t, dir: t.TempDir(), witness: witness{t: t}}
	var routes []string
	for range servers {
		routes = append(routes, "nats://"+freeAddress())
	}
	for i, route := range routes {
		p := &process{site: s, address: freeAddress()}
		name := fmt.Sprint("nats", i)
		p.command = append([]string{"nats-server", "-a", "127.0.0.1", "-p", strings.Split(p.address, ":")[1], "-n", name, "-js", "-sd", filepath.Join(s.dir, name)}, flags...)
		if servers > 1 {
			p.command = append(p.command, "--cluster_name", "test", "--cluster", route, "--routes", strings.Join(routes, ","), "--no_advertise")
		}
		s.servers = append(s.servers, p)
		p.start()
		t.Cleanup(p.end)
	}
	for _, p := range s.servers {
		s.await(func() error {
			conn, err := net.Dial("tcp", p.address)
			if err == nil {
				err = conn.Close()
			}
			return err
		})
	}
	return s
}

var addresses sync.Map

// freeAddress keeps below the ports of outgoing connections, which could take that
// of a process while it is down.
func freeAddress() string {
	for {
		address := fmt.Sprint("127.0.0.1:", 20000+rand.IntN(12000))
		if _, taken := addresses.LoadOrStore(address, true); taken {
			continue
		}
		if l, err := net.Listen("tcp", address); err == nil && l.Close() == nil {
			return address
		}
	}
}

func (s *site) deadline() context.Context {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	s.Cleanup(cancel)
	return ctx
}

func (s *site) await(ask func() error) {
	s.Helper()
	await(s.deadline(), s, ask)
}

func (s *site) url() string {
	var urls []string
	for _, p := range s.servers {
		urls = append(urls, "nats://"+p.address)
	}
	return strings.Join(urls, ",")
}

func (s *site) connect(config natsstore.Config) cluster.Store {
	config.URL = s.url()
	store, err := natsstore.Connect(s.deadline(), config)
	assert.NoError(s, err)
	s.Cleanup(store.Close)
	return cluster.Unseal(store)
}

// relayProgram builds cmd/relay, which is quick after the first time.
func (s *site) relayProgram() string {
	program := filepath.Join(s.dir, "relay")
	if _, err := os.Stat(program); err != nil {
		if output, err := exec.Command("go", "build", "-o", program, "../../../cmd/relay").CombinedOutput(); err != nil {
			s.Fatalf("%v: %s", err, output)
		}
	}
	return program
}

// addRelay starts a relay. One that can be cut off reaches NATS through proxies.
func (s *site) addRelay(canBeCut bool, env ...string) *process {
	p := &process{site: s, address: freeAddress(), env: env}
	p.command = []string{s.relayProgram(), "-listen", p.address, "-keep-empty", "12s", "-log", "warn"}
	var urls []string
	for _, server := range s.servers {
		address := server.address
		if canBeCut {
			p.wires = append(p.wires, newProxy(s, address))
			address = p.wires[len(p.wires)-1].Addr().String()
		}
		urls = append(urls, "nats://"+address)
	}
	if urls != nil {
		p.command = append(p.command, "-nats", strings.Join(urls, ","))
	}
	s.relays = append(s.relays, p)
	p.start()
	s.Cleanup(p.end)
	s.await(p.healthy)
	return p
}

func (p *process) log() string { return filepath.Join(p.site.dir, p.address+".log") }

func (p *process) start() {
	log, err := os.OpenFile(p.log(), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	assert.NoError(p.site, err)
	p.cmd = exec.Command(p.command[0], p.command[1:]...)
	p.cmd.Env, p.cmd.Stderr, p.cmd.SysProcAttr = append([]string{"PATH="}, p.env...), log, &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	assert.NoError(p.site, p.cmd.Start())
	assert.NoError(p.site, log.Close())
}

func (p *process) signal(s syscall.Signal) { assert.NoError(p.site, p.cmd.Process.Signal(s)) }

// stop returns a function that reports whether the process has exited.
func (p *process) stop(s syscall.Signal) (exited func() bool) {
	p.signal(s)
	cmd, done := p.cmd, make(chan struct{})
	p.cmd = nil
	go func() {
		_ = cmd.Wait() // a signal is an error
		close(done)
	}()
	return func() bool {
		select {
		case <-done:
			return true
		default:
			return false
		}
	}
}

func (p *process) end() {
	if p.cmd != nil {
		_, _ = p.cmd.Process.Kill(), p.cmd.Wait() // likewise
	}
	if p.site.Failed() {
		log, _ := os.ReadFile(p.log())
		p.site.Logf("%v:\n%s", p.command, log[max(len(log)-3000, 0):])
	}
}

func (p *process) get(path string) (string, error) {
	response, err := (&http.Client{Timeout: 5 * time.Second}).Get("http://" + p.address + path)
	if err != nil {
		return "", err
	}
	defer response.Body.Close() //nolint:errcheck // it was only read
	body, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s: %s", response.Status, body)
	}
	return string(body), err
}

func (p *process) healthy() error {
	_, err := p.get("/healthz")
	return err
}

func (p *process) metric(name string) float64 {
	page, err := p.get("/metrics")
	assert.NoError(p.site, err)
	_, rest, _ := strings.Cut(page, "\ntickwork_relay_"+name+" ")
	text, _, _ := strings.Cut(rest, "\n")
	value, err := strconv.ParseFloat(text, 64)
	assert.NoError(p.site, err)
	return value
}

// A proxy passes TCP on. While it is cut it passes nothing, and tells neither end.
type proxy struct {
	net.Listener
	cut sync.RWMutex
}

func newProxy(t testing.TB, to string) *proxy {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	assert.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, listener.Close()) })
	p := &proxy{Listener: listener}
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			if far, err := net.Dial("tcp", to); err == nil {
				go p.pass(near, far)
				go p.pass(far, near)
			} else {
				_ = near.Close() // which tells the relay
			}
		}
	}()
	return p
}

func (p *proxy) pass(from, to net.Conn) {
	buffer := make([]byte, 32<<10)
	for {
		n, err := from.Read(buffer)
		p.cut.RLock()
		if err == nil {
			_, err = to.Write(buffer[:n])
		}
		p.cut.RUnlock()
		if err != nil {
			_, _ = from.Close(), to.Close()
			return
		}
	}
}

// Dial implements netplay.Transport over WebSocket, in sight of the witness.
func (s *site) Dial(address string) netplay.Conn {
	p := &pipe{up: make(chan []byte, 1<<10)}
	go func() {
		defer p.Close()
		ctx, cancel := context.WithTimeout(context.Background(), 5*patience)
		defer cancel()
		conn, _, err := websocket.Dial(ctx, address, nil)
		if err != nil {
			return
		}
		conn.SetReadLimit(wire.MaxFromRelay)
		go func() {
			for message := range p.up {
				_ = conn.Write(ctx, websocket.MessageBinary, message) // the reader fails too
			}
			_ = conn.Close(websocket.StatusNormalClosure, "")
		}()
		for _, message, err := conn.Read(ctx); err == nil; _, message, err = conn.Read(ctx) {
			relayEnd{p}.Send(message)
		}
	}()
	return &watched{Conn: p, witness: &s.witness, match: address[strings.LastIndex(address, "/")+1:]}
}

// play has the players of each match come to different relays first.
func (s *site) play(config bots.Config) *bots.Fleet {
	config.Patience = patience
	config.URLs = func(match, player int) (urls []string) {
		for i := range s.relays {
			urls = append(urls, fmt.Sprintf("ws://%s/m%d", s.relays[(player+i)%len(s.relays)].address, match))
		}
		return urls
	}
	fleet, err := bots.Start(config)
	assert.NoError(s, err)
	s.Cleanup(fleet.Close)
	s.settle(fleet)
	return fleet
}

func (s *site) settle(fleet *bots.Fleet) {
	s.Helper()
	assert.NoError(s, fleet.Settle(s.deadline()))
}

func (s *site) until(fleet *bots.Fleet, done func() bool) {
	s.Helper()
	assert.NoError(s, fleet.RunUntil(s.deadline(), done))
}

// untilHealth plays until a relay's /healthz says so. It asks beside the game, as
// an answer may take seconds.
func (s *site) untilHealth(fleet *bots.Fleet, p *process, healthy bool) {
	s.Helper()
	answers := make(chan error, 1)
	ask := func() { answers <- p.healthy() }
	go ask()
	s.until(fleet, func() bool {
		select {
		case err := <-answers:
			if healthy && err == nil || !healthy && err != nil && strings.Contains(err.Error(), "out of reach") {
				return true
			}
			time.AfterFunc(100*time.Millisecond, ask)
		default:
		}
		return false
	})
}
