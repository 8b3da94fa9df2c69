package engine

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/internal/bus"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/plain"
)

// A recording is a parsed file.
type recording struct {
	info   RecordingInfo
	items  []item
	loader core.Loader
	// loosen, if set, changes the loader before anything is read, and no hash is checked.
	loosen func(l *core.Loader, defined core.Names)
}

// An item is something to do once position ticks have been played: load a state,
// check a hash, or run the next tick with commands.
type item struct {
	position  int64
	kind      string
	state     plain.Raw
	recovered bool // it follows a tick that panicked
	commands  []events.Command
	abandons  bool // one of the commands panics, and the tick goes on
	hash      Hash
}

// RecordingInfo describes a recording.
type RecordingInfo struct {
	// Ticks is how many ticks it plays.
	Ticks int64
	// Version is the [Config.Version] of the game that made it.
	Version int
	// Checkable is false if another version of the game or of the engine's
	// simulation made it. It then plays, but its hashes cannot be checked.
	Checkable bool
	// Complete is false if it ends without [Recorder.Close], as after a crash.
	Complete bool
}

var recordingFile = fileKind{"recording", recordingMagic, func(r io.Reader) error {
	items, err := scanRecording(r)
	for err == nil {
		_, _, err = items.next()
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}}

func (g *Game) parseRecording(r io.Reader, rec *recording) (*recording, error) {
	data, _, err := readFile(r, recordingFile)
	if err != nil {
		return nil, err
	}
	items, err := scanRecording(bytes.NewReader(data))
	for err == nil && !rec.info.Complete {
		var start, end int
		start, end, err = items.next()
		rec.info.Ticks, items.idleTicks = rec.info.Ticks+items.idleTicks, 0
		if err == nil {
			err = rec.add(g, data[start:end], len(data))
		}
		if err != nil && !errors.Is(err, io.EOF) {
			err = fmt.Errorf("after %d ticks: %w", rec.info.Ticks, err)
		}
	}
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	case len(rec.items) == 0:
		return nil, fmt.Errorf("%w: it ends before its starting state", ErrDamaged)
	case rec.info.Complete && items.offset < len(data):
		return nil, fmt.Errorf("%w: bytes follow its end", ErrDamaged)
	}
	return rec, nil
}

func (rec *recording) add(g *Game, raw plain.Raw, fileSize int) (err error) {
	var read entry
	if err := plain.Decode(&plain.Decoder{Budget: memoryFor(len(raw))}, entryType, raw, &read); err != nil {
		return err
	}
	if len(rec.items) == 0 {
		if read.Kind != stateEntry {
			return errors.New("it has no starting state")
		}
		rec.info.Version = read.Version
		rec.info.Checkable = read.Version == g.release.Version && read.Simulation == simulationVersion
		rec.loader, err = g.loader(read.Version, read.Names, fileSize)
		if err != nil {
			return err
		}
		if rec.loosen != nil {
			rec.loosen(&rec.loader, read.Names)
			rec.info.Checkable = false
		}
	}
	next := item{position: rec.info.Ticks, kind: read.Kind, state: read.State, recovered: read.Recovered, hash: read.Hash}
	switch read.Kind {
	case stateEntry, hashEntry:
	case tickEntry:
		rec.info.Ticks++
		next.commands, err = rec.commands(read.Commands)
		if err != nil {
			return err
		}
	case abandonedEntry:
		rec.items[len(rec.items)-1].abandons = true
		return nil
	case endEntry:
		rec.info.Complete = true
		return nil
	default:
		return fmt.Errorf("it has an entry of the unknown kind %.20q", read.Kind)
	}
	rec.items = append(rec.items, next)
	return nil
}

// commands reads a tick's commands. Step takes one whatever its Validate method
// says, so a playback must too.
func (rec *recording) commands(records []bus.Record) ([]events.Command, error) {
	rec.loader.Unvalidated = true
	defer func() { rec.loader.Unvalidated = false }()
	return commandsOf(&rec.loader, records)
}

func commandsOf(l *core.Loader, records []bus.Record) (commands []events.Command, err error) {
	for _, record := range records {
		c, kept, err := record.Command(l)
		if err != nil {
			return nil, err
		}
		if kept {
			commands = append(commands, events.Command(c))
		}
	}
	return commands, nil
}
