package host

import (
	"cmp"
	"image"
	"math"
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/host/internal/controls"
	"github.com/tickwork/tickwork/host/internal/menu"
	"github.com/tickwork/tickwork/host/internal/timeline"
	"github.com/tickwork/tickwork/host/internal/ui"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/tuned"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/systems"
)

// Run plays game in a resizable, high-DPI window until that is closed or
// [Host.Quit] is called. Call it once, from the main goroutine. Having no
// display is an error, and [Config.Start] is then not called.
func Run(game *engine.Game, config Config) error {
	size := cmp.Or(config.Size, image.Pt(960, 600))
	ebiten.SetWindowTitle(cmp.Or(config.Title, "Tickwork"))
	ebiten.SetWindowSize(size.X, size.Y)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	if config.Icon != nil {
		ebiten.SetWindowIcon([]image.Image{config.Icon})
	}
	ebiten.SetTPS(ebiten.SyncWithFPS)
	h := &Host{scale: 1}
	h.Switch(game, config) // so that the game begins only once there is a window
	return runWindow(h, config)
}

// A Host is an [ebiten.Game] that plays an [engine.Game]. Each Update reads the
// input and runs the ticks that the clock owes, whatever Ebitengine's own rate.
type Host struct {
	config Config
	game   *engine.Game
	world  *ecs.World
	loop   *engine.Loop
	camera *Camera
	input  controls.Reader
	frame  Frame

	driver       driver
	timeline     *timeline.Timeline // nil if the driver has none
	timelineOpen bool
	inspector    *inspectorTool
	menus        *menu.Stack
	words        ui.Words
	visit        stateVisit // for which a state's menu was last opened
	reopenAt     int64      // the tick at which a CommandItem should have ended that visit, or 0

	holds   []holder
	tunings []uint64 // the digest of each tuning file in the last frame

	selection selection
	follower  follower
	particles Particles

	last     time.Time
	elapsed  time.Duration
	realTime time.Duration
	scale    float64
	shown    moment // the latest that has been drawn, or notShown
	leave    func() // stops the world's notices
	quit     error
	next     func() // begins the game that Switch has asked for
}

// A moment is a point between two ticks: the one before tick, at fraction 0, and tick itself.
type moment struct {
	tick     int64
	fraction float64
	time     time.Duration // the game's, which leaves out frozen ticks
}

// notShown stands for a state that has just replaced the one that was drawn.
var notShown = moment{tick: -1}

func momentOf(w *ecs.World, fraction float64) moment {
	at := systems.Duration(w, systems.Clock(w))
	if !systems.Frozen(w, ecs.None) {
		at -= time.Duration((1 - fraction) * w.Delta() * float64(time.Second))
	}
	return moment{w.Tick(), fraction, max(at, 0)}
}

// New returns a host for use inside another [ebiten.Game], which calls its
// Update and Draw. Motion is smoothest after ebiten.SetTPS(ebiten.SyncWithFPS).
func New(game *engine.Game, config Config) *Host {
	h := &Host{scale: 1}
	h.begin(game, config)
	return h
}

// Switch has the host play another game from the next frame on, as if it were new:
// to go from a title screen into a match, say, and back. The window stays, and so do
// the keys that are down and, with no KeyStore, those that the player has rebound.
// config.Start is called then, so give a game that no host has played. A session that
// the host leaves is still yours to close.
func (h *Host) Switch(game *engine.Game, config Config) {
	h.next = func() { h.begin(game, config) }
}

