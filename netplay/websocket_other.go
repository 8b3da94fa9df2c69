//go:build !js

package netplay

import "github.com/coder/websocket"

// dialOptions compresses large messages, which are the chunks of states.
func dialOptions() *websocket.DialOptions {
	return &websocket.DialOptions{CompressionMode: websocket.CompressionNoContextTakeover}
}
