package main

import (
	"image/color"
	"time"

	"github.com/tickwork/tickwork/audio"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/examples/caves/internal/rules"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/systems"
)

var (
	gold   = color.NRGBA{R: 255, G: 214, B: 110, A: 255}
	red    = color.NRGBA{R: 255, G: 84, B: 104, A: 255}
	green  = color.NRGBA{R: 150, G: 236, B: 110, A: 255}
	cyan   = color.NRGBA{R: 140, G: 240, B: 255, A: 255}
	violet = color.NRGBA{R: 210, G: 160, B: 255, A: 255}
	rock   = color.NRGBA{R: 14, G: 14, B: 25, A: 255}
)

// effects says what each event looks like. Its sound is the file of the event's name.
var effects = []struct {
	event events.Type[ecs.Tag]
	burst host.Burst
	shake float64
}{
	{rules.Jumped, host.Burst{Count: 5, Speed: 2, Gravity: geom.V(0, 8)}, 0},
	{rules.Fired, host.Burst{Count: 2, Speed: 3, Color: gold, Size: .07}, 0},
	{rules.Sparked, host.Burst{Count: 6, Speed: 6, Color: gold, EndColor: red, Shrink: true}, 0},
	{rules.Hurt, host.Burst{Count: 24, Speed: 9, Color: red, Gravity: geom.V(0, 20)}, .35},
	{rules.Slain, host.Burst{Count: 30, Speed: 8, Color: green, Gravity: geom.V(0, 20), Size: .2}, .12},
	{rules.Collected, host.Burst{Count: 14, Speed: 4, Color: cyan, Shrink: true}, 0},
	{rules.Unlocked, host.Burst{Count: 60, Speed: 2, Color: gold, Area: geom.V(1, 3), Life: 2 * time.Second}, .2},
	{rules.Burned, host.Burst{Count: 1, Speed: 2, Color: gold, EndColor: red, Gravity: geom.V(0, 5), Life: time.Second}, 0},
	{rules.Spat, host.Burst{Count: 10, Speed: 5, Color: green}, 0},
	{rules.Roared, host.Burst{Count: 200, Speed: 16, Color: violet, Life: time.Second, Size: .2, Shrink: true}, .7},
	{rules.Staggered, host.Burst{Count: 60, Speed: 12, Color: gold, EndColor: violet, Size: .2}, .4},
}

func (v *view) addEffects(h *host.Host) {
	w := h.World()
	for _, effect := range effects {
		audio.On(v.mixer, w, effect.event, effect.event.Name(), audio.Vary(.06))
		host.EmitOn(h, effect.event, effect.burst)
		effect.event.Observe(w, func(events.Effect[ecs.Tag]) { h.Camera().Shake(effect.shake, 400*time.Millisecond) })
	}
	// The only markers in the sheets are the heroes' footfalls.
	audio.On(v.mixer, w, systems.Marked, "step", audio.Vary(.2))
}
