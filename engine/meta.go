package engine

import (
	"fmt"
	"io"
	"time"

	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/plain"
)

// MaxMetaSize is the most bytes of text and thumbnail in a [Meta].
const MaxMetaSize = 16 << 20

// Meta is what a game says about a save, for its list of saves. It is not state,
// and the engine reads none of it. Every field is optional.
type Meta struct {
	Title    string
	PlayTime time.Duration
	// Date is when the save was made. It is kept to the millisecond, with no zone.
	Date time.Time
	// Thumbnail is a picture in any format, such as PNG.
	Thumbnail []byte
	// Extra holds whatever else the list shows, such as a chapter.
	Extra map[string]string
}

// The field names are part of the save format.
type metaRecord struct {
	Title     string
	PlayTime  time.Duration
	Date      int64 // milliseconds since 1970
	Thumbnail []byte
	Extra     map[string]string
}

func (m Meta) record() (metaRecord, error) {
	size := len(m.Title) + len(m.Thumbnail)
	for key, value := range m.Extra {
		size += len(key) + len(value)
	}
	if size > MaxMetaSize {
		return metaRecord{}, fmt.Errorf("its Meta has %d bytes, and the limit is %d; make the thumbnail smaller", size, MaxMetaSize)
	}
	r := metaRecord{Title: m.Title, PlayTime: m.PlayTime, Thumbnail: m.Thumbnail, Extra: m.Extra}
	if !m.Date.IsZero() {
		r.Date = m.Date.UnixMilli()
	}
	return r, nil
}

func (r metaRecord) meta() Meta {
	m := Meta{Title: r.Title, PlayTime: r.PlayTime, Thumbnail: r.Thumbnail, Extra: r.Extra}
	if r.Date != 0 {
		m.Date = time.UnixMilli(r.Date)
	}
	return m
}

// SaveInfo describes a save.
type SaveInfo struct {
	// Version is the [Config.Version] of the game that made it.
	Version int
	// Tick is the tick after which it was made, at Rate ticks a second.
	Tick int64
	Rate int
	Meta
}

// ReadSaveInfo describes a save of any game and version without loading it. It
// reads the whole file, so that a damaged one gives [ErrDamaged].
func ReadSaveInfo(r io.Reader) (SaveInfo, error) {
	body, size, err := readSave(r)
	info := SaveInfo{Version: body.Version, Meta: body.Meta.meta()}
	if err == nil {
		info.Tick, info.Rate, err = core.Peek(&plain.Decoder{Budget: memoryFor(size)}, body.State)
	}
	if err != nil {
		return SaveInfo{}, fmt.Errorf("engine: cannot read the save: %w", err)
	}
	return info, nil
}
