package netplay

import (
	"crypto/rand"
	"syscall/js"
)

// Machine returns a secret that the browser keeps for this site, or none if its
// storage is full or switched off.
func (webSocket) Machine() string {
	defer func() { _ = recover() }() // what the storage throws
	const item = "tickwork.machine"
	storage := js.Global().Get("Reflect").Call("get", js.Global(), "localStorage") // Get cannot catch
	if storage.Call("getItem", item).IsNull() {
		storage.Call("setItem", item, rand.Text())
	}
	return storage.Call("getItem", item).String()
}
