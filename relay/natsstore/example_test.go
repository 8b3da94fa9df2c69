package natsstore_test

import (
	"context"
	"log"

	"github.com/nats-io/nats.go"

	"github.com/tickwork/tickwork/relay"
	"github.com/tickwork/tickwork/relay/natsstore"
)

func Example() {
	ctx := context.Background()
	store, err := natsstore.Connect(ctx, natsstore.Config{
		URL:     "tls://nats1:4222,tls://nats2:4222,tls://nats3:4222",
		Options: []nats.Option{nats.UserCredentials("relay.creds")},
	})
	if err != nil {
		log.Fatal(err)
	}
	defer store.Close()
	server, err := relay.Listen(":8900", relay.Config{Store: store})
	if err != nil {
		log.Fatal(err)
	}
	<-ctx.Done()
	log.Println("handed over:", server.Close())
}
