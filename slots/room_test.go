//go:build !js && !linux

package slots_test

import "testing"

func withRoomFor(t *testing.T, _ uint64, _ func()) { t.Skip("the disk cannot be made full here") }
