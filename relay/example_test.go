//go:build !js

package relay_test

import (
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"time"

	"github.com/tickwork/tickwork/relay"
)

// A game hosts its own matches.
func ExampleListen() {
	server, err := relay.Listen("127.0.0.1:0", relay.Config{})
	if err != nil {
		log.Fatal(err)
	}
	url := server.URL() + "/my-match"

	fmt.Println(strings.HasPrefix(url, "ws://127.0.0.1:"), server.Close())
	// Output: true <nil>
}

// A site serves matches at wss://HOST/play/NAME.
func ExampleNew() {
	server := relay.New(relay.Config{Origins: []string{"*.example.com"}})
	site := http.NewServeMux()
	site.Handle("/play/", http.StripPrefix("/play", server))

	answer := httptest.NewRecorder()
	site.ServeHTTP(answer, httptest.NewRequest(http.MethodGet, "/play/healthz", nil))
	fmt.Println(answer.Code, server.Stats().Matches, server.Close())
	// Output: 200 0 <nil>
}

// A lobby lets a user into a match.
func ExampleTicket_Sign() {
	secret := []byte("as in the relay's Config")
	ticket, err := relay.Ticket{Match: "duel-42", User: "account-7", Name: "Ann", Expires: time.Now().Add(time.Minute)}.Sign(secret)
	if err != nil {
		log.Fatal(err)
	}
	url := "wss://relay.example.com/duel-42?ticket=" + ticket

	fmt.Printf("%.50s...\n", url)
	// Output: wss://relay.example.com/duel-42?ticket=eyJtYXRjaCI...
}
