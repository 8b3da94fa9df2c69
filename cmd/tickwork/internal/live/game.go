package live

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/tickwork/tickwork/internal/dev"
)

// A stage is where games run: on the desktop, or in a browser.
type stage interface {
	// launch returns a game that has said hello. old may be nil, or have ended.
	launch(ctx context.Context, program string, old *game) (*game, error)
	// visits tells when someone asks for a game, by opening the page.
	visits() <-chan struct{}
	close()
}

// answerTime is how long a game may be silent before it is taken to hang.
const answerTime = 5 * time.Second

// A game is one process or page. Nil is one that has ended and left nothing.
type game struct {
	program  string
	pid      int
	damage   []string // the bad files that it does without
	hangs    bool
	farewell string // what a page's game wrote to standard error

	outbox  chan dev.Message
	answers chan dev.Message
	kill    func()
	ended   chan struct{}
	cause   error // once it has ended: nil if that was as it should be

	lock          sync.Mutex
	state, window []byte        // the latest that are known
	panicked      []dev.Message // before it was adopted
	running       bool
	early         string // a panic before its first picture
	hear          func(m dev.Message)
}

func newGame() *game {
	return &game{outbox: make(chan dev.Message, 64), answers: make(chan dev.Message, 64), ended: make(chan struct{})}
}

// end is called once, by the stage.
func (g *game) end(cause error) {
	g.cause = cause
	close(g.ended)
}

// talk carries messages both ways, until the game's side is closed.
func (g *game) talk(in *json.Decoder, out io.Writer) {
	go func() {
		for encoder := json.NewEncoder(out); ; {
			select {
			case m := <-g.outbox:
				_ = encoder.Encode(m) // the reader sees a broken link too
			case <-g.ended:
				return
			}
		}
	}()
	for {
		var m dev.Message
		if in.Decode(&m) != nil {
			return
		}
		if m.Kind == dev.Stopped {
			g.farewell = m.Text
			return
		}
		g.receive(m)
	}
}

func (g *game) receive(m dev.Message) {
	g.lock.Lock()
	defer g.lock.Unlock()
	switch m.Kind {
	case dev.Kept:
		g.state, g.window = m.Data, m.Content
	case dev.Panic, dev.Afresh:
		if !g.running {
			g.early = m.Text
		}
		if g.hear != nil {
			g.hear(m)
		} else {
			g.panicked = append(g.panicked, m)
		}
	default:
		g.running = g.running || m.Kind == dev.Running
		select {
		case g.answers <- m:
		default: // nobody has asked
		}
	}
}

// adopt has hear told of the game's panics and wishes, earlier ones too.
func (g *game) adopt(hear func(m dev.Message)) {
	g.lock.Lock()
	defer g.lock.Unlock()
	g.hear = hear
	for _, m := range g.panicked {
		hear(m)
	}
}

// firstPanic returns the text of a panic that came before the first picture, or "".
func (g *game) firstPanic() string {
	g.lock.Lock()
	defer g.lock.Unlock()
	return g.early
}

func (g *game) alive() bool {
	if g == nil {
		return false
	}
	select {
	case <-g.ended:
		return false
	default:
		return true
	}
}

// quit reports whether the game has ended as it should.
func (g *game) quit() bool { return g != nil && !g.alive() && g.cause == nil }

func (g *game) lastWords() string { return g.cause.Error() }

func (g *game) stop() {
	if g.alive() {
		g.kill()
		<-g.ended
	}
}

// send never waits for the game.
func (g *game) send(m dev.Message) {
	if g.alive() {
		select {
		case g.outbox <- m:
		default:
		}
	}
}

// await returns the next message of one of the kinds.
func (g *game) await(ctx context.Context, kinds ...dev.Kind) (dev.Message, error) {
	for {
		select {
		case m := <-g.answers:
			if slices.Contains(kinds, m.Kind) {
				return m, nil
			}
		case <-g.ended:
			if g.cause == nil {
				return dev.Message{}, errQuit
			}
			return dev.Message{}, g.cause
		case <-ctx.Done():
			return dev.Message{}, context.Cause(ctx)
		}
	}
}

var errSilent = errors.New("the game does not answer")

// ask is send and await for a game that may hang. It waits for such a one only once, until that answers after all.
func (g *game) ask(ctx context.Context, m dev.Message, kinds ...dev.Kind) (dev.Message, error) {
	for g.alive() && len(g.answers) > 0 { // to questions that were given up
		<-g.answers
		g.hangs = false
	}
	if !g.alive() || g.hangs {
		return dev.Message{}, errSilent
	}
	ctx, cancel := context.WithTimeoutCause(ctx, answerTime, errSilent)
	defer cancel()
	g.send(m)
	answer, err := g.await(ctx, kinds...)
	g.hangs = errors.Is(err, errSilent)
	return answer, err
}

// keep notes a state and a window's place, unless they are nil, and returns the latest of each.
func (g *game) keep(state, window []byte) (latestState, latestWindow []byte) {
	if g == nil {
		return nil, nil
	}
	g.lock.Lock()
	defer g.lock.Unlock()
	if state != nil {
		g.state = state
	}
	if window != nil {
		g.window = window
	}
	return g.state, g.window
}

// look returns the window's place, as it is or as it was last known.
func (g *game) look(ctx context.Context) []byte {
	answer, _ := g.ask(ctx, dev.Message{Kind: dev.Look}, dev.Window)
	_, window := g.keep(nil, answer.Data)
	return window
}

// hold stops the game's time, and returns its state as it is or as it was last known.
func (g *game) hold(ctx context.Context) []byte {
	answer, _ := g.ask(ctx, dev.Message{Kind: dev.Hold}, dev.State)
	state, _ := g.keep(answer.Data, nil)
	return state
}
