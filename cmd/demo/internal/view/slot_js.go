package view

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"io/fs"
	"strings"
	"syscall/js"

	"github.com/tickwork/tickwork/cmd/demo/internal/village"
)

// A slot is a quick save, in the browser's local storage.
type slot string

// call uses the storage, which throws if it is full or switched off.
func (s slot) call(method string, args ...any) (result js.Value, err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("the browser's storage refused: %v", thrown)
		}
	}()
	storage := js.Global().Get("Reflect").Call("get", js.Global(), "localStorage") // Get cannot catch
	return storage.Call(method, append([]any{"tickwork/" + string(s)}, args...)...), nil
}

func (s slot) save(game *village.Game) error {
	var saved bytes.Buffer
	if err := game.Save(&saved); err != nil {
		return err
	}
	_, err := s.call("setItem", base64.StdEncoding.EncodeToString(saved.Bytes()))
	return err
}

func (s slot) load(game *village.Game) error {
	saved, err := s.call("getItem")
	if err != nil {
		return err
	}
	if saved.IsNull() {
		return fs.ErrNotExist
	}
	return game.Load(base64.NewDecoder(base64.StdEncoding, strings.NewReader(saved.String())))
}
