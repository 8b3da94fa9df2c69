package live

import (
	"bytes"
	"context"
	_ "embed" // for the script
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/tickwork/tickwork/internal/dev"
)

// A Page is how a game is served to a browser.
type Page struct {
	// Port is on loopback. 0 is any that is free.
	Port int
	// Files returns all of the page by name, index.html among them, given the program.
	Files func(program []byte) (map[string][]byte, error)
}

//go:embed reload.js
var reloadScript string

// reload is for the script, and not for its game.
const reload = "reload"

// A browser runs each game by having the page load again. So the old one has
// ended by the time that the new one starts.
type browser struct {
	Page
	url    string
	server *http.Server
	say    func(format string, args ...any)
	visit  chan struct{} // has a value while there is a newcomer

	lock     sync.Mutex
	program  string
	files    map[string][]byte
	page     *websocket.Conn // the latest, until it is closed
	newcomer *game
}

func newBrowser(page Page, say func(string, ...any)) (*browser, error) {
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", page.Port))
	if err != nil {
		return nil, fmt.Errorf("%w; choose another with -port", err)
	}
	b := &browser{Page: page, url: fmt.Sprintf("http://%s/", listener.Addr()), say: say, visit: make(chan struct{}, 1)}
	b.server = &http.Server{Handler: b, ReadHeaderTimeout: time.Minute}
	go b.server.Serve(listener) //nolint:errcheck // it ends only at close
	return b, nil
}

func (b *browser) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if host, _, _ := strings.Cut(r.Host, ":"); host != "127.0.0.1" && host != "localhost" { // another site's name may lead here
		http.Error(w, "open "+b.url, http.StatusMisdirectedRequest)
		return
	}
	// In another site's frame the page would take the game over, with that site's flags.
	w.Header().Set("Content-Security-Policy", "frame-ancestors 'self'")
	name := strings.TrimPrefix(r.URL.Path, "/")
	if name == "tickwork-dev" {
		b.connect(w, r)
		return
	}
	if name == "" {
		name = "index.html"
	}
	b.lock.Lock()
	content, ok := b.files[name]
	building := b.files == nil
	b.lock.Unlock()
	w.Header().Set("Cache-Control", "no-store")
	switch {
	case building:
		w.Header().Set("Refresh", "1")
		http.Error(w, "The game is not built yet. The terminal says more.", http.StatusServiceUnavailable)
	case !ok:
		http.NotFound(w, r)
	default:
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
	}
}

// connect serves the socket of a page, which only a page of this origin may open. The
// socket outlasts its game, so that the page can be told to load again.
func (b *browser) connect(w http.ResponseWriter, r *http.Request) {
	socket, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	conn, g := websocket.NetConn(context.Background(), socket, websocket.MessageText), newGame()
	defer socket.CloseNow() //nolint:errcheck // the page has gone
	heard, hear := io.Pipe()
	g.kill = func() {
		tell(socket, "no JSON, which ends the game\n")
		_ = heard.Close() // it never fails
	}
	go func() {
		g.talk(json.NewDecoder(heard), conn)
		_ = heard.Close()
		g.end((&tail{[]byte(g.farewell)}).cause(errors.New("its page is closed or has stopped")))
	}()
	b.lock.Lock()
	current := r.URL.Query().Get("build") == filepath.Base(b.program)
	if current {
		b.page, b.newcomer = socket, g
		select {
		case b.visit <- struct{}{}:
		default:
		}
	}
	b.lock.Unlock()
	if !current {
		tell(socket, reload)
	}
	_, _ = io.Copy(hear, conn) // until the game or the page ends
	_ = hear.Close()
	_, _ = io.Copy(io.Discard, conn)
}

func tell(socket *websocket.Conn, text string) bool {
	ctx, cancel := context.WithTimeout(context.Background(), answerTime)
	defer cancel()
	return socket != nil && socket.Write(ctx, websocket.MessageText, []byte(text)) == nil
}

func (b *browser) launch(ctx context.Context, program string, old *game) (*game, error) {
	if err := b.serve(program); err != nil {
		return nil, err
	}
	for asked := false; ; asked = true {
		b.lock.Lock()
		page, g := b.page, b.newcomer
		b.newcomer = nil
		select {
		case <-b.visit:
		default:
		}
		b.lock.Unlock()
		if g.alive() {
			if _, err := g.await(ctx, dev.Hello); err == nil || ctx.Err() != nil {
				return g, err
			}
		} else if !asked {
			if old.hold(ctx); !tell(page, reload) {
				b.say("open %s", b.url)
			} else if old.alive() {
				old.hangs = true // it has given its last state
			}
		}
		select {
		case <-b.visit:
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}

// serve makes a program the page's.
func (b *browser) serve(program string) error {
	if program == b.program {
		return nil
	}
	code, err := os.ReadFile(program)
	if err != nil {
		return err
	}
	files, err := b.Files(code)
	if err != nil {
		return err
	}
	build, _ := json.Marshal(filepath.Base(program)) // which escapes what would end a script
	files["index.html"] = fmt.Appendf(files["index.html"], "<script>\n%s(%s);\n</script>\n", reloadScript, build)
	b.lock.Lock()
	defer b.lock.Unlock()
	b.program, b.files, b.newcomer = program, files, nil
	return nil
}

func (b *browser) visits() <-chan struct{} { return b.visit }

func (b *browser) close() { _ = b.server.Close() } // nothing is lost with it
