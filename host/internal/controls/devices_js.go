package controls

import (
	"slices"
	"sync"
	"syscall/js"

	"github.com/hajimehoshi/ebiten/v2"
	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/geom"
)

// listen hears an event before Ebitengine's canvas does, for as long as the page lasts.
func listen(event string, hear func(e js.Value)) {
	js.Global().Call("addEventListener", event, js.FuncOf(func(_ js.Value, args []js.Value) any {
		hear(args[0])
		return nil
	}), true)
}

// leaveBrowserItsKeys keeps reloading, zooming and the browser's tools from the
// canvas, which would cancel them.
var leaveBrowserItsKeys = sync.OnceFunc(func() {
	listen("keydown", func(e js.Value) {
		code := e.Get("code").String()
		command := e.Get("ctrlKey").Truthy() || e.Get("metaKey").Truthy()
		// By the character, since the browser's shortcuts follow the layout.
		shortcut := slices.Contains([]string{"r", "R", "l", "+", "=", "-", "0", "I", "J"}, e.Get("key").String())
		if code == "F5" || code == "F11" || code == "F12" || command && shortcut {
			e.Call("stopPropagation")
		}
	})
	listen("wheel", func(e js.Value) {
		if e.Get("ctrlKey").Truthy() {
			e.Call("stopPropagation")
		}
	})
})

// browserKeeps reports whether a key never reaches the game.
func browserKeeps(key input.Key) bool {
	return key == input.KeyF5 || key == input.KeyF11 || key == input.KeyF12
}

// isMainDevice reports whether the player points with a finger, as on a phone.
func (*touchScreen) isMainDevice() bool {
	return js.Global().Call("matchMedia", "(pointer: coarse)").Get("matches").Truthy()
}

// A touchScreen hears the page's events, because Ebitengine misses a touch that
// begins and ends between two frames, and one that is cancelled.
type touchScreen struct {
	fingers []pageFinger
	landed  int // how many ever have, which gives each an ID of its own
}

type pageFinger struct {
	Touch      // in the page's pixels
	identifier float64
	keptUntil  int64 // the tick of Ebitengine that first sees it, or sees it cancelled
	lifted     bool
}

// newTouchScreen gives all hosts the same one, so that the page has one set of listeners.
var newTouchScreen = sync.OnceValue(func() *touchScreen {
	s := new(touchScreen)
	for _, event := range []string{"touchstart", "touchmove", "touchend", "touchcancel"} {
		listen(event, func(e js.Value) {
			changed := e.Get("changedTouches")
			for i := range changed.Length() {
				s.hear(event, changed.Index(i))
			}
		})
	}
	return s
})

func (s *touchScreen) hear(event string, touch js.Value) {
	identifier, at := touch.Get("identifier").Float(), geom.V(touch.Get("clientX").Float(), touch.Get("clientY").Float())
	i := slices.IndexFunc(s.fingers, func(f pageFinger) bool { return f.identifier == identifier && !f.lifted })
	switch {
	case i >= 0:
		f := &s.fingers[i]
		f.Pos, f.Cancelled = at, event == "touchcancel"
		f.lifted = f.Cancelled || event == "touchend"
		if f.Cancelled {
			f.keptUntil = ebiten.Tick()
		}
	case event == "touchstart" && touch.Get("target").Get("tagName").String() == "CANVAS":
		s.forgetLifted()
		s.landed++
		s.fingers = append(s.fingers, pageFinger{Touch: Touch{ID: s.landed, Pos: at}, identifier: identifier, keptUntil: ebiten.Tick()})
	}
}

// forgetLifted keeps a finger until one tick has had the chance to see it.
func (s *touchScreen) forgetLifted() {
	s.fingers = slices.DeleteFunc(s.fingers, func(f pageFinger) bool { return f.lifted && f.keptUntil < ebiten.Tick() })
}

func (s *touchScreen) appendTouches(touches []Touch) []Touch {
	s.forgetLifted()
	if len(s.fingers) == 0 {
		return touches
	}
	// Ebitengine fits the screen into the middle of the body.
	body := js.Global().Get("document").Get("body")
	page := geom.V(body.Get("clientWidth").Float(), body.Get("clientHeight").Float())
	width, height := ebiten.ScreenSize()
	screen := geom.V(float64(width), float64(height))
	scale := max(screen.X/page.X, screen.Y/page.Y)
	for _, f := range s.fingers {
		f.Pos = f.Pos.Sub(page.Scale(.5)).Scale(scale).Add(screen.Scale(.5))
		touches = append(touches, f.Touch)
	}
	return touches
}
