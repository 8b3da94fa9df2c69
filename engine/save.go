package engine

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"slices"

	"github.com/tickwork/tickwork/internal/atomicfile"
	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/plain"
)

// The field names are part of the save format.
type saveBody struct {
	Version  int
	Meta     metaRecord
	State    plain.Raw
	Commands []bus.Record // that wait for the next tick
	Names    core.Names   // that the game defined
	Padding  []byte
}

var saveBodyType = plain.MustOf[saveBody]()

// checksumHead starts the CBOR byte string that ends a save.
const checksumHead = "\x58\x20"

const checksumSize = len(checksumHead) + sha256.Size

func checksumOf(data []byte) []byte {
	sum := sha256.Sum256(data)
	return slices.Concat([]byte(checksumHead), sum[:])
}

// SaveConfig is what a save may have besides the state. The zero value gives
// what [Game.Save] writes.
type SaveConfig struct {
	// Meta is for a list of saves, and comes back from [ReadSaveInfo].
	Meta Meta
	// Compress wraps the save in gzip, which every way of loading recognises.
	Compress bool
}

// Save writes the whole state, and the commands that wait for the next tick.
// Equal states give equal bytes on every platform.
// If the state cannot be saved whole, as with [ErrClosure], nothing is written.
func (g *Game) Save(w io.Writer) error { return g.SaveWith(w, SaveConfig{}) }

// SaveWith is [Game.Save] with metadata or compression.
func (g *Game) SaveWith(w io.Writer, config SaveConfig) error {
	data, err := g.saveBytes(config)
	if err != nil {
		return err
	}
	_, err = w.Write(data)
	return err
}

// SaveFile saves to a new file beside path, flushes that to the disk and renames
// it, so that a crash or a full disk leaves the previous save whole.
// The next save removes a ".partial" file that a killed program has left.
//
// Windows does not promise an atomic rename, so a power cut just after a save may
// undo it there, and the rename fails while another program has the save open.
//
// A config, if one is given, adds metadata or compression.
func (g *Game) SaveFile(path string, config ...SaveConfig) error {
	if len(config) > 1 {
		panic("engine: SaveFile was given several configs; pass one at most")
	}
	data, err := g.saveBytes(append(config, SaveConfig{})[0])
	if err != nil {
		return err
	}
	return atomicfile.Write(path, data)
}

func (g *Game) saveBytes(config SaveConfig) ([]byte, error) {
	if err := g.capturable("Save"); err != nil {
		return nil, err
	}
	meta, err := config.Meta.record()
	if err != nil {
		return nil, fmt.Errorf("engine: cannot save the game: %w", err)
	}
	state := g.encode(forFile)
	commands := recordsOf(state, g.waiting)
	if state.Err != nil {
		return nil, fmt.Errorf("engine: cannot save %w", state.Err)
	}
	file := plain.Encoder{Bytes: append([]byte(saveMagic), formatVersion)}
	plain.Encode(&file, saveBodyType, &saveBody{g.release.Version, meta, state.Bytes, commands, g.release.Names, paddingFor(state, baseMemory/2)})
	data := append(file.Bytes, checksumOf(file.Bytes)...)
	if len(data) > MaxFileSize {
		return nil, fmt.Errorf("engine: cannot save the game: %w", errTooLarge)
	}
	if config.Compress {
		return compress(data), nil
	}
	return data, nil
}

func compress(data []byte) []byte {
	var packed bytes.Buffer
	const level = 2 // a save holds up a frame, and higher levels gain little for their time
	w, _ := gzip.NewWriterLevel(&packed, level)
	_, _ = w.Write(data) // a buffer takes every write
	_ = w.Close()
	return packed.Bytes()
}

var saveFile = fileKind{"save", saveMagic, checkSave}

var errChecksum = fmt.Errorf("%w: it is cut short or its checksum is wrong", ErrDamaged)

// checkSave tests a save's checksum and its format.
func checkSave(r io.Reader) error {
	file, sum := bufio.NewReaderSize(r, 32<<10), sha256.New()
	head, _ := file.Peek(len(saveMagic) + 1 + checksumSize)
	if len(head) < len(saveMagic)+1+checksumSize {
		return errChecksum
	}
	format := head[len(saveMagic)]
	for {
		next, err := file.Peek(file.Size())
		body := len(next) - checksumSize
		sum.Write(next[:body])
		if err == nil {
			_, _ = file.Discard(body) // it has been read
		} else if string(next[body:]) != checksumHead+string(sum.Sum(nil)) {
			return errChecksum
		} else {
			return checkFormat(format)
		}
	}
}

// readSave checks a whole save, and returns its body and its size.
func readSave(r io.Reader) (body saveBody, size int, err error) {
	data, cut, err := readFile(r, saveFile)
	if cut && err == nil {
		err = errChecksum
	}
	if err == nil {
		err = checkSave(bytes.NewReader(data))
	}
	if err == nil {
		err = plain.Decode(&plain.Decoder{Budget: memoryFor(len(data))}, saveBodyType, data[len(saveMagic)+1:len(data)-checksumSize], &body)
	}
	return body, len(data), err
}
