package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"strings"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/tickwork/tickwork/relay/natsstore"
)

// connectTime is how long the relay waits for a NATS cluster that is starting.
const connectTime = time.Minute

const natsHelp = "With -nats it reads NATS_CREDS, NATS_NKEY, NATS_USER, NATS_PASSWORD, NATS_TOKEN, NATS_CA, NATS_CERT and NATS_KEY."

func natsFlags(flags *flag.FlagSet, c *natsstore.Config) {
	flags.StringVar(&c.URL, "nats", "", "share matches through the NATS servers at these `URLs`, with commas between")
	flags.StringVar(&c.Name, "nats-name", natsstore.DefaultName, "the `name` of this group of relays, which begins its streams and subjects")
	flags.IntVar(&c.Streams, "nats-streams", natsstore.DefaultStreams, "how many streams to spread matches over, if there are none yet")
	flags.IntVar(&c.Replicas, "nats-replicas", 0, "how many servers keep a new stream (default 3 in a cluster, or else 1)")
	flags.Int64Var(&c.StreamBytes, "nats-stream-bytes", 0, "the most `bytes` in a new stream (default no limit, or a share of the account's if it needs one)")
}

func natsFlagGiven(flags *flag.FlagSet) (given bool) {
	flags.Visit(func(f *flag.Flag) { given = given || strings.HasPrefix(f.Name, "nats") })
	return given
}

// connect takes credentials and TLS from the variables that the nats program reads.
func connect(ctx context.Context, c natsstore.Config, env func(name string) string) (*natsstore.Store, error) {
	use := func(name string, option nats.Option) {
		if env(name) != "" {
			c.Options = append(c.Options, option)
		}
	}
	if (env("NATS_CERT") == "") != (env("NATS_KEY") == "") {
		return nil, errors.New("NATS_CERT and NATS_KEY go together")
	}
	use("NATS_CREDS", nats.UserCredentials(env("NATS_CREDS")))
	use("NATS_USER", nats.UserInfo(env("NATS_USER"), env("NATS_PASSWORD")))
	use("NATS_TOKEN", nats.Token(env("NATS_TOKEN")))
	use("NATS_CA", nats.RootCAs(env("NATS_CA")))
	use("NATS_CERT", nats.ClientCert(env("NATS_CERT"), env("NATS_KEY")))
	if file := env("NATS_NKEY"); file != "" {
		option, err := nats.NkeyOptionFromSeed(file)
		if err != nil {
			return nil, fmt.Errorf("NATS_NKEY: %w", err)
		}
		c.Options = append(c.Options, option)
	}
	ctx, cancel := context.WithTimeout(ctx, connectTime)
	defer cancel()
	return natsstore.Connect(ctx, c)
}
