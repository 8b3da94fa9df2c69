package host

import (
	"cmp"
	"image"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/systems"
)

// Run plays game in a resizable, high-DPI window until that is closed or
// [Host.Quit] is called. Call it once, from the main goroutine. Having no
// display is an error.
func Run(game *engine.Game, config Config) error {
	size := cmp.Or(config.Size, image.Pt(960, 600))
	ebiten.SetWindowTitle(cmp.Or(config.Title, "Tickwork"))
	ebiten.SetWindowSize(size.X, size.Y)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	if config.Icon != nil {
		ebiten.SetWindowIcon([]image.Image{config.Icon})
	}
	ebiten.SetTPS(ebiten.SyncWithFPS)
	return ebiten.RunGame(New(game, config))
}

// A Host is an [ebiten.Game] that plays an [engine.Game]. Each Update reads the
// input and runs the ticks that the clock owes, whatever Ebitengine's own rate.
type Host struct {
	config Config
	world  *ecs.World
	loop   *engine.Loop
	camera *Camera
	input  Input
	frame  Frame

	timeline  timeline
	inspector inspector

	commands []events.Command // for the next tick
	holds    []holder

	last     time.Time
	elapsed  time.Duration
	scale    float64
	followed ecs.Entity
	centred  bool
	epoch    uint64 // the world's, at the last frame
	quit     error
}

// New returns a host for use inside another [ebiten.Game], which calls its
// Update and Draw. Motion is smoothest after ebiten.SetTPS(ebiten.SyncWithFPS).
func New(game *engine.Game, config Config) *Host {
	if config.Now == nil {
		config.Now = time.Now
	}
	h := &Host{config: config, world: game.World(), camera: NewCamera(config.Camera), scale: 1}
	h.input.init(config, h.camera)
	config.Loop.BeforeTick = h.beforeTick
	h.loop = engine.NewLoop(game, config.Loop)
	h.loop.Play(config.Playback)
	h.timeline = timeline{world: h.world, loop: h.loop, playback: config.Playback}
	if !config.NoTools {
		h.timeline.history = game.KeepHistory(config.History)
	}
	h.inspector.world = h.world
	return h
}

// World returns the game's world.
func (h *Host) World() *ecs.World { return h.world }

// Loop returns the loop, to pause it or change its speed.
func (h *Host) Loop() *engine.Loop { return h.loop }

// Camera returns the camera, whose viewport the host keeps up to date.
func (h *Host) Camera() *Camera { return h.camera }

// Input returns what the player is doing in this frame.
func (h *Host) Input() *Input { return &h.input }

// Elapsed returns the real time between the last frame and this one.
func (h *Host) Elapsed() time.Duration { return h.elapsed }

// Submit keeps commands for the next tick, however many frames away that is.
// Each is applied exactly once, in order.
func (h *Host) Submit(commands ...events.Command) { h.commands = append(h.commands, commands...) }

// Follow makes the camera glide after an entity's position. It jumps there in
// the first frame and after a restore. [ecs.None] frees the camera.
func (h *Host) Follow(e ecs.Entity) { h.followed = e }

// Inspect opens the inspector on an entity. [ecs.None] closes it.
func (h *Host) Inspect(e ecs.Entity) {
	h.inspector.choose(e)
	h.inspector.setOpen(e != ecs.None && !h.config.NoTools)
}

// Quit ends the game: no more ticks run, and [Run] returns err, which may be nil.
func (h *Host) Quit(err error) { h.quit = cmp.Or(h.quit, err, ebiten.Termination) }

// Update implements [ebiten.Game]. It returns an error only after [Host.Quit],
// which is [ebiten.Termination] in place of nil.
func (h *Host) Update() error {
	if h.quit != nil {
		return h.quit
	}
	now := h.config.Now()
	if !h.last.IsZero() {
		h.elapsed = max(now.Sub(h.last), 0)
	}
	h.last = now

	h.input.read(h.elapsed, &h.frame)
	if !h.config.NoTools {
		h.updateTools()
	}
	if h.config.Update != nil {
		epoch := h.world.Epoch()
		h.config.Update(h)
		if h.world.Epoch() != epoch {
			h.timeline.leavePlayback()
		}
	}
	if h.quit == nil {
		h.timeline.advance(h.elapsed)
		h.follow()
	}
	return h.quit
}

func (h *Host) beforeTick() {
	live := h.timeline.goLive()
	for _, held := range h.holds {
		if live {
			held.submit(h.loop, h.world.Epoch())
		}
		held.forgetTap()
	}
	if h.config.Loop.BeforeTick != nil {
		h.config.Loop.BeforeTick()
	}
	h.loop.Submit(h.commands...)
	clear(h.commands)
	h.commands = h.commands[:0]
}

func (h *Host) updateTools() {
	in := &h.input
	if in.take(ToggleInspector) {
		if !h.world.Alive(h.inspector.chosen) {
			h.inspector.chosen = h.followed
		}
		h.inspector.setOpen(!h.inspector.open)
	}
	if h.inspector.open {
		h.inspector.update(in)
	}
	h.timeline.update(in)
	if in.clickedUI {
		h.frame.click(in.point)
	}
	h.timeline.drag(in)
}

func (h *Host) follow() {
	restored := h.epoch != h.world.Epoch()
	h.epoch = h.world.Epoch()
	at, ok := positionOf(h.world, h.followed, h.loop.Fraction())
	switch {
	case !ok:
	case restored || !h.centred:
		h.camera.MoveTo(at)
		h.centred = true
	default:
		h.camera.Follow(at, h.elapsed)
	}
}

func positionOf(w *ecs.World, e ecs.Entity, fraction float64) (geom.Vec, bool) {
	if !w.Uses(systems.Position) || !systems.Position.Has(w, e) {
		return geom.Vec{}, false
	}
	return systems.Position.Get(w, e).Interpolated(w, fraction), true
}

// Draw implements [ebiten.Game]. screen may be a sub-image. The tools, while
// open, take its right and bottom edges, and the game gets the rest.
func (h *Host) Draw(screen *ebiten.Image) {
	f, whole := &h.frame, screen.Bounds()
	f.reset(h, whole)
	free := geom.Rect{Max: f.Size}
	inspector, timeline := free, free
	if h.inspector.open {
		free.Max.X -= min(inspectorWidth, math.Floor(f.Size.X/2))
		inspector.Min.X = free.Max.X
	}
	showTimeline := h.timeline.open || h.inspector.open
	if showTimeline {
		free.Max.Y -= timelineHeight
		timeline.Min.Y, inspector.Max.Y = free.Max.Y, free.Max.Y
	}

	if view := f.pixels(free).Intersect(whole); !view.Empty() {
		h.camera.SetViewport(view, h.scale)
		f.begin(screen, view)
		if h.inspector.open {
			f.overlay = &h.inspector
		}
		if h.config.Background.A > 0 {
			f.Screen.Fill(h.config.Background)
		}
		if h.config.Draw != nil {
			h.config.Draw(f)
		}
		f.Flush()
	}

	f.begin(screen, whole)
	if h.inspector.open {
		h.inspector.draw(f, inspector)
	}
	if showTimeline {
		h.timeline.draw(f, timeline)
	}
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
