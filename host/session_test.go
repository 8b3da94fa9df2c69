package host_test

import (
	"testing"
	"time"

	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/netplay/nettest"
	"github.com/tickwork/tickwork/systems"
)

var (
	pace    = ecs.NewComponent[geom.Vec]("pace")
	runners = ecs.NewQuery2(systems.Position, pace)
)

// race gives each player a runner, who goes 5 cells a second.
func race() *engine.Game {
	return newGame(systems.Space, func(w *ecs.World) {
		netplay.AllowOrders(w, steer)
		netplay.AllowBroadcasts(w, poke)
		w.Use(pace)
		netplay.Joined.On(w, events.Default, func(w *ecs.World, e *events.Event[netplay.Arrival]) {
			w.Spawn(netplay.Owner.With(e.Data.Player), pace.With(geom.Vec{}), systems.Position.With(systems.At(geom.Vec{})))
		})
		steer.On(w, events.Default, func(w *ecs.World, e *events.Event[geom.Vec]) { *pace.Get(w, e.Target) = e.Data.Scale(5) })
		w.AddSystem("run", func(w *ecs.World) {
			runners.Each(w, func(e ecs.Entity, at *systems.Location, v *geom.Vec) {
				systems.MoveTo(w, e, at.Point().Add(v.Scale(w.Delta())))
			})
		})
	})
}

// A raceRig plays one peer through a host, and a rival without one.
type raceRig struct {
	*rig
	network    *nettest.Network
	own, rival *netplay.Session
	rivalDrawn geom.Vec
}

func newRaceRig(t *testing.T) *raceRig {
	r := &raceRig{network: nettest.New(nettest.Config{Frame: oneTick})}
	r.join(t, race, 100*time.Millisecond)
	r.rig = newRig(t, r.own.Game(), host.Config{
		Session: r.own, PauseMenu: func(*host.Host) host.Menu { return host.Menu{Back: "Resume"} },
		Update: func(h *host.Host) {
			if runner := netplay.OwnedBy(h.World(), r.own.Player()); runner != ecs.None {
				host.Hold(h, runner, steer, h.Input().Direction())
			}
		},
		Draw: func(f *host.Frame) { r.rivalDrawn = f.Position(netplay.OwnedBy(f.World, r.rival.Player())) },
	})
	r.play(100)
	assert.Equal(t, r.own.Status(), netplay.Playing)
	r.applied = nil
	return r
}

func (r *raceRig) join(t *testing.T, newGame func() *engine.Game, roundTrip time.Duration) {
	join := func() *netplay.Session {
		line := r.network.Line(nettest.Quality{RoundTrip: roundTrip})
		s, err := netplay.Join(newGame, netplay.Config{URLs: []string{nettest.URL}, Transport: line, Players: 2})
		assert.NoError(t, err)
		return s
	}
	r.own, r.rival = join(), join()
}

func (r *raceRig) play(frames int, pressed ...input.Key) {
	for range frames {
		r.network.Run(oneTick, r.rival)
		r.frame(oneTick, pressed...)
		pressed = nil
	}
}

func TestACorrectionIsSmoothedAndLeavesTheCameraAndHeldKeysAlone(t *testing.T) {
	r := newRaceRig(t)
	rival := netplay.OwnedBy(r.World(), r.rival.Player())
	r.Follow(rival)
	r.hold(input.KeyD)
	r.play(15)
	before := r.own.Stats().Corrections
	var drawnStep, trueStep, cameraStep float64
	for frame := range 200 {
		if frame%20 == 0 {
			r.rival.Submit(steer.For(rival, geom.V(float64(1-frame/20%2*2), 0)))
		}
		drawn, camera, point := r.rivalDrawn, r.Camera().Center(), systems.Position.Get(r.World(), rival).Point()
		r.play(1)
		drawnStep = max(drawnStep, r.rivalDrawn.Sub(drawn).Len())
		trueStep = max(trueStep, systems.Position.Get(r.World(), rival).Point().Sub(point).Len())
		cameraStep = max(cameraStep, r.Camera().Center().Sub(camera).Len())
	}
	assert.Equal(t, r.own.Stats().Corrections-before, 10)
	if trueStep < 1 || drawnStep > trueStep/3 || cameraStep > trueStep/3 {
		t.Errorf("the rival jumped by %.2f cells, its picture by %.2f and the camera by %.2f", trueStep, drawnStep, cameraStep)
	}
	assert.Equal(t, len(r.applied), 1+10) // the held key once, and each of the rival's turns once
	r.play(30)
	assert.Equal(t, r.own.Offset(rival), geom.Vec{})
}

func TestTheInspectorWorksInAMatchAndNothingPausesIt(t *testing.T) {
	r := newRaceRig(t)
	r.play(1, input.KeyF1)
	r.press("Match")
	r.wantShown("playing", "player 1", "Ping", " ms", "Rollbacks", "Received")
	if _, ok := r.Button("Pause"); ok {
		t.Error("a match has a timeline")
	}
	before := r.World().Tick()
	r.Loop().StepOnce()
	r.wantTick(before)
	r.play(50, host.DefaultKeys()[host.TogglePause]...)
	if ran := r.World().Tick() - before; ran < 47 || ran > 53 { // the clock may run 5% off, to follow the relay's
		t.Errorf("%d ticks ran in 50 frames after the key for a pause", ran)
	}
	assert.Panics(t, "session's Game", func() { host.New(race(), host.Config{Session: r.own}) })
}
