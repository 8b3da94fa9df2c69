//go:build tickwork_dev

package host

import (
	"encoding/json"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"

	"github.com/tickwork/tickwork/engine"
	_ "github.com/tickwork/tickwork/host/embedded" // so that "go mod vendor" copies what the command adds to a build
	"github.com/tickwork/tickwork/host/internal/page"
	"github.com/tickwork/tickwork/host/internal/timeline"
	"github.com/tickwork/tickwork/internal/dev"
	"github.com/tickwork/tickwork/internal/level"
	"github.com/tickwork/tickwork/internal/tuned"
)

// The files named dev are in the builds of "tickwork dev" alone. Package dev has the order of events.

// A devGame plays a host for "tickwork dev". It takes over from the last build,
// outlives the game's panics, and hands over to the next build.
type devGame struct {
	*Host
	send  func(m dev.Message)
	inbox <-chan dev.Message
	place windowPlace

	frames   int
	received dev.Message       // the state of the last build
	report   dev.Message       // of how this one began
	kinds    string            // the definitions of the game that Run was given
	levels   map[string]string // the digest of each that an earlier build has read
	attached *timeline.Timeline

	held    bool
	busy    bool // the command is
	frameAt time.Time
	stopped bool            // by a panic
	blind   bool            // by one in Draw
	kept    json.RawMessage // the latest state that is known to be whole
	keepAt  time.Time

	repeating devLoop
	replay    devReplay
	banner    banner
}

// shownFrame is the first frame by which Ebitengine has shown the window with a picture in it.
const shownFrame = 3

// busyFrame is the least time for a frame while the compiler runs. The ticks keep their rate.
const busyFrame = 50 * time.Millisecond

func runWindow(h *Host, config Config) error {
	link := dev.Command()
	if link == nil {
		return ebiten.RunGame(h)
	}
	d := &devGame{Host: h, send: link.Send, inbox: link.Inbox}
	damage := dev.Damage()
	for _, l := range level.Loaded() {
		for _, warning := range l.Warnings {
			damage = append(damage, warning.Error())
		}
	}
	options := d.place.open(d.ask(dev.Message{Kind: dev.Loaded, Lines: damage}), config.Size)
	if runtime.GOOS == "js" {
		d.received = d.ask(dev.Message{Kind: dev.Opened}) // a page's frame must not wait
		go d.answerWhileHidden()
	}
	return ebiten.RunGameWithOptions(d, options)
}

func (d *devGame) ask(m dev.Message) dev.Message {
	d.send(m)
	return <-d.inbox
}

// answerWhileHidden stands in for the frames that a tab behind the editor does not get.
func (d *devGame) answerWhileHidden() {
	for range time.Tick(50 * time.Millisecond) {
		if page.Hidden() {
			_ = d.serve() // the next frame returns the same error
		}
	}
}

// Update implements [ebiten.Game].
func (d *devGame) Update() error {
	if d.busy && runtime.GOOS != "js" {
		time.Sleep(busyFrame - time.Since(d.frameAt))
	}
	d.frameAt = time.Now()
	if err := d.serve(); err != nil || d.frames <= shownFrame || d.held {
		return err
	}
	if inpututil.IsKeyJustPressed(ebiten.KeyF7) && ebiten.IsKeyPressed(ebiten.KeyShift) {
		d.send(dev.Message{Kind: dev.Afresh})
	} else if inpututil.IsKeyJustPressed(ebiten.KeyF7) && !d.stopped {
		d.guard(d.markLoop)
	}
	return d.play()
}

// serve takes the next step of the start, or else answers the command.
func (d *devGame) serve() error {
	switch d.frames++; d.frames {
	case 1:
		d.start()
	case 2:
		d.place.show()
	case shownFrame:
		d.send(d.report)
		d.last = time.Time{}
	}
	for d.frames >= shownFrame && len(d.inbox) > 0 {
		d.answer(<-d.inbox)
	}
	return d.quit
}

