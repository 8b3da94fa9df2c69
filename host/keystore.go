package host

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"log"

	input "github.com/quasilyte/ebitengine-input"
)

// A KeyStore keeps bytes by name, and a *slots.Store is one. Under the name "keys"
// the host keeps a [Keymap] of only the controls that the player has changed, so
// an update's new defaults still arrive. A failure is logged, and the game goes on.
type KeyStore interface {
	// Read returns an error that matches [fs.ErrNotExist] if nothing has the name.
	Read(name string) ([]byte, error)
	Write(name string, data []byte) error
}

const keysName = "keys"

func (in *Input) loadKeys(store KeyStore) {
	in.store, in.stored = store, Keymap{}
	if store == nil {
		return
	}
	data, err := store.Read(keysName)
	if err == nil {
		err = in.stored.UnmarshalJSON(bytes.TrimPrefix(data, []byte("\ufeff"))) // as an editor may save it
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		log.Printf("host: the stored keys cannot be read, so the defaults apply: %v", err)
	}
	in.bindAll(in.stored)
}

// change is Bind for the player's own choice.
func (in *Input) change(c Control, keys []input.Key) {
	in.Bind(c, keys...)
	if in.store == nil {
		return
	}
	in.stored[c] = keys
	data, err := json.Marshal(in.stored)
	if err == nil {
		err = in.store.Write(keysName, data)
	}
	if err != nil {
		log.Printf("host: the new keys cannot be stored: %v", err)
	}
}
