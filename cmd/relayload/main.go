// Relayload fills your relays with matches of bots for a time, checks that every
// command took effect once and that each match ended in one hash, and prints what
// it measured. It exits with status 1 on a fault, and 2 on bad usage.
//
//	go run ./cmd/relayload -matches 100 -for 30s ws://127.0.0.1:8901 ws://127.0.0.1:8902
//
// If the environment has TICKWORK_RELAY_SECRET, it signs tickets with that.
package main

import (
	"context"
	"crypto/rand"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"time"

	"github.com/tickwork/tickwork/internal/check/bots"
	"github.com/tickwork/tickwork/netplay"
	"github.com/tickwork/tickwork/relay"
)

// slack is how long the bots have to join, and then to finish.
const slack = netplay.DefaultPatience + 10*time.Second

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	status := run(ctx, os.Args[1:], os.Getenv("TICKWORK_RELAY_SECRET"), os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}

func run(ctx context.Context, args []string, secret string, stdout, stderr io.Writer) int {
	fleet, length, err := start(args, []byte(strings.TrimSpace(secret)), stderr)
	status := 2
	if err == nil {
		defer fleet.Close()
		err, status = play(ctx, fleet, length, stdout), 1
	}
	if err == nil || errors.Is(err, flag.ErrHelp) {
		return 0
	}
	_, _ = fmt.Fprintln(stderr, "relayload:", err) // there is nowhere else to say it
	return status
}

func start(args []string, secret []byte, help io.Writer) (*bots.Fleet, time.Duration, error) {
	c := bots.Config{Frame: time.Second / 60}
	flags := flag.NewFlagSet("relayload [flags] ws://HOST:PORT...", flag.ContinueOnError)
	flags.IntVar(&c.Matches, "matches", 20, "how many matches")
	flags.IntVar(&c.Players, "players", 4, "how many bots in each")
	flags.DurationVar(&c.Every, "every", time.Second/5, "the time between a bot's commands; 0 sends none")
	flags.IntVar(&c.Ballast, "state", 0, "`bytes` to add to each match's state")
	length := flags.Duration("for", 10*time.Second, "how long to play")
	flags.SetOutput(io.Discard)
	err := flags.Parse(args)
	relays := strings.Fields(strings.ReplaceAll(strings.Join(flags.Args(), " "), ",", " "))
	switch {
	case errors.Is(err, flag.ErrHelp):
		flags.SetOutput(help)
		flags.Usage()
	case err != nil:
	case len(relays) == 0:
		err = errors.New("give the URLs of your relays, as ws://HOST:PORT, after the flags")
	case min(c.Matches, c.Players) < 1 || c.Matches > 10_000 || c.Players > netplay.MaxSeats:
		err = fmt.Errorf("there can be 1 to 10000 matches, of 1 to %d players", netplay.MaxSeats)
	case c.Every < 0 || *length <= 0 || c.Ballast < 0 || c.Ballast > 16<<20:
		err = errors.New("-for must be above zero, -every not below it, and -state at most 16777216")
	case len(secret) > 0 && len(secret) < relay.MinSecret:
		err = fmt.Errorf("the secret must have at least %d bytes", relay.MinSecret)
	}
	if err != nil {
		return nil, 0, err
	}
	prefix := "load-" + rand.Text()[:8]
	c.URLs = func(match, player int) (urls []string) {
		path := fmt.Sprint(prefix, "-", match)
		ticket, err := relay.Ticket{Match: path, User: fmt.Sprint(player), Expires: time.Now().Add(slack)}.Sign(secret)
		if err == nil { // or else there is no secret
			path += "?ticket=" + ticket
		}
		for i := range relays {
			urls = append(urls, strings.TrimSuffix(relays[(match+player+i)%len(relays)], "/")+"/"+path)
		}
		return urls
	}
	fleet, err := bots.Start(c)
	return fleet, *length, err
}

func play(ctx context.Context, fleet *bots.Fleet, length time.Duration, stdout io.Writer) error {
	ctx, cancel := context.WithTimeout(ctx, length+2*slack)
	defer cancel()
	if err := fleet.Settle(ctx); err != nil {
		return err
	}
	fleet.Measure() // joining does not count
	if err := fleet.Run(ctx, length); err != nil {
		return err
	}
	if err := fleet.Finish(ctx); err != nil {
		return err
	}
	f := fleet.Measure()
	_, err := fmt.Fprintf(stdout, "%d commands each took effect once, and each match ended in one hash.\n"+
		"Delay: median %d ms, 99%% within %d ms. Longest stall: %d ms. Reconnections: %d.\n",
		f.Commands, f.Median.Milliseconds(), f.Slowest.Milliseconds(), f.Stall.Milliseconds(), f.Reconnections)
	return err
}
