// Relay serves the matches of any Tickwork game, until it is interrupted.
//
//	go run ./cmd/relay -listen :8900
//
// It also answers /healthz, and /metrics for Prometheus. If the environment has
// TICKWORK_RELAY_SECRET, it admits only peers with a ticket signed by that.
// With -nats, any number of relays act as one: see docs/cluster.md.
package main

import (
	"context"
	"crypto/tls"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/tickwork/tickwork/relay"
	"github.com/tickwork/tickwork/relay/natsstore"
)

const secretVariable = "TICKWORK_RELAY_SECRET"

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	status := run(ctx, os.Args[1:], os.Getenv(secretVariable), os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}

// run returns the exit status: 1 if the relay cannot start, and 2 for bad usage.
func run(ctx context.Context, args []string, secret string, stdout, stderr io.Writer) int {
	o, err := parse(args, secret, stderr)
	status := 2
	if err == nil {
		err, status = serve(ctx, o, stdout, stderr), 1
	}
	if err == nil || errors.Is(err, flag.ErrHelp) {
		return 0
	}
	_, _ = fmt.Fprintln(stderr, "relay:", strings.TrimPrefix(err.Error(), "relay: ")) // there is nowhere else to say it
	return status
}

type options struct {
	relay.Config
	listen, certificate, key string
	level                    slog.Level
	nats                     natsstore.Config
}

func parse(args []string, secret string, help io.Writer) (o options, err error) {
	flags := flag.NewFlagSet("relay", flag.ContinueOnError)
	flags.StringVar(&o.listen, "listen", "127.0.0.1:8900", "the `address` to serve; \":8900\" takes players from other machines too")
	flags.StringVar(&o.certificate, "tls-cert", "", "serve wss with the certificate in this PEM `file`")
	flags.StringVar(&o.key, "tls-key", "", "the PEM `file` with the certificate's key")
	flags.Func("origins", "the `hosts` whose web pages may connect, with commas between, or * (default this machine's on loopback, or else any)", func(list string) error {
		o.Origins = strings.Fields(strings.ReplaceAll(list, ",", " "))
		return nil
	})
	flags.StringVar(&o.AddressHeader, "address-header", "", "the `header` to which your proxy adds each peer's address, such as X-Forwarded-For")
	flags.IntVar(&o.MaxMatches, "max-matches", relay.DefaultMaxMatches, "the most matches at once")
	flags.IntVar(&o.MaxConnections, "max-connections", relay.DefaultMaxConnections, "the most connections at once")
	flags.IntVar(&o.MaxSeats, "max-seats", relay.DefaultMaxSeats, "the most players in a match, up to 64")
	flags.IntVar(&o.MaxSpectators, "max-spectators", relay.DefaultMaxSpectators, "the most spectators in a match, up to 64")
	flags.DurationVar(&o.KeepEmpty, "keep-empty", relay.DefaultKeepEmpty, "how long a match lasts with no one connected")
	natsFlags(flags, &o.nats)
	flags.TextVar(&o.level, "log", slog.LevelInfo, "the least `level` to log: info, warn or error")
	flags.SetOutput(io.Discard)
	err = flags.Parse(args)
	o.Secret = []byte(strings.TrimSpace(secret))
	switch {
	case errors.Is(err, flag.ErrHelp):
		flags.SetOutput(help)
		flags.Usage()
		_, _ = fmt.Fprintf(help, "With %s in the environment, it admits only peers with a ticket.\n", secretVariable)
		_, _ = fmt.Fprintln(help, natsHelp)
	case err != nil:
	case flags.NArg() > 0:
		err = fmt.Errorf("%q is not a flag; see -help", flags.Arg(0))
	case (o.certificate == "") != (o.key == ""):
		err = errors.New("-tls-cert and -tls-key go together")
	case min(o.MaxMatches, o.MaxConnections, o.MaxSeats, o.MaxSpectators) < 1 || max(o.MaxSeats, o.MaxSpectators) > 64 || o.KeepEmpty <= 0:
		err = errors.New("each limit must be above zero, and -max-seats and -max-spectators at most 64")
	case o.nats.URL == "" && natsFlagGiven(flags):
		err = errors.New("a flag for NATS is given, but no -nats URL")
	case secret != "" && len(o.Secret) < relay.MinSecret:
		err = fmt.Errorf("%s must have at least %d bytes", secretVariable, relay.MinSecret)
	}
	return o, err
}

func serve(ctx context.Context, o options, stdout, stderr io.Writer) error {
	if o.certificate != "" {
		pair, err := tls.LoadX509KeyPair(o.certificate, o.key)
		if err != nil {
			return err
		}
		o.TLS = &tls.Config{Certificates: []tls.Certificate{pair}}
	}
	if o.nats.URL != "" {
		store, err := connect(ctx, o.nats, os.Getenv)
		if err != nil {
			return err
		}
		defer store.Close()
		o.Store = store
	}
	pages := http.NewServeMux()
	o.Fallback, o.Logger = pages, slog.New(slog.NewTextHandler(stderr, &slog.HandlerOptions{Level: o.level}))
	server, err := relay.Listen(o.listen, o.Config)
	if err != nil {
		return err
	}
	pages.Handle("GET /metrics", metrics(server))
	_, err = fmt.Fprintln(stdout, server.URL())
	if err == nil {
		<-ctx.Done()
	}
	return errors.Join(err, server.Close())
}
