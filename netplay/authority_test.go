package netplay_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/internal/net/wire"
	"github.com/tickwork/tickwork/netplay"
)

// These tests are the table "Who decides" in docs/relay.md. A cast is the peers in
// order of arrival, each by the first letter of its role.

var (
	motto = ecs.NewResource[string]("motto")
	roles = map[rune]netplay.Role{'p': netplay.Player, 's': netplay.Spectator, 'r': netplay.Referee}
)

// addWithMotto adds a peer whose own starting state has a motto.
func (r *rig) addWithMotto(text string, config netplay.Config) *peer {
	r.newGame = warWith(func(w *ecs.World) {
		w.Use(motto)
		*motto.Get(w) = text
	})
	return r.add(20*ms, config)
}

func (p *peer) motto() *string { return motto.Get(p.Confirmed().World()) }

// orders returns each order of the letters once.
func orders(letters string) (all []string) {
	if letters == "" {
		return []string{""}
	}
	for i := range letters {
		for _, rest := range orders(letters[:i] + letters[i+1:]) {
			all = append(all, letters[i:i+1]+rest)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(all)))
}

func TestWhoSetsAMatchUpInEachOrderOfArrival(t *testing.T) {
	for _, cast := range append(orders("pps"), orders("ppsr")...) {
		t.Run(cast, func(t *testing.T) {
			r := newRig(t)
			for i, letter := range cast {
				r.addWithMotto(fmt.Sprint(i), netplay.Config{Role: roles[letter], Players: 2, Seats: 2 + i, Spectators: 1})
				r.run(time.Second)
			}
			maker, referee := strings.IndexAny(cast, "pr"), strings.Index(cast, "r")
			if referee > strings.LastIndex(cast, "p") { // the match had started
				r.wantRefused(r.peers[referee], "denied", "before it starts")
				r.peers = slices.Delete(r.peers, referee, referee+1)
			} else if referee >= 0 {
				maker = referee
			}
			r.agree(r.peers...)
			for _, p := range r.peers {
				assert.Equal(t, []any{*p.motto(), p.Room().Seats, len(p.desyncs)}, []any{fmt.Sprint(maker), 2 + maker, 0})
			}
		})
	}
}

func TestOnlyAsManyWatchAsTheMakerAdmits(t *testing.T) {
	for admitted := range 3 {
		r := newRig(t)
		r.join(0, netplay.Config{Spectators: admitted})
		r.join(0, netplay.Config{Spectators: 9})
		for range admitted {
			r.join(0, netplay.Config{Role: netplay.Spectator})
		}
		stranger := r.add(0, netplay.Config{Role: netplay.Spectator, Spectators: 9})
		r.wantRefused(stranger, "full", "Spectators")
		assert.Equal(t, stranger.Stats().BytesIn < 100, true)
	}
}

func TestASpectatorWaitsForAMatchAndNeverMakesOne(t *testing.T) {
	r := newRig(t)
	watcher := r.add(0, netplay.Config{Role: netplay.Spectator, Spectators: 1, Patience: 5 * time.Second})
	r.wantRefused(watcher, "missing")
	assert.Equal(t, watcher.Notice(), "There is no such match. It may have ended.")
}

// Those in upper case are cut off for a while, and meanwhile those with an x get
// another state than the rest. Then one more player joins.
func TestWhoseWordSettlesADispute(t *testing.T) {
	for cast, xWins := range map[string]bool{
		"px p": true, "p px": false, "px p p": false, "p px px": true, // most players, or the longest-seated
		"p sx sx": false, "px s s": true, "p px sx": false, // never a spectator
		"r px px": false, "rx p p": true, "r px sx": false, // a referee alone
		"P P sx": false, "P sx sx": false, "P px": false, "P P px": false, "p P px": false, "R px px": false, // away or not
		"P px px": true, "Px p": true,
	} {
		t.Run(cast, func(t *testing.T) {
			r, parts := newRig(t), strings.Fields(cast)
			for _, part := range parts {
				r.addWithMotto("", netplay.Config{Role: roles[rune(strings.ToLower(part)[0])], Spectators: 2})
				r.run(500 * ms)
			}
			for i, part := range parts {
				if part[0] < 'a' {
					r.peers[i].line.Cut(25 * time.Second)
				}
			}
			r.run(12 * time.Second)
			for i, part := range parts {
				if strings.HasSuffix(part, "x") {
					*r.peers[i].motto() = "x"
				}
			}
			r.run(20 * time.Second)
			r.addWithMotto("the latecomer's", netplay.Config{})
			r.run(5 * time.Second)
			for i, p := range r.peers {
				assert.Equal(t, []any{i, p.Status(), *p.motto() == "x"}, []any{i, netplay.Playing, xWins})
			}
		})
	}
}

func TestASayEndsWithTheSeat(t *testing.T) {
	for name, leave := range map[string]func(r *rig, p *peer){
		"at once for one who leaves":  func(r *rig, p *peer) { assert.NoError(r, p.Close()) },
		"after a minute for one away": func(r *rig, p *peer) { p.line.Cut(time.Hour); r.run(61 * time.Second) },
	} {
		for _, role := range []netplay.Role{netplay.Player, netplay.Referee} {
			t.Run(fmt.Sprint(name, ", a ", role), func(t *testing.T) {
				r := newRig(t)
				first := r.addWithMotto("", netplay.Config{Role: role})
				r.run(time.Second)
				ann, bo := r.join(0, netplay.Config{}), r.join(0, netplay.Config{})
				leave(r, first)
				*ann.motto() = "x"
				r.run(3 * time.Second)
				assert.Equal(t, *bo.motto(), "x")
				r.wantRefused(r.add(0, netplay.Config{Role: netplay.Referee}), "denied", "without a referee")
			})
		}
	}
}

func TestWithNoOneWhoHasASayAJoinerGetsTheLastAgreedState(t *testing.T) {
	r := newRig(t)
	ann := r.addWithMotto("", netplay.Config{Spectators: 1})
	watcher := r.join(0, netplay.Config{Role: netplay.Spectator})
	ann.say(1)
	r.run(20 * time.Second)
	assert.NoError(t, ann.Close())
	*watcher.motto() = "x"
	bo := r.join(0, netplay.Config{})
	assert.Equal(t, []any{*bo.motto(), bo.tally().Last[1]}, []any{"", 1})
}

func TestAnyoneWhoHasTheAgreedStateMaySupplyIt(t *testing.T) {
	r, fetched := newRig(t), 0
	count := func(m wire.Message) bool {
		if _, isChunk := m.(*wire.Chunk); isChunk {
			fetched++
		}
		return true
	}
	r.join(200*ms, netplay.Config{Spectators: 1})
	r.join(0, netplay.Config{Role: netplay.Spectator, Transport: &tamperer{line: r.Line(quality(0)), edit: count}})
	r.run(10 * time.Second)
	r.peers[0].line.SetQuality(quality(time.Second)) // so that the spectator offers first
	r.agree(r.peers[1], r.join(0, netplay.Config{}))
	assert.Equal(t, fetched > 0, true)
}
