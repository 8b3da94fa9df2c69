package behaviors_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/behaviors/action"
	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

func TestANewClickRestartsTheWalk(t *testing.T) {
	r := newRig(t)
	r.Step(r.click(12, 1))
	r.run(59 * time.Second / 60)
	r.Step(r.click(1, 1))
	r.run(2 * time.Second)
	r.heard("locomotion@1, interrupted:replaced@61, locomotion@61, completed@120")
	r.equal(r.where(), geom.V(1.5, 1.5))
}

func TestClickOnABlockedOrUnreachableCellLeadsToTheNearestReachableOne(t *testing.T) {
	for _, x := range []int{15, 18, 500} {
		r := newRig(t)
		r.Step(r.click(x, 1))
		r.run(4 * time.Second)
		r.heard("locomotion@1, completed@195")
		r.equal(r.where(), geom.V(14.5, 1.5))
	}
}

func TestCallerCanAskForFailureInstead(t *testing.T) {
	r := newRig(t)
	r.Step(behaviors.Walk.For(r.hero, systems.Order{Goal: nav.To(cell(18, 1))}))
	r.heard("locomotion@1, failed:unreachable@1")
	r.equal(r.where(), geom.V(1.5, 1.5))
}

func TestKeysTakeOverFromAPathAndWinOverAClickUntilReleased(t *testing.T) {
	r := newRig(t)
	r.Step(r.steer(0, 0), r.click(12, 1), r.steer(0, 0))
	r.Step(r.steer(0, 1))
	r.Step(r.click(12, 1))
	r.Step(r.steer(1, 1))
	before := r.where()
	r.run(time.Second)
	r.Step(r.steer(0, 0))
	r.run(time.Second)
	r.heard("locomotion@1, interrupted:replaced@2, locomotion@2, locomotion refused@3, completed@65")
	if moved := r.where().Sub(before); math.Abs(moved.Len()-4) > 1e-9 || math.Abs(moved.X-moved.Y) > 1e-9 {
		t.Errorf("a second on the diagonal moved the hero by %v", moved)
	}
}

func TestInterruptedWalkerStandsStill(t *testing.T) {
	r := newRig(t)
	r.Step(r.steer(1, 0))
	r.Step(r.cancel())
	r.equal(systems.Walker.Get(r.w, r.hero).State(), systems.Idle)
	r.Step(r.click(5, 5))
	enginetest.InterruptEveryTick(t, r.Game, r.hero, 3*time.Second, func(*ecs.World) error {
		before := r.where()
		r.Step()
		if r.where() != before {
			return fmt.Errorf("it went on from %v to %v", before, r.where())
		}
		return nil
	})
}

func TestWalkFailsWhenOtherCodeTakesTheWalkerOver(t *testing.T) {
	r := newRig(t)
	r.Step(r.click(12, 1))
	systems.Travel(r.w, r.hero, systems.Order{Goal: nav.To(cell(1, 5))})
	r.run(2 * time.Second)
	r.heard("locomotion@1, failed:abandoned@2")
	r.equal(r.where(), geom.V(1.5, 5.5))
}

func TestOnlyAWalkerCanWalkOrBuild(t *testing.T) {
	r := newRig(t)
	systems.Walker.Remove(r.w, r.hero)
	r.Step(r.click(5, 5), r.steer(1, 0))
	r.build(r.hero, 5, 5)
	r.heard("locomotion@1, failed:not a walker@1, locomotion@1, failed:not a walker@1, construct@2, failed:not a walker@2")
}

func TestWalkerGoesRoundANewBuilding(t *testing.T) {
	r := newRig(t)
	paths := enginetest.Record(r.Game, systems.PathFound)
	r.Step(r.click(12, 1))
	r.w.Spawn(behaviors.Building.With(behaviors.Structure{Footprint: nav.Footprint{X: 6, W: 2, H: 4}}))
	r.run(5 * time.Second)
	r.equal(paths.Ticks(), "[1 2]")
	r.equal(r.where(), geom.V(12.5, 1.5))
}

var flee = action.New("flee", behaviors.ActionPriority+1, func(s *script.Steps[systems.Order]) {
	script.Call(s, behaviors.WalkTo, func(r script.Run[systems.Order]) systems.Order { return *r.Locals })
})

func TestAnotherActionCanCallTheWalkAndOutrankTheBuiltInOnes(t *testing.T) {
	r := newRig(t)
	r.w.Use(flee)
	flee.Start(r.w, r.hero, systems.Order{Goal: nav.To(cell(5, 1))})
	r.Step(r.click(1, 5), r.steer(0, 1), r.preview())
	r.run(time.Second)
	r.heard("flee@1, locomotion refused@1, locomotion refused@1, construct refused@1, completed@60")
}

func veto[T any](w *ecs.World, command events.Type[T]) {
	command.On(w, events.Tiny, func(_ *ecs.World, e *events.Event[T]) { e.Stop() })
}

func TestAnEarlierListenerCanVetoEveryCommand(t *testing.T) {
	r := newRig(t)
	r.Step(r.preview())
	veto(r.w, behaviors.Walk)
	veto(r.w, behaviors.Steer)
	veto(r.w, behaviors.Build)
	veto(r.w, behaviors.Aim)
	veto(r.w, behaviors.Confirm)
	veto(r.w, behaviors.Cancel)
	r.Step(r.click(5, 5), r.steer(1, 0), r.preview(), behaviors.Aim.For(r.hero, cell(5, 5)), behaviors.Confirm.For(r.hero, cell(5, 5)), r.cancel())
	r.heard("construct@1")
	r.equal(r.site().Footprint, nav.Footprint{X: 1, Y: 1, W: 2, H: 2})
}
