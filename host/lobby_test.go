package host_test

import (
	"bytes"
	"log"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/host/lobby"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/netplay/nettest"
	"github.com/tickwork/tickwork/scene"
	"github.com/tickwork/tickwork/slots"
)

var cargo = ecs.NewResource[[]byte]("cargo")

// A club is windows with lobbies, on one simulated network.
type club struct {
	*nettest.Network
	t       *testing.T
	windows []*window
	cargo   int  // bytes in each game's state
	seated  bool // player 1, in the game that is played alone
	logged  bytes.Buffer
}

// A machine is what a restarted program finds again.
type machine struct {
	line  *nettest.Line
	store *slots.Store
}

type window struct {
	*rig
	machine
	club    *club
	lobby   *lobby.Lobby
	session *netplay.Session
	*view
}

// A view counts the calls of the game's own Update and Draw.
type view struct{ updates, draws int }

func newClub(t *testing.T) *club {
	n := &club{Network: nettest.New(nettest.Config{Frame: oneTick}), t: t}
	log.SetOutput(&n.logged)
	t.Cleanup(func() { log.SetOutput(os.Stderr) })
	return n
}

func (n *club) newGame() *engine.Game {
	return newGame(netplay.Roster, scene.Plugin, func(w *ecs.World) {
		w.Use(cargo)
		*cargo.Get(w) = make([]byte, n.cargo)
		netplay.AllowBroadcasts(w, poke, steer)
		scene.DefineState(w, scene.State{Name: "lost"})
		poke.On(w, events.Default, func(w *ecs.World, e *events.Event[geom.Vec]) { scene.ChangeState(w, "lost") })
	})
}

func (n *club) newMachine() machine {
	return machine{n.Line(nettest.Quality{RoundTrip: 40 * time.Millisecond}), slots.OpenDir(n.t.TempDir())}
}

func (n *club) open(m machine, join string) *window {
	w := &window{rig: &rig{t: n.t, screen: ebiten.NewImage(390, 844)}, machine: m, club: n}
	items := func(title string) func(*host.Host) host.Menu {
		return func(*host.Host) host.Menu { return host.Menu{Title: title, Items: w.lobby.Items()} }
	}
	w.lobby = lobby.New(lobby.Config{
		NewGame: n.newGame, Join: join, Store: m.store,
		Match: netplay.Config{URLs: []string{nettest.Relay}, Transport: m.line, Patience: 5 * time.Second},
		View: func(_ *engine.Game, session *netplay.Session) host.Config {
			shown := new(view)
			w.session, w.view = session, shown
			return host.Config{
				Now:     func() time.Time { return time.Unix(1, 0).Add(n.Now()) },
				Devices: func() host.Devices { return w.devices },
				Update:  func(*host.Host) { shown.updates++ },
				Draw: func(*host.Frame) {
					shown.draws++
					assert.Equal(n.t, shown.updates > 0, true)
				},
				PauseMenu: items("Pause"), StateMenus: map[string]func(*host.Host) host.Menu{"lost": items("Game over")},
			}
		},
	})
	alone := n.newGame()
	if n.seated {
		netplay.JoinAlone(alone, "Ann")
	}
	game, config, err := w.lobby.Start(alone)
	assert.NoError(n.t, err)
	w.Host, n.windows = host.New(game, config), append(n.windows, w)
	n.pass(oneTick)
	return w
}

func (n *club) pass(d time.Duration) {
	for range d / oneTick {
		n.Run(oneTick)
		for _, w := range n.windows {
			w.frame(0, w.devices.Pressed...)
			w.devices = host.Devices{}
		}
	}
}

func (w *window) close() {
	assert.NoError(w.t, w.lobby.Close())
	w.club.windows = slices.DeleteFunc(w.club.windows, func(o *window) bool { return o == w })
}

func (w *window) use(devices host.Devices) {
	w.devices = devices
	w.club.pass(2 * oneTick)
}

func (w *window) key(keys ...input.Key) {
	for _, key := range keys {
		if strings.HasPrefix(key.String(), "gamepad") {
			w.use(host.Devices{Gamepads: []host.Gamepad{{Held: []input.Key{key}}}})
		} else {
			w.use(host.Devices{Pressed: []input.Key{key}})
		}
	}
}

// tap touches buttons, and lets half a second pass after each.
func (w *window) tap(labels ...string) {
	w.t.Helper()
	for _, label := range labels {
		w.use(host.Devices{Touches: []host.Touch{{Pos: w.button(label).Center()}}})
		w.club.pass(500 * time.Millisecond)
	}
}

func (w *window) online(item string) {
	w.t.Helper()
	w.key(input.KeyEscape)
	w.tap("Play online", item)
}

// host makes a match, and returns its code as the screen shows it.
func (w *window) host() string {
	w.t.Helper()
	w.online("Host a game")
	return regexp.MustCompile(`\w{4} \w{4}`).FindString(w.MenuAndToolText())
}

func (w *window) wantPlaying(players int) {
	w.t.Helper()
	assert.Equal(w.t, []any{w.InMatch(), w.InMenu(), len(netplay.Players(w.World())), w.draws > 0}, []any{true, false, players, true})
}

