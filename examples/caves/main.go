// Caves is a small platformer, for one player or for two online. README.md says
// how to play it, and which file shows what.
package main

import (
	"embed"
	"flag"
	"log"
	"strings"
	"time"

	"github.com/tickwork/tickwork/audio"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/examples/caves/internal/rules"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/host/lobby"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/relay"
	"github.com/tickwork/tickwork/slots"
	"github.com/tickwork/tickwork/sprite"
)

//go:generate go run -C ../../art ./caves
//go:embed assets
var files embed.FS

var (
	relays  = flag.String("relay", "ws://127.0.0.1:8900", "the `URLs` of the relay at which players meet")
	serve   = flag.String("serve", "", "run a relay at this `address`, such as 127.0.0.1:8900, and join it")
	join    = flag.String("join", "", "join the match with this `code`, or join or make the one at ws://HOST:PORT/NAME")
	players = flag.Int("players", 1, "how many a new match waits for")
	ticks   = flag.Int64("ticks", 0, "end a match at this tick, and log its hash")
)

func main() {
	flag.Parse()
	levels := must(level.LoadAll(files, "assets/caves.world"))
	sheets := must(sprite.LoadAll(files, "assets/*.json"))
	v := newView(levels, sheets, must(audio.Open(audio.Config{Files: files})), must(slots.Open("tickwork-caves")))

	if *serve != "" {
		server := must(relay.Listen(*serve, relay.Config{}))
		*relays, *join = server.URL(), server.URL()+"/caves"
		log.Println("a friend can join with -join", *join)
		defer serveOn(server)
	}
	defer v.mixer.Close()
	v.lobby = lobby.New(lobby.Config{
		NewGame: func() *engine.Game { return rules.NewMatch(levels, sheets) },
		View:    func(*engine.Game, *netplay.Session) host.Config { return v.config() },
		Match: netplay.Config{
			URLs: strings.Split(*relays, ","), Level: level.Digest(levels...), Players: *players, Seats: 2, Until: *ticks,
		},
		Join: *join, Store: v.saves.Store,
	})
	if err := v.lobby.Run(rules.New(levels, sheets)); err != nil {
		log.Fatal(err)
	}
}

// serveOn keeps the match going for a friend who is still in it.
func serveOn(server *relay.Server) {
	for waited := 0; server.Stats().Connections > 0; waited++ {
		if waited == 10 {
			log.Println("serving until your friend has left; Ctrl+C ends their game")
		}
		time.Sleep(100 * time.Millisecond)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
