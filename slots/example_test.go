package slots_test

import (
	"fmt"
	"log"
	"os"

	"github.com/tickwork/tickwork/engine"
	"github.com/tickwork/tickwork/slots"
)

func ExampleOpen() {
	game := engine.New(engine.Config{})

	store, err := slots.Open("my-game")
	if err != nil {
		log.Fatal(err)
	}
	err = store.Save("quick", game, engine.SaveConfig{Meta: engine.Meta{Title: "The old mine"}, Compress: true})
	if err != nil {
		log.Print(err) // such as slots.ErrFull: the slot is as it was
	}
}

func ExampleStore_List() {
	dir, _ := os.MkdirTemp("", "saves")
	defer os.RemoveAll(dir) //nolint:errcheck // it is only an example's
	store, game := slots.OpenDir(dir), engine.New(engine.Config{})
	for range 120 {
		game.Step()
	}
	if err := store.Save("quick", game, engine.SaveConfig{Meta: engine.Meta{Title: "The old mine"}}); err != nil {
		log.Fatal(err)
	}

	list, err := store.List()
	if err != nil {
		log.Fatal(err)
	}
	for _, slot := range list {
		fmt.Println(slot.Name, slot.Title, slot.Tick, slot.Err)
	}
	err = store.Load(list[0].Name, game)

	fmt.Println(err)
	// Output:
	// quick The old mine 120 <nil>
	// <nil>
}