func TestACodeIsEnteredByKeysGamepadOrTouch(t *testing.T) {
	for device, enter := range map[string]func(w *window, code string){
		"keys": func(w *window, code string) {
			w.use(host.Devices{Typed: []rune("wo"), Pressed: []input.Key{input.KeyW}})
			w.use(host.Devices{Typed: []rune(" "), Pressed: []input.Key{input.KeySpace}})
			w.wantShown("W••• ••••", "No code has O in it.")
			w.key(input.KeyBackspace, input.KeyBackspace)
			w.use(host.Devices{Typed: []rune(strings.ToLower(code))})
		},
		"gamepad": func(w *window, code string) {
			w.key(input.KeyGamepadA, input.KeyGamepadUp, input.KeyGamepadUp, input.KeyGamepadA, input.KeyGamepadDown, input.KeyGamepadDown)
			at := 0
			for _, symbol := range strings.ReplaceAll(code, " ", "") {
				to := strings.IndexRune(netplay.CodeAlphabet, symbol)
				w.key(slices.Repeat([]input.Key{input.KeyGamepadLeft}, (at%6-to%6+6)%6)...)
				w.key(slices.Repeat([]input.Key{input.KeyGamepadDown}, max(to/6-at/6, 0))...)
				w.key(slices.Repeat([]input.Key{input.KeyGamepadUp}, max(at/6-to/6, 0))...)
				w.key(input.KeyGamepadA)
				at = to
			}
		},
		"touch": func(w *window, code string) {
			assert.Equal(w.t, min(w.button("9").Size().X, w.button("9").Size().Y) >= 44, true)
			w.tap("X", "Erase")
			w.tap(strings.Split(strings.ReplaceAll(code, " ", ""), "")...)
		},
	} {
		t.Run(device, func(t *testing.T) {
			n := newClub(t)
			ann, bo := n.open(n.newMachine(), ""), n.open(n.newMachine(), "")
			code := ann.host()
			bo.online("Name")
			bo.use(host.Devices{Typed: []rune("Bo"), Pressed: []input.Key{input.KeyEnter}})
			bo.tap("Join with a code")
			enter(bo, code)
			n.pass(time.Second)
			ann.tap("I am ready")
			ann.wantShown("Player 1 (you): ready", "Bo: not ready", "I am not ready")
			assert.Equal(t, ann.updates+ann.draws, 0)
			bo.key(input.KeyGamepadA)
			n.pass(time.Second)
			ann.wantPlaying(2)
			bo.wantPlaying(2)
		})
	}
}

func TestAQuickMatchARematchAndLeaving(t *testing.T) {
	n := newClub(t)
	ann, bo := n.open(n.newMachine(), ""), n.open(n.newMachine(), "")
	ann.Submit(steer.For(events.Broadcast, geom.V(7, 0)))
	n.pass(time.Second)
	ann.online("Quick match")
	ann.wantShown("Waiting for players: 1 of 2")
	assert.Equal(t, strings.Contains(ann.MenuAndToolText(), "Player 1"), false)
	bo.online("Quick match")
	n.pass(time.Second)
	ann.wantPlaying(2)
	assert.Equal(t, *heading.Get(ann.World()), geom.Vec{})

	for range 2 {
		bo.Submit(poke.For(events.Broadcast, geom.Vec{}))
		n.pass(time.Second)
		ann.wantShown("Game over")
		ann.tap("Rematch", "Rematch")
		bo.wantShown("wants a rematch.")
		ann.tap("Cancel")
		bo.tap("Rematch", "Rematch")
		bo.wantShown("(you): ready", ": playing")
		ann.tap("Rematch", "Rematch")
		n.pass(time.Second)
		ann.wantPlaying(2)
		bo.wantPlaying(2)
	}

	ann.key(input.KeyEscape)
	ann.tap("Leave", "Leave")
	bo.wantPlaying(1)
	assert.Equal(t, []any{ann.InMatch(), *heading.Get(ann.World())}, []any{false, geom.V(7, 0)})
	ann.online("Back")
	ann.tap("Play online")
	ann.wantHidden("Rejoin")
}

func TestARestartedProgramOffersItsMatchAndGetsItsSeat(t *testing.T) {
	n := newClub(t)
	ann := n.open(n.newMachine(), "")
	code := ann.host()
	ann.tap("I am ready")
	bo := n.open(n.newMachine(), code)
	n.pass(time.Second)
	second := n.open(bo.machine, code)
	n.pass(time.Second)
	assert.Equal(t, []events.Player{bo.Player(), second.Player()}, []events.Player{2, 3})
	bo.close()
	bo = n.open(bo.machine, "")
	bo.online("Rejoin " + code)
	bo.wantPlaying(3)
	assert.Equal(t, bo.Player(), 2)
}

