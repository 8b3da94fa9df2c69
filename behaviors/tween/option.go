package tween

import (
	"errors"
	"fmt"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/systems"
)

// An Option shapes a tween. Each [Easing] is one, and the default is [Linear].
type Option interface{ isOption() }

type (
	delayOption time.Duration
	restOption  time.Duration
	timesOption int64
	yoyoOption  struct{}
)

func (Easing) isOption()      {}
func (delayOption) isOption() {}
func (restOption) isOption()  {}
func (timesOption) isOption() {}
func (yoyoOption) isOption()  {}

// Delay waits before the tween first moves, and leaves the value alone meanwhile.
func Delay(d time.Duration) Option { return delayOption(d) }

// Rest waits between one leg and the next, as a lift does at each floor.
func Rest(d time.Duration) Option { return restOption(d) }

// Yoyo goes there and then back along the same curve, each leg in the whole time.
func Yoyo() Option { return yoyoOption{} }

// Times plays the tween n times in all, and at least once. Without [Yoyo], each
// time jumps back to the first value.
func Times(n int) Option { return timesOption(max(n, 1)) }

// Forever plays the tween again and again, until it is stopped.
func Forever() Option { return timesOption(0) }

// timing is a tween's course, in ticks. These names are part of the save format.
type timing struct {
	Delay, Length, Rest int64
	Times               int64 // 0 is for ever
	Yoyo                bool
	Easing              Easing
}

// timingOf switches on types, as a call through the interface would allocate.
func timingOf(w *ecs.World, d time.Duration, options []Option) timing {
	t := timing{Length: max(systems.Ticks(w, d), 1), Times: 1}
	for _, option := range options {
		switch o := option.(type) {
		case Easing:
			o.check()
			t.Easing = o
		case delayOption:
			t.Delay = systems.Ticks(w, time.Duration(o))
		case restOption:
			t.Rest = systems.Ticks(w, time.Duration(o))
		case timesOption:
			t.Times = int64(o)
		case yoyoOption:
			t.Yoyo = true
		}
	}
	return t
}

func (t *timing) validate() error {
	if t.Easing > InOutBounce {
		return fmt.Errorf("a tween has the unknown %v", t.Easing)
	}
	if t.Length < 1 || min(t.Delay, t.Rest, t.Times) < 0 || t.Length+t.Rest < 0 {
		return errors.New("a tween's times are out of range")
	}
	return nil
}

// A moment is what a tween does on one tick.
type moment struct {
	progress float64
	waits    bool // in its delay or a rest
	jumps    bool // back to the first value, before it moves
	last     bool
}

// at returns the moment once a number of ticks, from 1 up, have passed.
func (t *timing) at(elapsed int64) moment {
	moved := elapsed - t.Delay - 1
	leg, step := moved/(t.Length+t.Rest), moved%(t.Length+t.Rest)+1
	if moved < 0 || step > t.Length {
		return moment{waits: true}
	}
	m := moment{jumps: !t.Yoyo && leg > 0 && step == 1}
	played, ends := leg+1, step == t.Length
	if t.Yoyo {
		played /= 2
		if leg%2 == 1 {
			step = t.Length - step
		}
	}
	m.progress, m.last = t.Easing.At(float64(step)/float64(t.Length)), ends && t.Times > 0 && played >= t.Times
	return m
}
