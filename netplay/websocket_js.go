package netplay

import (
	"errors"
	"fmt"
	"strings"
	"syscall/js"
)

// A pageSocket is the browser's own WebSocket. Its events only fill a queue, so
// none of them can wait for the game, which would stop the page.
type pageSocket struct {
	socket js.Value
	open   bool
	unsent [][]byte // until it opens
	in     [][]byte
	err    error
}

func (webSocket) Dial(address string) (conn Conn) {
	s := new(pageSocket)
	defer func() {
		if thrown := recover(); thrown != nil { // as for ws from a page that came over HTTPS
			conn, s.err = s, errors.New(strings.ReplaceAll(fmt.Sprint(thrown), address, withoutTicket(address)))
		}
	}()
	s.socket = js.Global().Get("WebSocket").New(address)
	s.socket.Set("binaryType", "arraybuffer")
	var listener js.Func
	listener = js.FuncOf(func(_ js.Value, arguments []js.Value) any {
		if s.hear(arguments[0]); s.err != nil {
			s.listen("removeEventListener", listener)
			listener.Release()
		}
		return nil
	})
	s.listen("addEventListener", listener)
	return s
}

// listen leaves out "error", which tells nothing and is followed by "close".
func (s *pageSocket) listen(method string, listener js.Func) {
	for _, event := range []string{"open", "message", "close"} {
		s.socket.Call(method, event, listener)
	}
}

func (s *pageSocket) hear(event js.Value) {
	switch event.Get("type").String() {
	case "open":
		s.open = true
		for _, message := range s.unsent {
			s.Send(message)
		}
		s.unsent = nil
	case "message":
		if data := event.Get("data"); data.Type() == js.TypeObject && data.Get("byteLength").Truthy() {
			message := make([]byte, data.Get("byteLength").Int())
			js.CopyBytesToGo(message, js.Global().Get("Uint8Array").New(data))
			s.in = append(s.in, message)
		}
	case "close":
		s.err = errors.New("the connection is closed")
		if !s.open {
			s.err = errors.New("the browser cannot connect; the relay is down, or its -origins does not admit this page")
		}
	}
}

func (s *pageSocket) Send(message []byte) {
	if !s.open {
		s.unsent = append(s.unsent, message)
	} else if s.err == nil {
		data := js.Global().Get("Uint8Array").New(len(message))
		js.CopyBytesToJS(data, message)
		s.socket.Call("send", data)
	}
}

func (s *pageSocket) Receive() (message []byte, err error) {
	if len(s.in) == 0 {
		return nil, s.err
	}
	message, s.in[0], s.in = s.in[0], nil, s.in[1:]
	return message, nil
}

func (s *pageSocket) Close() {
	if s.err == nil {
		const normalClosure = 1000
		s.socket.Call("close", normalClosure)
	}
}
