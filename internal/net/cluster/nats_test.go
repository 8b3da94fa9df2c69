//go:build nats && linux

package cluster_test

import (
	"cmp"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/internal/check/bots"
	"github.com/tickwork/tickwork/internal/net/cluster"
	"github.com/tickwork/tickwork/internal/net/wire/wiretest"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/relay/natsstore"
)

func TestNATS(t *testing.T) {
	t.Parallel()
	s, groups := newSite(t, 3), 0
	for name, test := range suite {
		groups++
		store := s.connect(natsstore.Config{Name: fmt.Sprint("group", groups), Streams: 2})
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, store)
		})
	}
}

// A fault returns once the bots play again, with all processes up.
type fault struct {
	name  string
	cause func(*site, *bots.Fleet)
}

var faults = []fault{
	{"relay-killed", func(s *site, fleet *bots.Fleet) { s.restart(fleet, s.busiest(), syscall.SIGKILL) }},
	{"relay-frozen", func(s *site, fleet *bots.Fleet) {
		frozen := s.busiest()
		frozen.signal(syscall.SIGSTOP)
		s.settle(fleet)
		frozen.signal(syscall.SIGCONT)
		s.until(fleet, func() bool { return frozen.metric("losses_total") > 0 })
	}},
	{"relay-cut-off", func(s *site, fleet *bots.Fleet) {
		alone := s.busiest()
		for _, wire := range alone.wires {
			wire.cut.Lock()
		}
		s.untilHealth(fleet, alone, false)
		s.settle(fleet)
		for _, wire := range alone.wires {
			wire.cut.Unlock()
		}
		s.untilHealth(fleet, alone, true)
	}},
	{"rolling-restart", func(s *site, fleet *bots.Fleet) {
		for _, relay := range s.relays {
			s.restart(fleet, relay, syscall.SIGTERM)
		}
	}},
	{"nats-leader-killed", func(s *site, fleet *bots.Fleet) {
		leader := s.leader()
		s.until(fleet, leader.stop(syscall.SIGKILL))
		s.settle(fleet)
		leader.start()
	}},
	{"nats-restarted", func(s *site, fleet *bots.Fleet) { s.restartNATS(fleet, syscall.SIGINT) }},
}

func (s *site) busiest() *process {
	return slices.MaxFunc(s.relays, func(a, b *process) int { return cmp.Compare(a.metric("matches"), b.metric("matches")) })
}

func (s *site) restart(fleet *bots.Fleet, relay *process, signal syscall.Signal) {
	s.until(fleet, relay.stop(signal))
	s.settle(fleet)
	relay.start()
	s.untilHealth(fleet, relay, true)
}

func (s *site) restartNATS(fleet *bots.Fleet, signal syscall.Signal) {
	var exits []func() bool
	for _, server := range s.servers {
		exits = append(exits, server.stop(signal))
	}
	for _, exited := range exits {
		s.until(fleet, exited)
	}
	for _, relay := range s.relays {
		s.untilHealth(fleet, relay, false)
	}
	s.until(fleet, func() bool { return says(fleet, "Waiting for the server") > 0 })
	for _, server := range s.servers {
		server.start()
	}
	s.settle(fleet)
}

// streams asks NATS itself about the relays' streams.
func (s *site) streams() (infos []*jetstream.StreamInfo) {
	conn, err := nats.Connect(s.url())
	assert.NoError(s, err)
	defer conn.Close()
	js, err := jetstream.New(conn)
	assert.NoError(s, err)
	s.await(func() error {
		list := js.ListStreams(s.Context())
		infos = nil
		for info := range list.Info() {
			infos = append(infos, info)
		}
		if len(infos) == 0 || slices.ContainsFunc(infos, func(i *jetstream.StreamInfo) bool { return i.Cluster != nil && i.Cluster.Leader == "" }) {
			return fmt.Errorf("a stream has no leader: %w", list.Err())
		}
		return list.Err()
	})
	return infos
}

// leader returns the server that leads the most streams.
func (s *site) leader() *process {
	led := make([]int, len(s.servers))
	for _, info := range s.streams() {
		led[info.Cluster.Leader[len("nats")]-'0']++
	}
	return s.servers[slices.Index(led, slices.Max(led))]
}

func TestTwentyMatchesSurviveEachFaultAndLeaveNothing(t *testing.T) {
	t.Parallel()
	s := newSite(t, 3)
	s.addRelay(true)
	s.addRelay(true)
	fleet := s.play(bots.Config{Matches: 20, Players: 2, Every: time.Second / 4, Frame: time.Second / 30, Transport: s})
	list := faults
	if os.Getenv("TICKWORK_FULL") != "" {
		list = append(slices.Repeat(list, 2), fault{"nats-killed", func(s *site, fleet *bots.Fleet) { s.restartNATS(fleet, syscall.SIGKILL) }})
	}
	for _, f := range list {
		t.Log(f.name)
		f.cause(s, fleet)
		s.settle(fleet)
		t.Logf("%+v", fleet.Measure())
	}
	assert.NoError(t, fleet.Finish(s.deadline()))
	s.audit(s.deadline(), fleet, func(match string) netplay.Conn { return s.Dial("ws://" + s.relays[0].address + "/" + match) })
	fleet.Close()
	awaitEmpty(s.deadline(), t, s.connect(natsstore.Config{}))
	streams := s.streams()
	assert.Equal(t, len(streams), natsstore.DefaultStreams)
	for _, info := range streams {
		assert.Equal(t, []int{info.Config.Replicas, int(info.State.Msgs), int(info.State.Bytes), info.State.Consumers}, []int{3, 0, 0, 0})
	}
}

