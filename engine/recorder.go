package engine

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"time"

	"github.com/fxamacker/cbor/v2"

	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/plain"
)

// After its magic and format, a recording is a sequence of CBOR items: idleTick
// for a tick without commands, or an envelope.
const idleTick = 0xf6

// An envelope holds one encoded entry, and the CRC-32 of the idle ticks and
// entries up to and including it.
type envelope struct {
	_     struct{} `cbor:",toarray"`
	Entry []byte
	Sum   uint32
}

// An entry is a starting state, a tick with commands, a hash or the end. The
// field names are part of the recording format.
type entry struct {
	Kind       string
	Version    int // of the game, with a state
	Simulation int // of the engine, with a state
	State      plain.Raw
	Names      core.Names // that the game defined, with the first state
	Recovered  bool       // with a state or a hash: it is what a panic in the last tick left
	Commands   []bus.Record
	Hash       Hash
	Padding    []byte
}

const (
	stateEntry = "state"
	tickEntry  = "tick"
	hashEntry  = "hash"
	endEntry   = "end"
	// abandonedEntry follows a tick of a match that went on after a command panicked.
	abandonedEntry = "abandoned"
)

var entryType = plain.MustOf[entry]()

// RecordConfig sets up a [Recorder]. The zero value is valid.
type RecordConfig struct {
	// HashEvery is the game time between hashes, each of which costs about as
	// much as a save. Zero means one second.
	HashEvery time.Duration
}

// A Recorder writes a game's starting state, commands and hashes as it is played.
type Recorder struct {
	game      *Game
	out       io.Writer
	hashEvery int64
	unhashed  int64 // ticks since the last hash or state
	stale     bool  // the state was replaced, and is yet to be written
	recovered bool  // the last tick panicked
	size      int64
	sum       uint32
	idle      [1]byte
	err       error
}

// Record starts a recording from the present state, and writes to out until
// [Recorder.Close]. Each tick is written before it runs, so with an unbuffered
// writer the recording of a crashed game plays up to and including the crash.
//
// A restore, load or rewind adds a new starting state. So does a spawn, a send or
// the like between ticks, where a command would take a few bytes, and so does a
// write through a pointer, or a recovered panic.
//
// It is an error if a recording is under way or the state cannot be saved.
func (g *Game) Record(out io.Writer, config RecordConfig) (*Recorder, error) {
	if g.recorder != nil {
		return nil, errors.New("engine: the game is being recorded already")
	}
	if err := g.capturable("Record"); err != nil {
		return nil, err
	}
	g.noticeEdits()
	if config.HashEvery <= 0 {
		config.HashEvery = time.Second
	}
	r := &Recorder{game: g, out: out, hashEvery: g.world.Ticks(config.HashEvery), idle: [1]byte{idleTick}}
	r.write(append([]byte(recordingMagic), formatVersion))
	r.writeState(g.release.Names)
	if r.err != nil {
		return nil, r.Err()
	}
	g.recorder = r
	g.markRecorded()
	return r, nil
}

// Err returns the error that stopped the recording early, or nil. The game goes
// on regardless, and what was written until then plays.
func (r *Recorder) Err() error {
	if r.err != nil {
		return fmt.Errorf("engine: cannot record: %w", r.err)
	}
	return nil
}

// Close writes the final hash, ends the recording and returns [Recorder.Err].
// It does not close the writer.
func (r *Recorder) Close() error {
	if r.game.recorder == r {
		r.game.requireIdle("Close")
		r.game.noticeEdits()
		r.game.recorder = nil
		r.catchUp()
		r.writeEntry(entry{Kind: hashEntry, Hash: r.game.Hash()})
		r.writeEntry(entry{Kind: endEntry})
	}
	return r.Err()
}

// The game calls the next five methods on a nil Recorder too.

// restart only takes note, so that dragging a timeline writes one state.
func (r *Recorder) restart() {
	if r != nil {
		r.stale = true
	}
}

func (r *Recorder) notePanic() {
	if r != nil {
		r.recovered = true
	}
}

func (r *Recorder) noteAbandoned() {
	if r != nil {
		r.writeEntry(entry{Kind: abandonedEntry})
	}
}

func (r *Recorder) beforeTick(commands []events.Command) {
	if r == nil || r.err != nil {
		return
	}
	r.catchUp()
	if len(commands) == 0 {
		r.sum = crc32.Update(r.sum, crc32.IEEETable, r.idle[:])
		r.write(r.idle[:])
		return
	}
	e := r.game.resetEncoder(forCommands)
	records := recordsOf(e, commands)
	r.writeValues(e, entry{Kind: tickEntry, Commands: records})
}

func (r *Recorder) afterTick() {
	if r == nil || r.err != nil {
		return
	}
	r.unhashed++
	if r.unhashed >= r.hashEvery {
		r.unhashed = 0
		r.writeEntry(entry{Kind: hashEntry, Hash: r.game.Hash()})
	}
}

func recordsOf(e *core.Encoder, commands []events.Command) (records []bus.Record) {
	records = slices.Grow(records, len(commands))
	for _, c := range commands {
		records = append(records, bus.Command(c).Record(e))
	}
	return records
}

// catchUp writes what commands do not explain. A panic may not come again in a
// playback, so the state that it left is written too, if that can be saved.
func (r *Recorder) catchUp() {
	switch {
	case r.stale || r.recovered && r.game.unsaveable() == nil:
		r.writeState(nil)
	case r.recovered:
		r.recovered = false
		r.writeEntry(entry{Kind: hashEntry, Hash: r.game.Hash(), Recovered: true})
	}
}

func (r *Recorder) writeState(names core.Names) {
	r.fail(r.game.codeError())
	e := r.game.encode(forFile)
	r.writeValues(e, entry{Kind: stateEntry, Version: r.game.release.Version, Simulation: simulationVersion, State: e.Bytes, Names: names, Recovered: r.recovered})
	r.stale, r.recovered, r.unhashed = false, false, 0
}

// writeValues writes an entry that holds the values that e has encoded.
func (r *Recorder) writeValues(e *core.Encoder, item entry) {
	r.fail(e.Err)
	item.Padding = paddingFor(e, 16*memoryPerByte) // every entry has that many bytes of its own
	r.writeEntry(item)
}

func (r *Recorder) writeEntry(item entry) {
	var e plain.Encoder
	plain.Encode(&e, entryType, &item)
	r.sum = crc32.Update(r.sum, crc32.IEEETable, e.Bytes)
	data, err := cbor.Marshal(envelope{Entry: e.Bytes, Sum: r.sum})
	r.fail(err)
	r.write(data)
}

func (r *Recorder) write(data []byte) {
	r.size += int64(len(data))
	if r.size > MaxFileSize {
		r.fail(errTooLarge)
	}
	if r.err == nil {
		_, r.err = r.out.Write(data)
	}
}

func (r *Recorder) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}