func TestAFailureIsOneSentenceWithAWayOnAndTheLogHasTheError(t *testing.T) {
	n := newClub(t)
	ann, bo := n.open(n.newMachine(), ""), n.open(n.newMachine(), "")
	ann.line.Cut(10 * time.Second)
	ann.online("Host a game")
	n.pass(3 * time.Second)
	ann.wantShown("Still trying…", "Cancel")
	n.pass(7 * time.Second)
	assert.Equal(t, ann.MenuAndToolText(), "The server cannot be reached.\nTry again\nBack")
	assert.Equal(t, strings.Count(n.logged.String(), "the line is cut"), 1)
	ann.tap("Try again", "I am ready")
	code := ann.session.Code()

	bo.online("Join with a code")
	bo.use(host.Devices{Typed: []rune(code[:7] + map[bool]string{true: "C", false: "B"}[code[7] == 'B'])})
	n.pass(time.Second)
	bo.wantShown("There is no such match.")
	bo.tap("Change the code", code[7:])
	n.pass(time.Second)
	bo.wantPlaying(2)

	bo.line.Cut(2 * time.Second)
	n.pass(time.Second)
	notice := maps.Collect(bo.Texts())["The connection is lost. Reconnecting…"]
	assert.Equal(t, notice.Min.Y > 200 && notice.Max.Y < 400, true) // clear of a phone's HUD and of its controls
	bo.key(input.KeyEscape)
	n.pass(4 * time.Second)
	bo.wantShown("Pause") // a short break takes no screen away
	ann.line.Cut(8 * time.Second)
	n.pass(9 * time.Second)
	ann.wantShown("The connection to the match was lost.")
	ann.tap("Try again")
	n.pass(3 * time.Second)
	ann.wantPlaying(2)
	assert.Equal(t, []any{ann.session.Code(), ann.Player()}, []any{code, events.Player(1)})

	ann.line.Cut(time.Hour)
	n.pass(6 * time.Second)
	ann.tap("Back")
	assert.Equal(t, []bool{ann.InMatch(), ann.InMenu(), ann.draws > 0}, []bool{false, false, true})
}

// That holds with a lobby, and for a session that is given to the host.
func TestAJoinerSeesABarAndThenThePresent(t *testing.T) {
	n := newClub(t)
	n.cargo = 300_000
	ann := n.open(n.newMachine(), nettest.URL)
	n.pass(time.Second)
	ann.Submit(steer.For(events.Broadcast, geom.V(7, 0)))
	n.pass(5 * time.Second)

	slow := nettest.Quality{RoundTrip: 40 * time.Millisecond, Down: 1_000_000}
	bo := n.open(machine{n.Line(slow), ann.store}, nettest.URL)
	session, err := netplay.Join(n.newGame, netplay.Config{URLs: []string{nettest.URL}, Transport: n.Line(slow)})
	assert.NoError(t, err)
	var seen []geom.Vec
	look := func(w *ecs.World) { seen = append(seen, *heading.Get(w)) }
	plain := newRig(t, session.Game(), host.Config{
		Session: session, Update: func(h *host.Host) { look(h.World()) }, Draw: func(f *host.Frame) { look(f.World) },
	})
	var bars [2][]float64
	for range 250 {
		n.pass(oneTick)
		plain.frame(oneTick)
		for i, h := range []*host.Host{bo.Host, plain.Host} {
			bars[i] = append(bars[i], h.BarWidth())
		}
		if bo.draws > 0 {
			look(bo.World())
		}
	}
	assert.Equal(t, slices.Compact(seen), []geom.Vec{geom.V(7, 0)})
	for _, widths := range bars {
		widths = slices.Compact(slices.DeleteFunc(widths, func(w float64) bool { return w == 0 }))
		assert.Equal(t, len(widths) > 50 && slices.IsSorted(widths), true)
	}
	bo.wantPlaying(3)
}

func TestALobbyRefusesWhatCannotWork(t *testing.T) {
	n := newClub(t)
	assert.Panics(t, "Match.URLs", func() { lobby.New(lobby.Config{NewGame: n.newGame}) })
	for join, word := range map[string]string{"BCDF": "is not a code", "http://host/name": "ws://HOST:PORT/NAME"} {
		_, _, err := lobby.New(lobby.Config{
			NewGame: n.newGame, View: func(*engine.Game, *netplay.Session) host.Config { return host.Config{} },
			Match: netplay.Config{URLs: []string{"ws://127.0.0.1:1"}}, Join: join,
		}).Start(n.newGame())
		assert.Mentions(t, err, word)
	}
}

func TestAPlayerWhoJoinedAloneIsStillPlayer1AfterAMatch(t *testing.T) {
	for seated, want := range map[bool][]events.Player{false: {0}, true: {1}} {
		n := newClub(t)
		n.seated = seated
		w := n.open(n.newMachine(), "")
		before := slices.Clone(netplay.Players(w.World()))
		w.host()
		w.tap("Leave")
		var senders []events.Player
		poke.On(w.World(), events.Default, func(w *ecs.World, _ *events.Event[geom.Vec]) { senders = append(senders, events.Sender(w)) })
		w.Submit(poke.For(events.Broadcast, geom.Vec{}))
		n.pass(2 * oneTick)
		assert.Equal(t, senders, want)
		assert.Equal(t, netplay.Players(w.World()), before)
	}
}
