//go:build tickwork_dev && !js

package dev

import (
	"io"
	"log"
	"net"
	"os"
	"strings"
)

func dial() (conn io.ReadWriter, token string) {
	address, token, ok := strings.Cut(os.Getenv(Variable), " ")
	if !ok {
		return nil, ""
	}
	_ = os.Unsetenv(Variable) // the game's own children are no part of this
	conn, err := net.Dial("tcp", address)
	if err != nil {
		log.Fatal("cannot reach tickwork dev: ", err)
	}
	return conn, token
}
