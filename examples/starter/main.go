// A fox gathers stars. The rules are in internal/rules, and the files here show them.
package main

import (
	"embed"
	"log"

	"github.com/tickwork/tickwork/audio"
	"github.com/tickwork/tickwork/examples/starter/internal/rules"
	"github.com/tickwork/tickwork/host"
	"github.com/tickwork/tickwork/slots"
)

//go:generate go run -C ../../art ./starter
//go:embed assets
var files embed.FS

func main() {
	data := must(rules.Load(files))
	mixer := must(audio.Open(audio.Config{Files: files}))
	defer mixer.Close()
	view := newView(data, mixer, must(slots.Open("tickwork-starter")))
	if err := host.Run(rules.New(data), view.config()); err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