// begin forgets all but the display's scale and what [controls.Reader.Configure] keeps.
func (h *Host) begin(game *engine.Game, config Config) {
	if config.Now == nil {
		config.Now = time.Now
	}
	config.NoTools = config.NoTools || !hasTools
	if h.leave != nil {
		h.leave()
	}
	*h = Host{config: config, game: game, world: game.World(), camera: NewCamera(config.Camera), scale: h.scale, input: h.input}
	h.words.Translate = config.Translate
	h.menus, h.inspector = menu.NewStack(&h.input, &h.words), h.newInspector()
	h.input.Configure(controls.Config{
		Keys: config.Keys, Store: config.KeyStore, DeadZone: config.StickDeadZone, OverUI: config.OverUI, Devices: config.Devices,
		HasPauseMenu: config.PauseMenu != nil, Camera: h.camera, Words: &h.words, Warn: h.menus.Warn,
	})
	if config.Session != nil {
		h.driveSession(game)
	} else {
		h.driveLocally(game)
	}
	h.shown, h.leave = momentOf(h.world, 0), h.world.OnReplace(h.replaced)
	if h.world.Uses(scene.LevelChanged) {
		scene.LevelChanged.Observe(h.world, func(events.Effect[string]) { h.particles.Clear() })
	}
	if config.Start != nil {
		config.Start(h)
	}
	h.showStateMenu()
}

// World returns the game's world.
func (h *Host) World() *ecs.World { return h.world }

// Loop returns the loop, to pause it or change its speed. A match has neither:
// there the loop runs nothing.
func (h *Host) Loop() *engine.Loop { return h.loop }

// Camera returns the camera, whose viewport the host keeps up to date.
func (h *Host) Camera() *Camera { return h.camera }

// Input returns what the player is doing in this frame.
func (h *Host) Input() *Input { return &h.input.Input }

// TakeKeyboard hides the keys that are down from the rest of the frame's [Input], and until they
// are let go. Call it in each frame in which the player is typing into a toolkit's text field.
// Meanwhile no key calls a button's OnPress.
func (h *Host) TakeKeyboard() { h.input.TakeKeyboard() }

// Elapsed returns the real time between the last frame and this one.
func (h *Host) Elapsed() time.Duration { return h.elapsed }

// Particles returns the host's particles, which it draws. They move by the game's
// time, which a freeze stops, and a load or a rewind clears them.
func (h *Host) Particles() *Particles { return &h.particles }

// Submit keeps commands for the next tick, however many frames away that is.
// Each is applied exactly once, in order. Alone, this is [engine.Loop.Submit]: a
// save holds those that wait, a load puts its own in their place, and a rewind drops them.
func (h *Host) Submit(commands ...events.Command) { h.driver.submit(commands) }

// Quit ends the game: no more ticks run, and [Run] returns err, which may be nil.
func (h *Host) Quit(err error) { h.quit = cmp.Or(h.quit, err, ebiten.Termination) }

// Update implements [ebiten.Game]. It returns an error only after [Host.Quit],
// which is [ebiten.Termination] in place of nil.
func (h *Host) Update() error {
	if h.quit != nil {
		return h.quit
	}
	if h.next != nil {
		h.next()
	}
	now := h.config.Now()
	if !h.last.IsZero() {
		h.elapsed = max(now.Sub(h.last), 0)
	}
	h.last, h.realTime = now, h.realTime+h.elapsed

	h.followTuning()
	h.readInput()
	epoch := h.world.Epoch()
	h.updateMenu()
	if h.config.Update != nil && !h.isLoading() {
		h.config.Update(h)
	}
	if h.world.Epoch() != epoch && h.timeline != nil {
		h.timeline.LeavePlayback()
	}
	if h.quit == nil {
		h.advance()
		h.showStateMenu()
	}
	return h.quit
}

// readInput reads the devices, and lets the tools take what is theirs.
func (h *Host) readInput() {
	h.input.Selects = h.selection.nextFrame()
	h.input.Read(h.elapsed, &h.frame.hud.Areas)
	epoch := h.world.Epoch()
	if !h.config.NoTools {
		h.updateTools()
	}
	if h.world.Epoch() != epoch { // by the timeline
		h.CloseMenu()
	}
}

