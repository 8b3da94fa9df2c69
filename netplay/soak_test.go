package netplay_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/netplay"
)

// A bot gives random numbered commands, and keeps the books on them and on the
// shots that its view hears.
type bot struct {
	*peer
	recording bytes.Buffer
	given     int
	outcomes  map[int]int // by number: how often it took effect, or was reported dropped
	gone      int
	standing  map[int]int // by shot: heard, less revoked
	unsettled int
	happened  map[int]int
	heard     int
	revoked   int
}

func numberOf(c events.Command) int {
	d, _ := train.Match(c)
	a, _ := shoot.Match(c)
	return d.Number + a.Number
}

func (r *rig) addBot(roundTrip time.Duration, config netplay.Config) *bot {
	b := &bot{outcomes: map[int]int{}, standing: map[int]int{}, happened: map[int]int{}}
	config.Record = &b.recording
	config.OnDropped = func(c events.Command, why error) {
		b.outcomes[numberOf(c)]++
		if errors.Is(why, netplay.ErrEntityGone) {
			b.gone++
		}
	}
	b.peer = r.add(roundTrip, config)
	confirmed := b.Confirmed().World()
	trained.Observe(confirmed, func(e events.Effect[badge]) {
		if e.Data.Player == b.Player() {
			b.outcomes[e.Data.Serial]++
		}
	})
	shot.Observe(confirmed, func(e events.Effect[int]) {
		b.happened[e.Data]++
		if e.Data%100 == int(b.Player()) {
			b.outcomes[e.Data/100]++
		}
	})
	shot.Observe(b.world(), func(e events.Effect[int]) {
		b.heard++
		b.standing[e.Data]++
	})
	predicted := map[int]int{}
	netplay.Observe(b.Session, shot, func(e events.Effect[int], fate netplay.Fate) {
		if fate == netplay.Predicted {
			predicted[e.Data]++
			b.unsettled++
		} else if predicted[e.Data] > 0 {
			predicted[e.Data]--
			b.unsettled--
		}
		if fate == netplay.Revoked {
			b.revoked++
			b.standing[e.Data]--
		}
	})
	return b
}

// act favours the newest units, whose handles a correction is most likely to change.
func (b *bot) act(random *rand.Rand) {
	w := b.world()
	if b.hero() == ecs.None || random.IntN(8) > 0 {
		return
	}
	all := slices.Collect(units.Entities(w))
	newest := b.hero()
	for _, e := range all {
		if unit := badges.Get(w, e); unit.Player == b.Player() && unit.Serial > badges.Get(w, newest).Serial {
			newest = e
		}
	}
	b.given++
	switch random.IntN(5) {
	case 0, 1:
		b.Submit(train.For(events.Broadcast, drill{b.given, random.IntN(2) == 0}))
	case 2:
		b.shoot(b.given, newest, all[random.IntN(len(all))])
	case 3:
		b.shoot(b.given, all[random.IntN(len(all))], newest) // often another's unit
	case 4:
		b.given--
		b.Submit(steer.For(b.hero(), geom.V(random.Float64()-0.5, random.Float64()-0.5)))
	}
}