// start runs the first frame, which has no ticks, on the state of the last build.
func (d *devGame) start() {
	d.guard(d.next)
	if d.received.Kind == "" {
		d.received = d.ask(dev.Message{Kind: dev.Opened, Unfocused: d.place.hidden && !d.place.Focused})
	}
	d.kept, d.report = d.received.Data, dev.Message{Kind: dev.Running}
	if d.stopped {
		return
	}
	d.guard(func() {
		d.kinds = kindsOf(d.world)
		d.attach()
		placeHero := d.resume(d.received)
		d.report.Tick = d.world.Tick()
		_ = d.Host.Update() // serve returns the same error
		placeHero()
	})
	d.banner.tell(d.report.Text, d.report.Lines...)
}

// play runs a frame, and now and then gives the command a state to fall back on.
func (d *devGame) play() error {
	if !d.stopped {
		d.guard(func() {
			_ = d.Host.Update() // its error is d.quit
			d.attach()
			d.tellOfReplayCrash()
		})
	}
	if began := time.Now(); !d.stopped && began.After(d.keepAt) {
		state := d.state()
		d.keepAt = began.Add(min(max(time.Second, 200*time.Since(began)), 20*time.Second))
		d.send(dev.Message{Kind: dev.Kept, Data: state, Content: d.place.measure()})
	}
	return d.quit
}

func (d *devGame) answer(m dev.Message) {
	switch m.Kind {
	case dev.Look:
		d.send(dev.Message{Kind: dev.Window, Data: d.place.measure()})
	case dev.Hold:
		d.held = true
		d.send(dev.Message{Kind: dev.State, Data: d.state()})
	case dev.Release:
		d.held, d.last = false, time.Time{}
	case dev.Busy, dev.Idle:
		d.busy = m.Kind == dev.Busy
	case dev.Offer:
		d.send(d.take(m.Text, m.Content))
	case dev.Show:
		d.banner.fault = m.Text
	}
}

// take reads a file of numbers again. Any other file needs a new process.
func (d *devGame) take(path string, content []byte) dev.Message {
	answer := dev.Message{Kind: dev.Passed}
	if d.stopped {
		return answer
	}
	var name string // the longest that fits, as "boss/speed.toml" does better than "speed.toml"
	for _, file := range tuned.Files(d.world) {
		if strings.HasSuffix(path, "/"+file.Name) && len(file.Name) > len(name) {
			name = file.Name
		}
	}
	for _, file := range tuned.Files(d.world) {
		if file.Name == name {
			answer = dev.Message{Kind: dev.Taken, Tick: d.world.Tick()}
			if err := file.Read(content); err != nil {
				answer.Text = err.Error()
				break
			}
		}
	}
	return answer
}

// guard stops the game at a panic, in the last state that was whole.
func (d *devGame) guard(do func()) (ok bool) {
	defer func() {
		cause := recover()
		if cause == nil || d.stopped {
			return
		}
		text := fmt.Sprintf("panic: %v\n\n%s", cause, debug.Stack())
		d.stopped = true
		if d.frames > shownFrame {
			d.guard(d.keepLastWholeTick)
		}
		d.send(dev.Message{Kind: dev.Panic, Text: text})
	}()
	do()
	return true
}

// keepLastWholeTick undoes the tick that a panic has cut short, if any. Without
// a history, the state that was last kept stays.
func (d *devGame) keepLastWholeTick() {
	history := d.history()
	if history == nil {
		return
	}
	if _, last, ok := history.Range(); ok && (d.world.Tick() <= last || history.Rewind(last) == nil) {
		d.kept = d.capture()
	}
}

func (d *devGame) history() *engine.History {
	if d.timeline == nil {
		return nil
	}
	return d.timeline.History()
}

func (d *devGame) state() json.RawMessage {
	if !d.stopped {
		d.guard(func() { d.kept = d.capture() })
	}
	return d.kept
}

// Draw implements [ebiten.Game].
func (d *devGame) Draw(screen *ebiten.Image) {
	if !d.blind && d.driver != nil {
		d.blind = !d.guard(func() { d.Host.Draw(screen) })
	}
	d.banner.draw(screen, d.scale)
}
