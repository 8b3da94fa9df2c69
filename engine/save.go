package engine

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/tickwork/tickwork/internal/atomicfile"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/plain"
)

// The field names are part of the save format.
type saveBody struct {
	Version int
	State   plain.Raw
	Padding []byte
}

var saveBodyType = plain.MustOf[saveBody]()

// checksumHead starts the CBOR byte string that ends a save.
const checksumHead = "\x58\x20"

func checksumOf(data []byte) []byte {
	sum := sha256.Sum256(data)
	return slices.Concat([]byte(checksumHead), sum[:])
}

// Save writes the whole state. Equal states give equal bytes on every platform.
// If the state cannot be saved whole, as with [ErrClosure], nothing is written.
func (g *Game) Save(w io.Writer) error {
	data, err := g.saveBytes()
	if err != nil {
		return err
	}
	_, err = w.Write(data)
	return err
}

// SaveFile saves to a new file beside path, flushes that to the disk and renames
// it, so that a crash or a full disk leaves the previous save whole.
func (g *Game) SaveFile(path string) error {
	data, err := g.saveBytes()
	if err != nil {
		return err
	}
	return atomicfile.Write(path, data)
}

func (g *Game) saveBytes() ([]byte, error) {
	if err := g.capturable("Save"); err != nil {
		return nil, err
	}
	state := g.encode(true)
	if state.Err != nil {
		return nil, fmt.Errorf("engine: cannot save %w", state.Err)
	}
	file := plain.Encoder{Bytes: append([]byte(saveMagic), formatVersion)}
	plain.Encode(&file, saveBodyType, &saveBody{g.version, state.Bytes, paddingFor(state, baseMemory/2)})
	data := append(file.Bytes, checksumOf(file.Bytes)...)
	if len(data) > MaxFileSize {
		return nil, fmt.Errorf("engine: cannot save the game: %w", errTooLarge)
	}
	return data, nil
}

// Load replaces the state with a save, as [Game.Restore] does, and drops all
// view-only components. The game must declare all that the save holds, or have
// a [Migration] for it. On any error the game is untouched.
func (g *Game) Load(r io.Reader) error {
	if err := g.load(r); err != nil {
		return fmt.Errorf("engine: cannot load the save: %w", err)
	}
	return nil
}

// LoadFile is [Game.Load] from a file. Its errors are [fs.PathError] values.
func (g *Game) LoadFile(path string) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close() //nolint:errcheck // the file was only read
	err = g.load(f)
	if err != nil && !errors.As(err, new(*fs.PathError)) {
		return &fs.PathError{Op: "load", Path: path, Err: err}
	}
	return err
}

func (g *Game) load(r io.Reader) error {
	g.requireIdle("Load")
	data, err := readFile(r, saveMagic, "save")
	if err != nil {
		return err
	}
	end := len(data) - len(checksumHead) - sha256.Size
	if end <= len(saveMagic) || !bytes.Equal(data[end:], checksumOf(data[:end])) {
		return fmt.Errorf("%w: it is cut short or its checksum is wrong", ErrDamaged)
	}
	if err := checkFormat(data[len(saveMagic)]); err != nil {
		return err
	}
	var body saveBody
	if err := plain.Decode(&plain.Decoder{Budget: memoryFor(len(data))}, saveBodyType, data[len(saveMagic)+1:end], &body); err != nil {
		return err
	}
	loader, err := g.loader(body.Version, len(data))
	if err != nil {
		return err
	}
	return g.loadState(loader, body.State)
}

func (g *Game) loadState(loader core.Loader, raw plain.Raw) error {
	state, err := loader.Decode(raw, g.initial)
	if err != nil {
		return err
	}
	if err := g.world.Restore(state, false); err != nil {
		return err
	}
	g.replaced()
	return nil
}
