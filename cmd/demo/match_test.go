package main

import (
	"context"
	"encoding/json"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/tickwork/tickwork/cmd/demo/internal/report"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/relay"
)

func newMatch(t *testing.T) string {
	t.Helper()
	t.Parallel() // a match takes real time
	server, err := relay.Listen("127.0.0.1:0", relay.Config{})
	assert.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, server.Close()) })
	return server.URL() + "/test"
}

func summaryOf(t *testing.T, r result) (s report.Summary) {
	t.Helper()
	last := strings.LastIndex(strings.TrimSpace(r.stdout), "\n") + 1
	if err := json.Unmarshal([]byte(r.stdout[last:]), &s); err != nil || r.status != 0 {
		t.Fatalf("%+v: %v", r, err)
	}
	return s
}

func TestPeersReportTheirOwnHeroesAndOneHash(t *testing.T) {
	url, recording := newMatch(t), filepath.Join(t.TempDir(), "match.replay")
	var (
		results [3]result
		peers   sync.WaitGroup
	)
	join := func(i int, script string, args ...string) {
		peers.Go(func() {
			results[i] = demo(script, append(args, "-headless", "-json", "-join", url, "-players", "2", "-wood", "55", "-ticks", "120")...)
		})
	}
	join(0, "1 teleport 20 18\n1 quest", "-script", "-", "-record", recording)
	join(1, "1 teleport 26 18\n2 build hall\n3 confirm 27 18", "-script", "-")
	join(2, "", "-watch")
	peers.Wait()

	_, replayed := headless(t, "", "-replay", recording)
	for i, want := range []string{"[120 55 20.5 1 0]", "[120 55 26.5 0 1]", "[120 0 0 0 0]"} {
		s, out := summaryOf(t, results[i]), results[i].stdout
		same(t, []any{s.Tick, s.Wood, s.Hero.X, strings.Count(out, "quest.started"), strings.Count(out, "action.ended")}, want)
		same(t, []string{s.Hash, results[i].stderr}, []string{replayed.Hash, ""})
	}
}

func TestAKeyGetsTheHeroBackAndEarlierLinesArePassedOver(t *testing.T) {
	url := newMatch(t)
	_, first := scripted(t, "1 teleport 20 18\n30 steer 0 0", "-join", url, "-key", "k", "-wood", "7", "-villagers", "2")
	events, back := scripted(t, "1 teleport 3 3\n1 quest\n150 build hut", "-join", url, "-key", "k")
	same(t, []any{first.Hero.X, back.Hero, back.Wood, back.Villagers, back.Ghosts}, "[20.5 {20.5 18.5 } 7 2 0]")
	same(t, strings.Contains(events, "quest"), false)

	r := demo("", "-headless", "-join", url+"?ticket=secret", "-level", openMap(t))
	same(t, []any{r.status, strings.Contains(r.stderr, "the level"), strings.Contains(r.stderr, "secret")}, "[1 true false]")
}

func TestServePrintsTheURLAndPlays(t *testing.T) {
	t.Parallel()
	for ticks, want := range map[string]int{"0": 0, "10": 10} {
		r := demo("", "-headless", "-json", "-serve", "127.0.0.1:0", "-ticks", ticks)
		same(t, summaryOf(t, r).Tick, want)
		assert.Mentions(t, r.stderr, "-join ws://127.0.0.1:")
	}
}

func TestACodeLeadsToAHostedVillageAndAWrongOneFails(t *testing.T) {
	relay := strings.TrimSuffix(newMatch(t), "/test")
	game, err := newVillage(options{villagers: 3, wood: 9})
	assert.NoError(t, err)
	host, err := netplay.Host(game.Fresh, game.MatchConfig(netplay.Config{URLs: []string{relay}}))
	assert.NoError(t, err)
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	admitted := make(chan struct{})
	admit := sync.OnceFunc(func() { close(admitted) })
	running.Go(func() {
		_ = host.Run(ctx, func() { // which ends with ctx
			if host.Status() != netplay.Connecting {
				admit()
			}
		})
	})
	<-admitted
	_, joined := scripted(t, "1 quest", "-relay", relay, "-join", strings.ToLower(host.Code()), "-name", "Bo")
	stop()
	running.Wait()
	assert.NoError(t, host.Close())
	same(t, []int{joined.Villagers, joined.Wood}, "[3 9]")

	r := demo("", "-headless", "-relay", relay, "-join", "BBBB-BBBB")
	same(t, []any{r.status, strings.Contains(r.stderr, "no such match"), strings.Count(r.stderr, relay)}, "[1 true 1]")
}