// advance runs the frame's ticks, and then moves all that follows them.
func (h *Host) advance() {
	before := h.lastShown()
	h.driver.advance(h.elapsed, h.menus.Pauses())
	if h.shown == notShown {
		before = h.now()
	}
	now := h.now()
	h.selection.refresh(h.world)
	h.particles.Advance(now.time - before.time)
	h.follower.move(h.world, h.camera, now.fraction, h.offset(h.follower.entity), h.elapsed)
	h.camera.Advance(h.elapsed)
	if h.config.Sound != nil {
		h.config.Sound.Follow(h.world, h.driver.paused(), h.camera.Visible())
	}
}

func (h *Host) lastShown() moment {
	if h.shown == notShown {
		return h.now()
	}
	return h.shown
}

// now returns the moment to draw. Within a tick it never goes back, as the
// loop's fraction does after a pause.
func (h *Host) now() moment {
	now := momentOf(h.world, h.driver.fraction())
	if now.tick != h.shown.tick || now.fraction > h.shown.fraction {
		h.shown = now
	}
	return h.shown
}

// replaced drops what belonged to the state before a load, a restore or a rewind.
func (h *Host) replaced(_ *ecs.World, r ecs.Replacement) {
	if !r.Jump() {
		return
	}
	if r.Why != ecs.Rewound { // or those events did happen
		h.inspector.ForgetEvents()
	}
	h.shown, h.visit.interrupted = notShown, true
	h.resendHolds()
	h.holds = slices.DeleteFunc(h.holds, holder.hasTarget)
	h.particles.Clear()
	clear(h.frame.glides.now)
	h.selection.chosen, h.selection.entities = nil, nil
	h.follower.gliding = false
}

// beforeTick puts the held input of the coming tick ahead of the commands that wait.
// live is false if the tick is not the player's, as in a playback.
func (h *Host) beforeTick(live bool) {
	if live && !h.InMatch() {
		tuned.Apply(h.world) // a load or a rewind may have brought older numbers
	}
	h.follower.watch(h.world, h.camera)
	for _, held := range slices.Backward(h.holds) {
		if command, changed := held.next(live); changed {
			h.driver.submitFirst(command)
		}
	}
	if h.config.Loop.BeforeTick != nil {
		h.config.Loop.BeforeTick()
	}
}

// Draw implements [ebiten.Game]. screen may be a sub-image. The tools, while
// open, take its right and bottom edges, and the game gets the rest.
func (h *Host) Draw(screen *ebiten.Image) {
	(*core.World)(h.world).Read(func() { h.draw(screen) }) // so the history need not look for edits in what is drawn
}

func (h *Host) draw(screen *ebiten.Image) {
	f, whole := &h.frame, screen.Bounds()
	f.reset(h, whole)
	areas := h.layOut(f.Size)
	if view := f.hud.Pixels(areas.game).Intersect(whole); !view.Empty() {
		h.camera.SetViewport(view, h.scale)
		f.begin(screen, view)
		f.beginWorld()
		pauseButton := h.placePauseButton(f)
		if h.config.Background.A > 0 {
			f.Screen.Fill(h.config.Background)
		}
		if h.config.Draw != nil && !h.isLoading() {
			h.config.Draw(f)
		}
		h.drawSelectionBox(f)
		h.drawTransition(f)
		h.drawOverGame(f, pauseButton)
		f.Flush()
	}
	f.begin(screen, whole)
	h.drawTools(f, areas)
	f.Flush()
}

// Layout implements [ebiten.Game] with one pixel of the screen to each of the
// display's. A host whose Layout is never called draws one pixel to a point.
func (h *Host) Layout(width, height int) (screenWidth, screenHeight int) {
	if monitor := ebiten.Monitor(); monitor != nil {
		h.scale = monitor.DeviceScaleFactor()
	}
	return max(int(math.Ceil(float64(width)*h.scale)), 1), max(int(math.Ceil(float64(height)*h.scale)), 1)
}
