package engine_test

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/internal/check/assert"
)

func savedWith(t testing.TB, g *engine.Game, config engine.SaveConfig) []byte {
	t.Helper()
	var file bytes.Buffer
	assert.NoError(t, g.SaveWith(&file, config))
	return file.Bytes()
}

func TestASavesInfoIsReadWithoutAGame(t *testing.T) {
	g, other := engine.New(engine.Config{Version: 4, Rate: 30}, arena), engine.New(engine.Config{Version: 4, Rate: 30}, arena)
	play(g, 77, 1)
	full := engine.Meta{
		Title: "Åsa's <b>\xff", PlayTime: time.Hour, Date: time.UnixMilli(1e12), Thumbnail: []byte{0, 1}, Extra: map[string]string{"chapter": "2"},
	}
	for _, config := range []engine.SaveConfig{{}, {Meta: full}, {Meta: full, Compress: true}} {
		file := savedWith(t, g, config)
		info, err := engine.ReadSaveInfo(iotest.OneByteReader(bytes.NewReader(file)))
		assert.NoError(t, err)
		assert.Equal(t, info, engine.SaveInfo{Version: 4, Tick: 77, Rate: 30, Meta: config.Meta})
		assert.NoError(t, other.Load(bytes.NewReader(file)))
		equal(t, "the hash", other.Hash(), g.Hash())
		_, err = engine.ReadSaveInfo(bytes.NewReader(file[:len(file)-1]))
		equal(t, "a cut file is damaged", errors.Is(err, engine.ErrDamaged), true)
	}
	assert.Mentions(t, g.SaveWith(io.Discard, engine.SaveConfig{Meta: engine.Meta{Thumbnail: make([]byte, engine.MaxMetaSize+1)}}), "thumbnail")
}

func TestACompressedSaveIsAPlainOneInGzip(t *testing.T) {
	g, path := newArena(), filepath.Join(t.TempDir(), "save")
	play(g, 300, 1)
	assert.NoError(t, g.SaveFile(path, engine.SaveConfig{Compress: true}))
	assert.NoError(t, newArena().LoadFile(path))
	file, err := os.ReadFile(path)
	assert.NoError(t, err)
	r, err := gzip.NewReader(bytes.NewReader(file))
	assert.NoError(t, err)
	unpacked, err := io.ReadAll(r)
	assert.NoError(t, err)
	equal(t, "unpacked", string(unpacked), string(saved(t, g)))
	equal(t, "smaller", len(file) < len(unpacked), true)
}

func TestACompressedSaveThatIsCutOrChangedIsDamagedOrTheSame(t *testing.T) {
	g := newArena()
	g.Step()
	file, hash := savedWith(t, g, engine.SaveConfig{Compress: true}), g.Hash()
	for i := range file {
		equal(t, "a cut file is damaged", errors.Is(g.Load(bytes.NewReader(file[:i])), engine.ErrDamaged), true)
		changed := bytes.Clone(file)
		changed[i] ^= 1 << (i % 8)
		if err := g.Load(bytes.NewReader(changed)); err != nil && !errors.Is(err, engine.ErrDamaged) {
			t.Fatalf("byte %d: got %v", i, err)
		}
		equal(t, "the hash", g.Hash(), hash)
	}
	broken := errors.New("broken")
	err := g.Load(io.MultiReader(bytes.NewReader(file[:200]), iotest.ErrReader(broken)))
	equal(t, "a read error", errors.Is(err, broken) && !errors.Is(err, engine.ErrDamaged), true)
}

func TestARecordingInGzipPlaysAsFarAsItWasFlushed(t *testing.T) {
	g := newArena()
	var file bytes.Buffer
	packer := gzip.NewWriter(&file)
	_, err := g.Record(packer, engine.RecordConfig{})
	assert.NoError(t, err)
	play(g, 70, 1)
	assert.NoError(t, packer.Flush())
	equal(t, "the info", replay(t, newArena(), file.Bytes()).Info(), engine.RecordingInfo{Ticks: 70, Checkable: true})
}

