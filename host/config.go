package host

import (
	"image"
	"image/color"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/geom"
)

// Config sets up a [Host]. The zero value is valid.
type Config struct {
	// Title, Size and Icon are the window's, and only [Run] uses them. Size is
	// in points, 960 by 600 by default.
	Title string
	Size  image.Point
	Icon  image.Image

	// Start is called once, before the first frame. It is the place to show a
	// title menu, and to observe the events that shake the camera or emit particles.
	Start func(h *Host)
	// Update is called once a frame, before that frame's ticks, paused or not.
	// It turns input into commands, and must not change the world in other ways.
	Update func(h *Host)
	// Draw is called once a frame to draw the world.
	Draw func(f *Frame)
	// Background fills the screen before Draw. By default nothing does.
	Background color.NRGBA
	Camera     CameraConfig
	// Theme is the look of menus, notices, cards and buttons, and has the fonts.
	Theme Theme
	// Translate, if set, returns the game's own wording of a text, or "" to leave it. It
	// gets the engine's [Phrases], the words of the game's menus, notices and buttons,
	// and what is given to [Host.Translate] or [Frame.Printf]. It is asked in each frame,
	// so the language can change at any time.
	Translate func(text string) string
	// Transition draws over the game during a scene.ChangeLevelAfter that has time before
	// the change. progress goes from 0 to 1, where the level changes, and on to 2. It is
	// a [Fade] to black by default; see also [Wipe].
	Transition func(f *Frame, progress float64)
	// PauseMenu, if set, makes the menu that [ToggleMenu] opens. A player on a
	// touch screen gets a button for it. With no Title it is "Paused", or "Menu" in a
	// match, where it also says that the match goes on.
	PauseMenu func(h *Host) Menu
	// StateMenus makes the menus of a game's scene states, such as a title or a
	// game over. One opens when the game comes into its state, by a load or a
	// rewind too, and closes when the game leaves it. It needs scene.Plugin.
	StateMenus map[string]func(h *Host) Menu
	// Sound, if set, is told after each frame's ticks whether the game's time
	// stands still, and which cells the camera shows. An *audio.Mixer is one.
	Sound interface {
		Follow(w *ecs.World, paused bool, view geom.Rect)
	}

	// Keys adds the game's own controls to [DefaultKeys], and replaces those
	// that it names. A control with no keys is switched off.
	Keys Keymap
	// KeyStore, if set, keeps the keys that the player rebinds from one run to the next.
	KeyStore KeyStore
	// StickDeadZone is the tilt, below 1, up to which a stick counts as centred. It is 0.2 by default.
	StickDeadZone float64
	// OverUI reports whether the game's own UI covers a pixel of the screen, so
	// that a click there does not reach the world. A [Frame.Panel] needs none.
	OverUI func(pixel image.Point) bool

	Loop engine.LoopConfig
	// History sets up what the timeline keeps, in place of any other history.
	History engine.HistoryConfig
	// Playback, if set, supplies the ticks in place of the player, and the
	// timeline seeks in it. At its end the game pauses; resuming plays on live.
	Playback *engine.Playback
	// Session, if set, is a match that supplies the ticks, and the game must be its
	// Game. No menu pauses it, and there is no timeline. The inspector gains a page.
	// While it loads, a bar takes the place of Update and Draw. Package lobby sets it.
	Session Session
	// NoNotice leaves it to the game to show the session's notice, such as "Connecting…", and its bar.
	NoNotice bool
	// NoTools removes the inspector, the timeline, their keys and the history. It is
	// always set in what "tickwork build" writes, by the build tag tickwork_release.
	NoTools bool

	// Now is the clock, [time.Now] by default.
	Now func() time.Time
	// Devices is called once a frame in place of reading the real ones. With
	// Now, it lets a test play the game without a display.
	Devices func() Devices
}
