package engine_test

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"testing/iotest"

	"github.com/fxamacker/cbor/v2"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/internal/check/assert"
)

func TestSavingAtAnyTickAndLoadingInANewGameGoesOnAsTheUnbrokenRun(t *testing.T) {
	want, g := play(newArena(), 500, 2), newArena()
	for tick := range 500 {
		file := saved(t, g)
		g = engine.New(engine.Config{Seed: 99}, using(duel, enlisted, struck), arena)
		assert.NoError(t, g.Load(bytes.NewReader(file)))
		equal(t, "saved again", string(saved(t, g)), string(file))
		equal(t, "the hash", play(g, 1, 2)[0], want[tick])
	}
}

func TestASaveIsCoreDeterministicCBOR(t *testing.T) {
	g := newArena()
	play(g, 300, 1)
	file := saved(t, g)
	var items []any
	assert.NoError(t, cbor.Unmarshal(file, &items))
	equal(t, "the magic", items[0], "tickwork-save")
	equal[any](t, "the format", items[1], uint64(1))
	mode, err := cbor.CoreDetEncOptions().EncMode()
	assert.NoError(t, err)
	again, err := mode.Marshal(items)
	assert.NoError(t, err)
	equal(t, "another encoder writes the same", bytes.Equal(again, file), true)
}

func TestASaveThatIsCutOrHasAnyByteChangedIsRefusedAndChangesNothing(t *testing.T) {
	g := newArena()
	play(g, 100, 1)
	file := saved(t, g)
	g.Step()
	hash, epoch := g.Hash(), g.World().Epoch()
	for i := range file {
		changed := bytes.Clone(file)
		changed[i] ^= 1 << (i % 8)
		for _, bad := range [][]byte{file[:i], changed, append(bytes.Clone(file), changed[i])} {
			if err := g.Load(bytes.NewReader(bad)); !errors.Is(err, engine.ErrDamaged) {
				t.Fatalf("byte %d: got %v", i, err)
			}
		}
	}
	equal(t, "the hash", g.Hash(), hash)
	equal(t, "the epoch", g.World().Epoch(), epoch)
}

// seal gives the bytes before a save's checksum a valid one.
func seal(body []byte) io.Reader {
	sum := sha256.Sum256(body)
	return bytes.NewReader(slices.Concat(body, []byte{0x58, 0x20}, sum[:]))
}

func unsealed(file []byte) []byte { return bytes.Clone(file[:len(file)-34]) }

func TestASaveFromTheFutureOrAnotherRateIsRefusedWithTheCause(t *testing.T) {
	g := newArena()
	body := unsealed(saved(t, g))
	body[15] = 2
	assert.Mentions(t, g.Load(seal(body)), "format 2", "reads format 1")
	assert.Mentions(t, g.Load(bytes.NewReader(saved(t, engine.New(engine.Config{Version: 3}, arena)))), "version 3 of the game", "version 0")
	assert.Mentions(t, g.Load(bytes.NewReader(saved(t, engine.New(engine.Config{Rate: 30}, arena)))), "30 ticks a second", "60")
}

func TestReadAndWriteErrorsComeThrough(t *testing.T) {
	g, broken := newArena(), errors.New("broken")
	file := saved(t, g)
	for _, n := range []int{0, 100} {
		equal(t, "a read error", errors.Is(g.Load(io.MultiReader(bytes.NewReader(file[:n]), iotest.ErrReader(broken))), broken), true)
	}
	equal(t, "a write error", errors.Is(g.Save(&limitedWriter{}), errDiskFull), true)
}

type zeros struct{ read int }

func (z *zeros) Read(p []byte) (int, error) {
	z.read += len(p)
	clear(p)
	return len(p), nil
}

func TestAnotherKindOfFileIsRefusedAfterAFewBytes(t *testing.T) {
	var endless zeros
	assert.Mentions(t, newArena().Load(&endless), "not a Tickwork save")
	equal(t, "read more than the magic", endless.read > 20, false)
}

type mostlyZero struct {
	Cells [4096]int64
}

var boards = ecs.NewComponent[[]mostlyZero]("boards")

func TestASmallFileCannotMakeTheLoaderAllocateMuch(t *testing.T) {
	lookalike := ecs.NewComponent[[]struct{}]("boards")
	file := saved(t, engine.New(engine.Config{}, using(lookalike), func(w *ecs.World) {
		w.Spawn(lookalike.With(make([]struct{}, 20_000))) // 20 kB that ask for 655 MB
	}))
	g := engine.New(engine.Config{}, using(boards))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	err := g.Load(bytes.NewReader(file))
	runtime.ReadMemStats(&after)
	assert.Mentions(t, err, "more memory")
	equal(t, "allocated over 8 MB", after.TotalAlloc-before.TotalAlloc > 8<<20, false)
}

