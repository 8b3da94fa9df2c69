// Server hosts a refereed match: a relay that wants tickets, a lobby that makes
// them, and a referee that runs the game and gives the result. Three bots join it
// over WebSocket, as players would. It does not link Ebitengine.
//
// With -worlds N it steps that many games at once, each on a goroutine of its own.
package main

import (
	"context"
	"crypto/rand"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"sync"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/relay"
)

// A lobby is the only one who knows the relay's secret.
type lobby struct {
	relay  *relay.Server
	secret []byte
}

// invite returns the URL with which one user can join a match. A real lobby first
// checks who is asking.
func (l lobby) invite(match, user string, role relay.Role) (string, error) {
	ticket, err := relay.Ticket{Match: match, User: user, Name: user, Role: role, Expires: time.Now().Add(time.Minute)}.Sign(l.secret)
	return l.relay.URL() + "/" + match + "?ticket=" + ticket, err
}

// referee makes a match and runs it to its end. It calls open once the match is
// there: no player may have a ticket before, so that the first state is the server's.
func referee(ctx context.Context, url string, players int, open func()) (result string, err error) {
	session, err := netplay.Join(newGame, netplay.Config{URLs: []string{url}, Role: netplay.Referee, Players: players})
	if err != nil {
		return "", err
	}
	w, openOnce := session.Confirmed().World(), sync.OnceFunc(open)
	err = session.Run(ctx, func() {
		if session.Status() == netplay.Waiting {
			openOnce()
		}
		if *Score.Get(w) >= goal {
			session.End(fmt.Sprintf("%d points in %.1f s, with %v shots", *Score.Get(w), w.Seconds(), Shots.Get(w)[1:1+players]))
		}
	})
	return ending(session), errors.Join(err, session.Close())
}

// bot is a player who shoots ten times a second.
func bot(ctx context.Context, url string) (result string, err error) {
	session, err := netplay.Join(newGame, netplay.Config{URLs: []string{url}})
	if err != nil {
		return "", err
	}
	var next int64
	err = session.Run(ctx, func() {
		if tick := session.Game().World().Tick(); session.Status() == netplay.Playing && tick >= next {
			session.Submit(Shoot.For(events.Broadcast, ecs.Tag{}))
			next = tick + rate/10
		}
	})
	return ending(session), errors.Join(err, session.Close())
}

func ending(s *netplay.Session) string {
	return fmt.Sprintf("%s; hash %v", s.Result(), s.Confirmed().Hash())
}

// host plays one match, and prints how it ended for each peer.
func host(ctx context.Context, out io.Writer, players ...string) error {
	l := lobby{secret: []byte(rand.Text())}
	var err error
	l.relay, err = relay.Listen("127.0.0.1:0", relay.Config{Secret: l.secret})
	if err != nil {
		return err
	}
	users := append([]string{"referee"}, players...)
	results, failures := make([]string, len(users)), make([]error, len(users))
	var peers sync.WaitGroup
	start := func(i int, role relay.Role, run func(url string) (string, error)) {
		peers.Go(func() {
			url, err := l.invite("gallery", users[i], role)
			if err == nil {
				results[i], err = run(url)
			}
			failures[i] = err
		})
	}
	start(0, relay.Referee, func(url string) (string, error) {
		return referee(ctx, url, len(players), func() {
			for i := range players {
				start(1+i, relay.Player, func(url string) (string, error) { return bot(ctx, url) })
			}
		})
	})
	peers.Wait()
	for i, user := range users {
		_, err = fmt.Fprintf(out, "%-8s %s\n", user, results[i])
	}
	return errors.Join(append(failures, err, l.relay.Close())...)
}

func main() {
	worlds := flag.Int("worlds", 0, "step this many games at once for a second, in place of hosting a match")
	flag.Parse()
	var err error
	if *worlds > 0 {
		ticker := time.NewTicker(time.Second / rate)
		err = serve(os.Stdout, *worlds, rate, func() { <-ticker.C })
	} else {
		err = host(context.Background(), os.Stdout, "ann", "bo", "cy")
	}
	if err != nil {
		log.Fatal(err)
	}
}
