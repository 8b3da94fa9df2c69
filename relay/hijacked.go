package relay

import (
	"bufio"
	"net"
	"net/http"
	"sync/atomic"
)

// hijacked keeps the connection that a WebSocket takes over. Closing that is the
// only way to cut short the wait for a peer that does not answer a close.
type hijacked struct {
	http.ResponseWriter
	conn atomic.Pointer[net.Conn]
}

// Hijack implements [http.Hijacker].
func (h *hijacked) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err == nil {
		h.conn.Store(&conn)
	}
	return conn, buffers, err
}

func (h *hijacked) close() {
	if conn := h.conn.Load(); conn != nil {
		_ = (*conn).Close() // it may be closed already
	}
}
