// Package e2e plays the demo and the examples with real input, in a real window
// and in a browser:
//
//	go test -tags e2e -count 1 -timeout 30m ./e2e
//
// It needs Linux with Xvfb, xdotool, ImageMagick, Chromium, Firefox and, for a 386 build,
// libc6-i386. Each test starts a display of its own, and waits for the game's output or picture, never for a
// fixed time. With TICKWORK_SHOTS=DIR, the pictures that it saw are kept there.
package e2e
