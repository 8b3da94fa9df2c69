package slots_test

import (
	"syscall"
	"testing"

	"github.com/tickwork/tickwork/internal/check/assert"
)

func withRoomFor(t *testing.T, size uint64, f func()) {
	var limit syscall.Rlimit
	assert.NoError(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	assert.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: size, Max: limit.Max}))
	defer func() { assert.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit)) }()
	f()
}
