//go:build tickwork_dev

package dev

import (
	"io"
	"strings"
	"syscall/js"
)

// A pageConn goes through the script that the command adds to the page. That owns the
// socket, so it can reload a page whose game has died.
type pageConn struct {
	script js.Value
	lines  chan string
	unread strings.Reader
}

func dial() (conn io.ReadWriter, token string) {
	c := &pageConn{script: js.Global().Get("tickworkDev"), lines: make(chan string, 256)}
	if !c.script.Truthy() {
		return nil, ""
	}
	c.script.Set("receive", js.FuncOf(func(_ js.Value, line []js.Value) any {
		c.lines <- line[0].String()
		return nil
	}))
	return c, ""
}

func (c *pageConn) Read(p []byte) (int, error) {
	for c.unread.Len() == 0 {
		c.unread.Reset(<-c.lines)
	}
	return c.unread.Read(p)
}

func (c *pageConn) Write(p []byte) (int, error) {
	c.script.Call("send", string(p))
	return len(p), nil
}
