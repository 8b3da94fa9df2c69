package slots

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"syscall/js"

	"github.com/tickwork/tickwork/engine"
)

// A localStorage is a medium with a key for each slot, after this prefix. Values
// there are text, so the bytes are in base64.
type localStorage string

func platformMedium(game string) (medium, error) { return localStorage(keyPrefix + game + "/"), nil }

// useStorage turns what the storage throws, if it is full or switched off, into
// an error.
func useStorage(do func(storage js.Value)) (err error) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case js.Error:
			if thrown.Get("name").String() == "QuotaExceededError" {
				err = ErrFull
			} else {
				err = fmt.Errorf("the browser's storage refused: %w", thrown)
			}
		default:
			panic(thrown)
		}
	}()
	storage := js.Global().Get("Reflect").Call("get", js.Global(), "localStorage") // Get cannot catch
	if !storage.Truthy() {
		return errors.New("the browser has no local storage here")
	}
	do(storage)
	return nil
}

func (s localStorage) names() (names []string, err error) {
	err = useStorage(func(storage js.Value) {
		for i := range storage.Get("length").Int() {
			if name, ok := strings.CutPrefix(storage.Call("key", i).String(), string(s)); ok {
				names = append(names, name)
			}
		}
	})
	return names, err
}

func (s localStorage) open(name string) (io.ReadSeekCloser, int, error) {
	var item js.Value
	if err := useStorage(func(storage js.Value) { item = storage.Call("getItem", string(s)+name) }); err != nil {
		return nil, 0, err
	}
	if item.IsNull() {
		return nil, 0, fs.ErrNotExist
	}
	data, err := base64.StdEncoding.DecodeString(item.String())
	if err != nil {
		return nil, 0, fmt.Errorf("%w: %w", engine.ErrDamaged, err)
	}
	return memoryFile{bytes.NewReader(data)}, len(data), nil
}

type memoryFile struct{ *bytes.Reader }

func (memoryFile) Close() error { return nil }

func (s localStorage) write(name string, data []byte) error {
	return useStorage(func(storage js.Value) {
		storage.Call("setItem", string(s)+name, base64.StdEncoding.EncodeToString(data))
	})
}

func (s localStorage) remove(name string) error {
	return useStorage(func(storage js.Value) { storage.Call("removeItem", string(s)+name) })
}
