package controls

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"log"

	input "github.com/quasilyte/ebitengine-input"

	"github.com/tickwork/tickwork/internal/phrases"
)

// A KeyStore keeps bytes by name, and a *slots.Store is one. Under the name "keys"
// the host keeps a [Keymap] of only the controls that the player has changed, so
// an update's new defaults still arrive. An entry that it does not understand stays
// as it is. A file that is no JSON object is copied to "keys-damaged" before it is replaced.
type KeyStore interface {
	// Read returns an error that matches [fs.ErrNotExist] if nothing has the name.
	Read(name string) ([]byte, error)
	Write(name string, data []byte) error
}

const keysName, damagedKeysName = "keys", "keys-damaged"

// readEntries returns the stored file, entry by entry. damaged is its bytes if it cannot be taken apart.
func readEntries(store KeyStore) (entries map[Control]json.RawMessage, damaged []byte, err error) {
	data, err := store.Read(keysName)
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	text := bytes.TrimSpace(bytes.TrimPrefix(data, []byte("\ufeff"))) // as an editor may save it
	if len(text) > 0 && json.Unmarshal(text, &entries) != nil {
		damaged = data
	}
	if entries == nil {
		entries = map[Control]json.RawMessage{}
	}
	return entries, damaged, err
}

// parseEntry returns the keys that an entry names, and its names that are no key's. ok is false if it gives nothing to use.
func parseEntry(entry json.RawMessage) (keys []input.Key, unknown []string, ok bool) {
	var names []string
	if json.Unmarshal(entry, &names) != nil {
		return nil, nil, false
	}
	for _, name := range names {
		if key, ok := keyNamed(name); ok {
			keys = append(keys, key)
		} else {
			unknown = append(unknown, name)
		}
	}
	return keys, unknown, len(keys) > 0 || len(unknown) == 0
}

func loadKeys(store KeyStore) Keymap {
	keymap := Keymap{}
	if store == nil {
		return keymap
	}
	entries, damaged, err := readEntries(store)
	if damaged != nil {
		err = errors.New("they are no JSON object")
	}
	if err != nil {
		log.Printf("host: the stored keys cannot be read, so the defaults apply: %v", err)
	}
	for c, entry := range entries {
		keys, unknown, ok := parseEntry(entry)
		if ok {
			keymap[c] = keys
		}
		if !ok || unknown != nil {
			log.Printf("host: not all of the stored keys of %q are understood: %s", c, entry)
		}
	}
	return keymap
}

// storeKeys writes the entries of some controls, and of those whose writing has failed before.
func (in *Input) storeKeys(changed []Control) {
	if in.config.Store == nil {
		return
	}
	in.unstored = with(in.unstored, changed...)
	if err := in.writeEntries(in.config.Store); err != nil {
		log.Printf("host: the keys cannot be stored: %v", err)
		in.config.Warn(phrases.KeysNotStored)
		return
	}
	in.unstored = nil
}

// writeEntries reads the file again, since another window may have changed it.
func (b *bindings) writeEntries(store KeyStore) error {
	entries, damaged, err := readEntries(store)
	if err == nil && damaged != nil {
		err = store.Write(damagedKeysName, damaged)
	}
	if err != nil {
		return err
	}
	for _, c := range b.unstored {
		keys, changed := b.player[c]
		if !changed {
			delete(entries, c)
			continue
		}
		_, unknown, _ := parseEntry(entries[c])
		entries[c], _ = json.Marshal(append(namesOf(keys), unknown...)) // strings always can be
	}
	data, err := json.Marshal(entries)
	if err != nil {
		return err
	}
	return store.Write(keysName, data)
}