func allocatedBy(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// A hugeFile is a save's first bytes and then zeros.
type hugeFile []byte

func (f hugeFile) ReadAt(p []byte, offset int64) (int, error) {
	clear(p)
	copy(p, f[min(offset, int64(len(f))):])
	return len(p), nil
}

func TestAFileOverTheLimitIsRefusedByItsSize(t *testing.T) {
	g := newArena()
	file := io.NewSectionReader(hugeFile(saved(t, g)), 0, engine.MaxFileSize+1)
	equal(t, "allocated under 1 MB", allocatedBy(func() { assert.Mentions(t, g.Load(file), "larger than the limit") }) < 1<<20, true)
}

func TestAStreamOverTheLimitTakesNoMoreMemoryThanThat(t *testing.T) {
	if os.Getenv("TICKWORK_FULL") != "1" {
		t.Skip("it takes 1 GiB; set TICKWORK_FULL=1")
	}
	g := newArena()
	stream := io.MultiReader(bytes.NewReader(saved(t, g)), new(zeros))
	allocated := allocatedBy(func() { assert.Mentions(t, g.Load(stream), "larger than the limit") })
	equal(t, "allocated about the limit", allocated < engine.MaxFileSize+1<<20, true)
}

func TestASaveIsReadFromWhereItsReaderStands(t *testing.T) {
	g := newArena()
	r := strings.NewReader("head" + string(saved(t, g)))
	_, err := r.Seek(4, io.SeekStart)
	assert.NoError(t, err)
	assert.NoError(t, g.Load(r))
}

func TestPaddingIsTheSameOnEveryPlatform(t *testing.T) {
	g := engine.New(engine.Config{}, using(ecs.NewResource[struct{ Cells [1_000_000]int }]("cells")))
	file := saved(t, g)
	equal(t, "the save's digest", fmt.Sprintf("%.8x", sha256.Sum256(file)), "2ad8dbc472bf4d07")
	assert.NoError(t, g.Load(bytes.NewReader(file)))

	// Older saves from 32-bit platforms are padded for four bytes to an int.
	narrow := engine.New(engine.Config{}, using(ecs.NewResource[struct{ Cells [1_000_000]int32 }]("cells")))
	assert.NoError(t, g.Load(bytes.NewReader(saved(t, narrow))))
}

func packed(parts ...[]byte) []byte {
	var file bytes.Buffer
	w, _ := gzip.NewWriterLevel(&file, gzip.BestSpeed)
	_, _ = w.Write(bytes.Join(parts, nil))
	_ = w.Close()
	return file.Bytes()
}

func TestALargeCompressedFileIsReadFromAFileOrAStream(t *testing.T) {
	blob := ecs.NewResource[[]byte]("blob")
	g := engine.New(engine.Config{}, using(blob))
	*blob.Get(g.World()) = bytes.Repeat([]byte("tickwork"), 17<<20/8)
	save, recording := packed(saved(t, g)), packed(record(t, g, func() { g.Step() }))
	for _, open := range []func([]byte) io.Reader{
		func(data []byte) io.Reader { return bytes.NewReader(data) },
		func(data []byte) io.Reader { return bytes.NewBuffer(data) },
	} {
		loaded := engine.New(engine.Config{}, using(blob))
		assert.NoError(t, loaded.Load(open(save)))
		equal(t, "the blob's size", len(*blob.Get(loaded.World())), 17<<20)
		p, err := loaded.Replay(open(recording[:len(recording)-4]))
		assert.NoError(t, err)
		equal(t, "the ticks", p.Info().Ticks, 1)
	}
}

func TestACompressedFileIsCheckedBeforeItIsUnpacked(t *testing.T) {
	g := newArena()
	filler := bytes.Repeat(packed(make([]byte, 1<<20)), 200) // gzip's members add up
	recording := record(t, g, func() {})
	for name, open := range map[string]func() error{
		"save": func() error { return g.Load(bytes.NewBuffer(append(packed(saved(t, g)), filler...))) },
		"recording": func() error {
			_, err := g.Replay(bytes.NewReader(append(packed(recording), filler...)))
			return err
		},
	} {
		var err error
		allocated := allocatedBy(func() { err = open() })
		if !errors.Is(err, engine.ErrDamaged) || allocated > 50<<20 {
			t.Errorf("a %s that 200 MiB of zeros follow gave %v after %d MiB", name, err, allocated>>20)
		}
	}
}