func TestAGameOfMostlyZeroValuesStillLoadsAndReplays(t *testing.T) {
	g := engine.New(engine.Config{}, using(boards), func(w *ecs.World) { w.Spawn(boards.With(make([]mostlyZero, 400))) })
	other := engine.New(engine.Config{}, using(boards))
	assert.NoError(t, other.Load(bytes.NewReader(saved(t, g))))
	equal(t, "the hash", other.Hash(), g.Hash())
	var file bytes.Buffer
	_, err := g.Record(&file, engine.RecordConfig{})
	assert.NoError(t, err)
	_, err = other.Replay(&file)
	assert.NoError(t, err)
}

type tree struct{ Branches []tree }

type even int

func (n even) Validate() error {
	if n%2 != 0 {
		return errors.New("it is odd")
	}
	return nil
}

func TestWhatCouldNotBeLoadedIsNotSaved(t *testing.T) {
	trees, evens := ecs.NewResource[tree]("tree"), ecs.NewComponent[even]("even")
	g := engine.New(engine.Config{}, using(trees, evens))
	deep := trees.Get(g.World())
	for range engine.MaxDepth/2 - 1 {
		*deep = tree{[]tree{*deep}}
	}
	assert.NoError(t, g.Load(bytes.NewReader(saved(t, g))))
	*deep = tree{[]tree{{[]tree{*deep}}}}
	assert.Mentions(t, g.Save(io.Discard), "resource/tree", "64 deep")

	*deep = tree{}
	g.World().Spawn(evens.With(3))
	assert.Mentions(t, g.Save(io.Discard), "component/even", "odd")
	ints := ecs.NewComponent[int]("even")
	file := saved(t, engine.New(engine.Config{}, using(ints), func(w *ecs.World) { w.Spawn(ints.With(3)) }))
	assert.Mentions(t, g.Load(bytes.NewReader(file)), "component/even", "entity 0v1", "odd")
}

func TestSaveFileReplacesTheOldSaveOrLeavesItWhole(t *testing.T) {
	dir := t.TempDir()
	path, g, other := filepath.Join(dir, "game.sav"), newArena(), newArena()
	for range 2 {
		play(g, 20, 1)
		assert.NoError(t, g.SaveFile(path))
		assert.NoError(t, other.LoadFile(path))
		equal(t, "the hash", other.Hash(), g.Hash())
	}
	assert.Mentions(t, g.SaveFile(filepath.Join(dir, "missing", "game.sav")), filepath.Join("missing", "game.sav")+":")
	assert.Mentions(t, g.SaveFile(dir), "not a regular file")
	files, err := os.ReadDir(dir)
	assert.NoError(t, err)
	equal(t, "files", len(files), 1)

	equal(t, "a missing file", errors.Is(g.LoadFile(path+"2"), fs.ErrNotExist), true)
	assert.NoError(t, os.WriteFile(path, []byte("hello"), 0o600))
	assert.Mentions(t, g.LoadFile(path), path, "not a Tickwork save")
}

// checkLoad holds for any bytes: they are refused and change nothing, or they
// load into a state that saves and loads again, and that the engine can tick.
func checkLoad(t *testing.T, body []byte) {
	g := engine.New(engine.Config{}, using(fighters, deaths, enlisted, duel))
	before := g.Hash()
	if g.Load(seal(body)) != nil {
		equal(t, "the hash after a refusal", g.Hash(), before)
		return
	}
	loaded := g.Hash()
	assert.NoError(t, g.Load(bytes.NewReader(saved(t, g))))
	equal(t, "the hash after a second load", g.Hash(), loaded)
	for range 130 {
		g.Step()
	}
	for e := range everyone.Entities(g.World()) {
		g.World().Despawn(e)
	}
	assert.NoError(t, g.Load(bytes.NewReader(saved(t, g))))
}

func TestAnyByteChangedUnderAValidChecksumIsRefusedOrHarmless(t *testing.T) {
	g := newArena()
	play(g, 45, 1)
	g.World().Despawn(pick(g.World(), func(int) int { return 1 }))
	body := unsealed(saved(t, g))
	for i := range body {
		changed := bytes.Clone(body)
		changed[i] ^= 1 << (i % 3)
		checkLoad(t, changed)
	}
}

func FuzzLoad(f *testing.F) {
	g := newArena()
	for range 4 {
		f.Add(unsealed(saved(f, g)))
		play(g, 130, 1)
	}
	f.Fuzz(checkLoad)
}
