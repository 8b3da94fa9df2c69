// Package callstack lets a recursion go as deep in a browser as on a desktop.
package callstack

import "runtime"

// shallow is a depth that fits in a browser's stack of about 1 MB, and that
// ordinary play does not reach.
const shallow = 100

// Descend is called at each level of a recursion. In WebAssembly calls also nest on
// the browser's stack, which cannot grow, and to overflow it ends the program. A
// yield empties that stack, and Go goes on from its own. Elsewhere it does nothing.
func Descend(depth int) {
	if runtime.GOARCH == "wasm" && depth > shallow {
		runtime.Gosched()
	}
}