func TestOneServerWillDoAndTheFirstRelayDecidesTheStreams(t *testing.T) {
	t.Parallel()
	s := newSite(t, 1)
	first, second := s.connect(natsstore.Config{Streams: 3}), s.connect(natsstore.Config{Streams: 5})
	for i := range 20 {
		number, err := first.Append(t.Context(), fmt.Sprint(i), 0, nil)
		assert.NoError(t, err)
		_, err = second.Append(t.Context(), fmt.Sprint(i), number, nil)
		assert.NoError(t, err)
	}
	for _, info := range s.streams() {
		assert.Equal(t, info.Config.Replicas == 1 && info.State.Msgs > 0, true)
	}
	assert.Equal(t, len(s.streams()), 3)
}

func TestAMatchThatNATSHasInFormat1HasEnded(t *testing.T) {
	t.Parallel()
	s := newSite(t, 1)
	conn, err := nats.Connect(s.url())
	assert.NoError(t, err)
	defer conn.Close()
	store := s.connect(natsstore.Config{})
	for _, record := range wiretest.Bytes(t, "testdata/format1/log.hex") {
		_, err := conn.RequestWithContext(s.deadline(), "tickwork.log.0.ZHVlbC00Mg", record)
		assert.NoError(t, err)
	}
	wantSampleEnded(t, store)
}

func TestARelayTakesCredentialsAndTLSFromTheEnvironment(t *testing.T) {
	t.Parallel()
	lender := httptest.NewTLSServer(nil) // of a certificate for 127.0.0.1
	lender.Close()
	private, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	assert.NoError(t, err)
	certificate, key := filepath.Join(t.TempDir(), "cert.pem"), filepath.Join(t.TempDir(), "key.pem")
	assert.NoError(t, os.WriteFile(certificate, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw}), 0o600))
	assert.NoError(t, os.WriteFile(key, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}), 0o600))
	s := newSite(t, 1, "--tls", "--tlscert", certificate, "--tlskey", key, "--user", "relay", "--pass", "sesame")
	s.addRelay(false, "NATS_CA="+certificate, "NATS_USER=relay", "NATS_PASSWORD=sesame")
	for word, env := range map[string][]string{
		"Authorization": {"NATS_CA=" + certificate, "NATS_USER=relay", "NATS_PASSWORD=wrong"},
		"certificate":   {"NATS_USER=relay", "NATS_PASSWORD=sesame"},
		"missing.creds": {"NATS_CA=" + certificate, "NATS_CREDS=missing.creds"},
	} {
		refused := exec.CommandContext(s.deadline(), s.relayProgram(), "-listen", "127.0.0.1:0", "-nats", s.url())
		refused.Env = env
		output, _ := refused.CombinedOutput() // the status tells
		assert.Equal(t, refused.ProcessState.ExitCode(), 1)
		assert.Mentions(t, string(output), word)
	}
}

func TestAFullStoreSaysSoAndRecovers(t *testing.T) {
	t.Parallel()
	const account = "accounts: {A: {jetstream: {%s}, users: [{user: a, password: a}]}}\nno_auth_user: a\n"
	for name, c := range map[string]struct {
		server      string
		streamBytes int64
	}{
		"the server":                     {server: "jetstream: {max_file_store: 1MB}\n"},
		"the account":                    {server: fmt.Sprintf(account, "max_file: 1MB")},
		"the stream":                     {streamBytes: 1 << 20},
		"a stream that must have a size": {server: fmt.Sprintf(account, "max_file: 1MB, max_bytes_required: true")},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := newSite(t, 1, "-c", tempFile(t, c.server))
			store := s.connect(natsstore.Config{Streams: 1, StreamBytes: c.streamBytes})
			r := newRig(t, store, 1)
			node := r.relays[0]
			running := r.play(bots.Config{Matches: 1, Players: 1, Every: time.Second / 4, Ballast: 830_000})
			large, err := bots.Start(bots.Config{
				Matches: 1, Players: 1, Ballast: 400_000, Frame: time.Second / 30, Transport: r,
				URLs: func(int, int) []string { return []string{"ws://0/large"} },
			})
			assert.NoError(t, err)
			r.until(large, func() bool { return node.Stats().Losses > 0 })
			large.Close()
			assert.NoError(t, running.Finish(r.ctx))
			running.Close()

			for size, last := 64<<10, uint64(0); size > 0; { // until not even the record that removes a match fits
				if number, err := store.Append(r.ctx, "junk", last, make([]byte, size)); err == nil {
					last = number
				} else {
					assert.Equal(t, errors.Is(err, cluster.ErrFull), true)
					size /= 16
				}
			}
			r.until(running, func() bool { return node.Stats().Matches == 0 })
			assert.Mentions(t, node.Check(r.ctx), "the store is full")
			s.await(func() error { return node.Check(r.ctx) })
			r.play(bots.Config{Matches: 1, Players: 1})
		})
	}
}

func TestALoneServerWithALeafLinkGetsOneReplica(t *testing.T) {
	t.Parallel()
	hub := freeAddress()
	newSite(t, 1, "-c", tempFile(t, "leafnodes: {listen: "+hub+"}\n"))
	edge := newSite(t, 1, "-c", tempFile(t, "jetstream: {domain: edge}\nleafnodes: {remotes: [{url: \"nats://"+hub+"\"}]}\n"))
	edge.connect(natsstore.Config{Streams: 1})
	assert.Equal(t, edge.streams()[0].Config.Replicas, 1)
}
