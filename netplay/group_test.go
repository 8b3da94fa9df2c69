package netplay_test

import (
	"errors"
	"testing"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/netplay"
)

type parade struct {
	Units []ecs.Entity
	Tune  string
}

func (p *parade) Group() *[]ecs.Entity { return &p.Units }

func (p *parade) Validate() error {
	if len(p.Units) == 0 || len(p.Units) > 2500 {
		return errors.New("a parade has 1 to 2,500 units")
	}
	return nil
}

var march = events.New[parade]("march")

// marchers returns the parades that a peer's confirmed game has had.
func (p *peer) marchers() *[]parade {
	var parades []parade
	march.Observe(p.Confirmed().World(), func(e events.Effect[parade]) { parades = append(parades, e.Data) })
	return &parades
}

func TestOneCommandOrdersTwoThousandUnitsAndOnlyTheSendersGo(t *testing.T) {
	r := newRig(t)
	var own, others []ecs.Entity
	r.newGame = warWith(func(w *ecs.World) {
		netplay.AllowOrders(w, march)
		own, others = nil, nil
		for range 2000 {
			own, others = append(own, w.Spawn(netplay.Owner.With(1))), append(others, w.Spawn(netplay.Owner.With(2)))
		}
		w.Despawn(own[0])
		own[7], own[1999] = own[1999], own[7]
	})
	ann, bo := r.join(40*ms, netplay.Config{}), r.join(0, netplay.Config{Lockstep: true})
	parades, sent := bo.marchers(), ann.Stats().BytesOut
	ann.Submit(march.For(events.Broadcast, parade{append(own[:2000:2000], others[0], ecs.None, 1<<50|1), "reel"}))
	r.run(200 * ms)
	assert.Equal(t, *parades, []parade{{own[1:], "reel"}})
	assert.Equal(t, ann.Stats().BytesOut-sent < 4200, true)

	ann.Submit(
		march.For(events.Broadcast, parade{Units: others}),
		march.For(own[1], parade{Units: own}),
		march.For(events.Broadcast, parade{Units: append(others, own...)}),
	)
	r.run(200 * ms)
	ann.wantDropped(t, netplay.ErrInvalid, netplay.ErrRefused, netplay.ErrRefused)
	assert.Equal(t, len(*parades), 1)
}

func TestAGroupFollowsItsPredictedUnitsAndLeavesOutThoseThatNeverCameToBe(t *testing.T) {
	for _, banned := range []bool{false, true} {
		r := newRig(t)
		r.newGame = warWith(func(w *ecs.World) {
			netplay.AllowOrders(w, march)
			netplay.Authorize(w, func(w *ecs.World, c events.Command) bool {
				if _, marches := march.Match(c); marches {
					return badges.Get(w, c.Target()).Player == c.Sender()
				}
				return !banned || c.Sender() == 1 || score.Get(w).Last[1] == 0
			})
		})
		near, far := rivals(r)
		parades := near.marchers()
		near.Submit(train.For(events.Broadcast, drill{Number: 1}))
		far.Submit(train.For(events.Broadcast, drill{Number: 1}))
		for unitOf(far.world(), badge{2, 1}) == ecs.None {
			r.frame()
		}
		far.Submit(march.For(events.Broadcast, parade{Units: []ecs.Entity{far.hero(), near.hero(), unitOf(far.world(), badge{2, 1})}}))
		r.run(time.Second)
		want := []ecs.Entity{far.hero(), unitOf(far.world(), badge{2, 1})}
		if banned {
			want = want[:1]
		}
		assert.Equal(t, *parades, []parade{{Units: want}})
	}
}
