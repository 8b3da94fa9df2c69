package main

import (
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestTheSaveIsWrittenWhenTheRecordingRunsOutOfRoom(t *testing.T) {
	save, recording := filepath.Join(t.TempDir(), "s"), filepath.Join(t.TempDir(), "r")
	script, args := strings.Repeat("1 cancel\n", 5000), []string{"-headless", "-script", "-", "-level", openMap(t), "-ticks", "5"}

	var limit syscall.Rlimit
	same(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit), nil)
	same(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 100_000, Max: limit.Max}), nil)
	r := demo(script, append(args, "-record", recording, "-save", save)...)
	same(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit), nil)

	if r.status != exitFailure || !strings.Contains(r.stderr, "cannot record") {
		t.Errorf("got %+v", r)
	}
	whole := filepath.Join(t.TempDir(), "whole")
	same(t, demo(script, append(args, "-save", whole)...).status, 0)
	same(t, readBack(t, save) == readBack(t, whole), true)
}