func TestEveryPromiseHoldsInALongBadMatch(t *testing.T) {
	ticks := int64(5000)
	if os.Getenv("TICKWORK_FULL") != "" {
		ticks = 100_000
	}
	r, random := newRig(t), rand.New(rand.NewPCG(1, 2))
	bots := []*bot{
		r.addBot(0, netplay.Config{Players: 2, Spectators: 1, Until: ticks}),
		r.addBot(250*ms, netplay.Config{Until: ticks}),
	}
	late := map[int64]func() *bot{
		ticks / 10: func() *bot { return r.addBot(100*ms, netplay.Config{Until: ticks}) },
		ticks / 5:  func() *bot { return r.addBot(60*ms, netplay.Config{Until: ticks, Role: netplay.Spectator}) },
		ticks / 4:  func() *bot { return r.addBot(170*ms, netplay.Config{Until: ticks}) },
		ticks / 3:  func() *bot { return r.addBot(40*ms, netplay.Config{Until: ticks, Lockstep: true}) },
	}
	calm := make([]time.Duration, len(bots)+len(late))
	for frame := int64(0); frame < ticks+120; frame++ {
		if join := late[frame]; join != nil {
			bots = append(bots, join())
		}
		for i, b := range bots {
			if frame < ticks-300 {
				b.act(random)
			}
			if d := time.Duration(random.Int64N(int64(15 * time.Second))); frame < ticks-1800 && r.Now() > calm[i] {
				switch random.IntN(1000) {
				case 0:
					b.line.Cut(d)
					calm[i] = r.Now() + d + 5*time.Second
				case 1:
					b.line.Stall(d)
					calm[i] = r.Now() + d + 5*time.Second
				case 2, 3, 4, 5, 6:
					b.line.Stall(d / 30)
				}
			}
		}
		r.frame()
	}

	for i, b := range bots {
		stats := b.Stats()
		t.Logf("peer %d: %d commands, %d dropped with their entity; %d rollbacks, %d reconnections; heard %d of %d shots, %d revoked",
			i, b.given, b.gone, stats.Corrections, stats.Reconnections, b.heard, len(b.happened), b.revoked)
		assert.NoError(t, errors.Join(b.Err(), b.Close()))
		assert.Equal(t, b.Confirmed().World().Tick(), ticks)
		assert.Equal(t, b.Confirmed().Hash(), bots[0].Confirmed().Hash())
		assert.Equal(t, b.Game().Hash(), bots[0].Confirmed().Hash())
		assert.Equal(t, [...]int{stats.Desyncs, b.tally().Disordered, b.tally().Misled, b.unsettled}, [4]int{})
		for number := 1; number <= b.given; number++ {
			if b.outcomes[number] != 1 {
				t.Fatalf("command %d of peer %d took effect or was reported dropped %d times", number, i, b.outcomes[number])
			}
		}
		for id, standing := range b.standing {
			if standing != b.happened[id] {
				t.Fatalf("peer %d holds that shot %d happened %d times, and it did %d times", i, id, standing, b.happened[id])
			}
		}
		assert.Equal(t, b.heard-b.revoked, len(b.happened))

		replay := newWar()
		playback, err := replay.Replay(&b.recording)
		assert.NoError(t, err)
		for playback.Next() {
		}
		assert.NoError(t, playback.Err())
		assert.Equal(t, replay.Hash(), b.Confirmed().Hash())
	}
	if far := bots[1].Stats(); far.Corrections < ticks/20 || far.Reconnections == 0 || len(bots[1].happened) < int(ticks/50) {
		t.Errorf("the match was too easy: %+v", far)
	}
}

// Trouble comes so thick that it strikes in the middle of joins, transfers and repairs.
func TestAMatchRecoversFromTroubleAtAnyMoment(t *testing.T) {
	seeds := []uint64{0, 1, 2, 3, 27, 121, 288, 1253}
	for seed := uint64(1000); seed < 1400 && os.Getenv("TICKWORK_FULL") != ""; seed++ {
		seeds = append(seeds, seed)
	}
	ballast := ecs.NewResource[string]("ballast")
	for _, seed := range seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			r, random := newRig(t), rand.New(rand.NewPCG(seed, 5))
			r.newGame = warWith(func(w *ecs.World) {
				w.Use(ballast)
				*ballast.Get(w) = string(make([]byte, seed%2*300_000))
			})
			upTo := func(d time.Duration) time.Duration { return time.Duration(random.Int64N(int64(d))) }
			start := func(key string) { r.add(upTo(250*ms), netplay.Config{Key: key, Lockstep: random.IntN(3) == 0}) }
			for range 4 {
				start("")
			}
			said := map[string]int{}
			for range 60 {
				i := random.IntN(len(r.peers))
				switch p := r.peers[i]; random.IntN(12) {
				case 0, 1, 2:
					p.line.Cut(upTo(time.Second))
				case 3, 4:
					p.line.Stall(upTo(4 * time.Second))
				case 5:
					score.Get(p.Confirmed().World()).Misled++
				case 6: // the page is reloaded
					p.line.Cut(0)
					r.peers = slices.Delete(r.peers, i, i+1)
					start(p.Key())
				default:
					said[p.Key()]++
					p.say(said[p.Key()])
				}
				r.run(upTo(400 * ms))
			}
			r.run(25 * time.Second) // a repair may copy a peer that is wrong too, and so need another
			for _, p := range r.peers {
				assert.NoError(t, p.Err())
				p.say(1000)
			}
			r.run(time.Second)
			for _, p := range r.peers {
				assert.Equal(t, [...]int{p.tally().Last[p.Player()], p.tally().Disordered}, [...]int{1000, 0})
				assert.Equal(t, p.tally(), r.peers[0].tally())
				p.wantDropped(t)
			}
		})
	}
}
