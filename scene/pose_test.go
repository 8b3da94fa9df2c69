package scene_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/tickwork/tickwork/behaviors/tween"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/engine/enginetest"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

// posture gives e's place, its angle in degrees and its scale.
func posture(w *ecs.World, e ecs.Entity) string {
	p, _ := scene.PoseOf(w, e)
	at := kinPoint(w, e).Add(geom.V(1e-9, 1e-9))
	return fmt.Sprintf("%.1f %.0f %v", at, p.Angle*180/math.Pi+1e-9, p.Scale)
}

func TestAChildInheritsRotationAndScale(t *testing.T) {
	w := engine.New(engine.Config{}, scene.Parents).World()
	chain := kinChain(w, 3)
	scene.SetAngle(w, chain[0], math.Pi/2)
	scene.SetScale(w, chain[0], geom.V(2, 2))
	scene.SetAngle(w, chain[1], math.Pi/2)
	assert.Equal(t, []string{posture(w, chain[1]), posture(w, chain[2])}, []string{"{0.0 2.0} 180 {2 2}", "{-2.0 2.0} 180 {2 2}"})

	systems.MoveTo(w, chain[1], geom.V(0, 6))
	offset, _ := scene.OffsetOf(w, chain[1])
	assert.Equal(t, offset.Dist(geom.V(3, 0)) < 1e-9, true)

	scene.SetAngle(w, chain[0], 0)
	scene.SetScale(w, chain[0], geom.V(-1, 1))
	assert.Equal(t, []string{posture(w, chain[1]), posture(w, chain[2])}, []string{"{-3.0 0.0} -90 {-1 1}", "{-3.0 1.0} -90 {-1 1}"})

	scene.KeepUpright(w, chain[2], true)
	scene.ClearParent(w, chain[1])
	scene.SetAngle(w, chain[0], math.NaN())
	assert.Equal(t, []string{posture(w, chain[1]), posture(w, chain[2])}, []string{"{-3.0 0.0} -90 {-1 1}", "{-2.0 0.0} 0 {1 1}"})
}

func TestAPoseIsDrawnBetweenTicksTheShorterWayRound(t *testing.T) {
	g := engine.New(engine.Config{}, scene.Parents)
	w := g.World()
	chain := kinChain(w, 2)
	scene.SetAngle(w, chain[0], 3)
	g.Step()
	scene.SetAngle(w, chain[0], 3.2-2*math.Pi)
	scene.SetScale(w, chain[0], geom.V(3, 1))
	drawn := scene.DrawnPose(w, chain[1], 0.5)
	assert.Equal(t, fmt.Sprintf("%.2f %v", drawn.Angle+2*math.Pi, drawn.Scale), "3.10 {2 1}")
	scene.SetScale(w, chain[0], geom.V(-1, 1))
	assert.Equal(t, scene.DrawnPose(w, chain[1], 0.5).Scale, geom.V(-1, 1))
	g.Step()
	assert.Equal(t, scene.DrawnPose(w, w.Spawn(), 0.5), scene.Pose{Scale: geom.V(1, 1)})
}

func TestPosesCanBeTweenedToNothingAndAreSaved(t *testing.T) {
	angle, scale := tween.New("angle", scene.AngleOf, scene.SetAngle), tween.New("scale", scene.ScaleOf, scene.SetScale)
	var chain []ecs.Entity
	newGame := func() *engine.Game {
		return engine.New(engine.Config{}, scene.Parents, angle.Plugin, scale.Plugin, func(w *ecs.World) {
			chain = kinChain(w, 2)
			angle.To(w, chain[0], math.Pi, time.Second)
			scale.To(w, chain[0], geom.Vec{}, time.Second)
		})
	}
	assert.NoError(t, enginetest.Sync(enginetest.SyncConfig{New: newGame, Duration: time.Second}))
	g := newGame()
	enginetest.Run(g, time.Second)
	assert.Equal(t, posture(g.World(), chain[1]), "{0.0 0.0} 180 {0 0}")
}
