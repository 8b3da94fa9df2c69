package audio_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tickwork/tickwork/audio"
	"github.com/tickwork/tickwork/internal/check/assert"
)

const childVariable = "TICKWORK_AUDIO_CHILD"

// A process opens the device once, so each test of it needs a process.
func TestMain(m *testing.M) {
	if os.Getenv(childVariable) == "" {
		os.Exit(m.Run())
	}
	reported := make(chan error)
	mixer, err := audio.Open(audio.Config{Files: files, Report: func(err error) { reported <- err }})
	if err != nil {
		panic(err)
	}
	mixer.Play("long")
	fmt.Println(<-reported)
	mixer.PlayMusic("ramp", 0)
	fmt.Println("playing:", mixer.Play("ramp").Playing())
	mixer.Close()
}

// child returns a process that plays on the ALSA device that config describes.
func child(t *testing.T, config string) *exec.Cmd {
	t.Helper()
	dir := t.TempDir()
	assert.NoError(t, os.WriteFile(filepath.Join(dir, "alsa.conf"), []byte(config), 0o600))
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, os.Args[0])
	cmd.Env = append(os.Environ(), childVariable+"=1", "HOME="+dir,
		"PULSE_SERVER=unix:"+filepath.Join(dir, "none"), "ALSA_CONFIG_PATH="+filepath.Join(dir, "alsa.conf"))
	return cmd
}

func start(t *testing.T, cmd *exec.Cmd) *bytes.Buffer {
	t.Helper()
	var out bytes.Buffer
	cmd.Stdout = &out
	if err := cmd.Start(); err != nil {
		t.Skipf("the test cannot start itself, as under an emulator: %v", err)
	}
	return &out
}

func TestWithNoDeviceTheGameGoesOnAndSaysSoOnce(t *testing.T) {
	cmd := child(t, "")
	out := start(t, cmd)
	assert.NoError(t, cmd.Wait())
	assert.Mentions(t, out, "playing: false")
	assert.Equal(t, strings.Count(out.String(), "audio: the game goes on without sound"), 1)
}

func TestALSAGetsTheExactSamples(t *testing.T) {
	captured, sink, err := os.Pipe()
	assert.NoError(t, err)
	defer func() { _ = captured.Close() }()
	cmd := child(t, `pcm.!default { type file; slave.pcm { type null }; file 3; format raw }`)
	cmd.ExtraFiles = []*os.File{sink}
	out := start(t, cmd)
	assert.NoError(t, sink.Close())

	// This device never waits, so it takes silence whenever it outruns the mixer.
	var got []float32
	var raw [8]byte
	for in := bufio.NewReader(captured); err == nil && len(got) < longFrames; {
		_, err = io.ReadFull(in, raw[:])
		if bits := binary.LittleEndian.Uint32(raw[:]); bits != 0 {
			assert.Equal(t, binary.LittleEndian.Uint32(raw[4:]), bits)
			got = append(got, math.Float32frombits(bits))
		}
	}
	_ = cmd.Process.Kill() // it may have ended
	_ = cmd.Wait()
	if strings.Contains(out.String(), "libasound") {
		t.Skipf("ALSA is absent: %s", out)
	}
	if err != nil {
		t.Fatalf("%v after %d frames: %s", err, len(got), out)
	}
	assert.Equal(t, got, ramp(longFrames))
}
