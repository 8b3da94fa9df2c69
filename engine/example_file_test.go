package engine_test

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/engine"
)

func ExampleReadSaveInfo() {
	game := engine.New(engine.Config{Version: 3}, Mine)
	game.Step()

	var file bytes.Buffer
	meta := engine.Meta{Title: "The old mine", PlayTime: 90 * time.Minute, Extra: map[string]string{"chapter": "2"}}
	if err := game.SaveWith(&file, engine.SaveConfig{Meta: meta, Compress: true}); err != nil {
		log.Fatal(err)
	}

	info, err := engine.ReadSaveInfo(&file)
	fmt.Println(info.Title, info.PlayTime, info.Version, info.Tick, err)
	// Output: The old mine 1h30m0s 3 1 <nil>
}

func ExampleConfig_checkSave() {
	game := engine.New(engine.Config{CheckSave: func(w *ecs.World, info engine.SaveInfo) error {
		if *Gold.Get(w) < 0 {
			return errors.New("the mine is bankrupt")
		}
		return nil
	}}, Mine)

	*Gold.Get(game.World()) = -1
	var file bytes.Buffer
	if err := game.Save(&file); err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Load(&file))
	// Output: engine: cannot load the save: the mine is bankrupt
}

func ExampleRenameField() {
	type Weapon struct{ Attack int } // it was Fire in version 1
	weapons := ecs.NewComponent[[]Weapon]("weapons")

	engine.New(engine.Config{Version: 2, Migrations: []engine.Migration{
		engine.RenameField[Weapon](2, "Attack", "Fire"),
	}}, func(w *ecs.World) { w.Use(weapons) })
}

func ExampleUpgrade() {
	var file bytes.Buffer
	if err := engine.New(engine.Config{Version: 1}, Mine).Save(&file); err != nil {
		log.Fatal(err)
	}

	gift := engine.Upgrade(2, func(w *ecs.World) error {
		*Gold.Get(w) += 50
		return nil
	})
	game := engine.New(engine.Config{Version: 2, Migrations: []engine.Migration{gift}}, Mine)
	err := game.Load(&file)
	fmt.Println(*Gold.Get(game.World()), err)
	// Output: 50 <nil>
}
