package netplay

import "github.com/coder/websocket"

// dialOptions has nothing to set: a browser offers compression by itself.
func dialOptions() *websocket.DialOptions { return nil }
