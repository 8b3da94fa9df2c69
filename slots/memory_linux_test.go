package slots_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/internal/check/assert"
	"github.com/tickwork/tickwork/slots"
)

// The test runs itself again, so that the peak is that of a process that does nothing else.
func TestACompressedFileOverTheLimitIsRefusedInLittleMemory(t *testing.T) {
	const variable = "TICKWORK_TEST_FOLDER"
	if folder := os.Getenv(variable); folder != "" {
		refuseAll(t, folder)
		return
	}
	pack := func(data []byte) []byte {
		var file bytes.Buffer
		w := gzip.NewWriter(&file)
		_, _ = w.Write(data)
		_ = w.Close()
		return file.Bytes()
	}
	folder, filler := t.TempDir(), bytes.Repeat(pack(make([]byte, 4<<20)), engine.MaxFileSize>>22)
	for name, head := range map[string]string{"huge.save": "\x84\x6dtickwork-save\x01", "huge.rec": "\x72tickwork-recording\x01"} {
		assert.NoError(t, os.WriteFile(filepath.Join(folder, name), append(pack([]byte(head)), filler...), 0o644))
	}
	child := exec.Command(os.Args[0], "-test.run", "^"+t.Name()+"$")
	child.Env = append(os.Environ(), variable+"="+folder)
	if output, err := child.CombinedOutput(); errors.Is(err, syscall.ENOEXEC) {
		t.Skip("the test runs under an emulator")
	} else if err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	peak := child.ProcessState.SysUsage().(*syscall.Rusage).Maxrss >> 10
	t.Logf("the peak was %d MiB", peak)
	if peak > 190 {
		t.Error("want at most 190")
	}
}

func refuseAll(t *testing.T, folder string) {
	g, store := engine.New(engine.Config{}), slots.OpenDir(folder)
	assert.Mentions(t, store.Load("huge", g), "larger than the limit")
	list, err := store.List()
	assert.NoError(t, err)
	assert.Mentions(t, list[0].Err, "larger than the limit")
	recording, err := os.ReadFile(filepath.Join(folder, "huge.rec"))
	assert.NoError(t, err)
	_, err = g.Replay(bytes.NewBuffer(recording))
	assert.Mentions(t, err, "larger than the limit")
}
