package level_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/level"
	"github.com/tickwork/tickwork/nav"
)

var assets = fstest.MapFS{
	"glade.tmx": {Data: []byte(`<map orientation="orthogonal" width="8" height="6" tilewidth="16" tileheight="16">
 <objectgroup name="things">
  <object id="1" class="hero" name="Ada" x="24" y="40"><point/></object>
  <object id="2" class="tree" x="64" y="16" width="16" height="16">
   <properties>
    <property name="solid" type="bool" value="true"/>
    <property name="wood" type="int" value="40"/>
   </properties>
  </object>
 </objectgroup>
</map>`)},
	"huge.tmj": {Data: []byte(`{"orientation": "orthogonal", "width": 9000, "height": 20}`)},
	"yard.tmj": {Data: []byte(`{"orientation": "isometric", "width": 4, "height": 4, "tilewidth": 32, "tileheight": 16, "layers": [
 {"type": "objectgroup", "name": "Fences", "objects": [{"x": 16, "y": 0, "width": 16, "height": 48}]}]}`)},
	"cave.ldtk": {Data: []byte(cave)},
	"pond.map":  {Data: []byte("type octile\nheight 2\nwidth 3\nmap\n..T\n.WW\n")},
}

func ExampleLoad() {
	glade, err := level.Load(assets, "glade.tmx") // assets is any fs.FS, such as an embed.FS
	if err != nil {
		log.Fatal(err)
	}
	hero := glade.ObjectsOf("hero")[0]
	fmt.Println(hero.Name, "starts at", hero.Center())
	for _, o := range glade.Objects {
		if wood, ok := o.Properties.Int("wood"); ok {
			fmt.Println(o.Class, "with", wood, "wood, solid:", o.Solid)
		}
	}
	// Output:
	// Ada starts at {1.5 2.5}
	// tree with 40 wood, solid: true
}

func ExampleLoad_refused() {
	_, err := level.Load(assets, "huge.tmj")
	fmt.Println(err)
	// Output: huge.tmj:1: the map of 9000 by 20 cells is over the limit of 8192 a side; in Tiled, divide it into several maps of a world
}

func ExampleLevel_Terrain() {
	pond, err := level.Load(assets, "pond.map")
	if err != nil {
		log.Fatal(err)
	}
	cell := nav.Cell{X: 1, Y: 1}
	fmt.Printf("%c %v\n", pond.Terrain(cell), pond.Grid.Blocked(cell))
	// Output: W true
}

func ExampleLoader() {
	loader := level.Loader{Solid: level.Marks{Layers: []string{"Fences"}, Classes: []string{"water"}}}
	yard, err := loader.Load(assets, "yard.tmj")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(yard.Grid.Blocked(nav.Cell{X: 1, Y: 2}))
	// Output: true
}

func ExampleLoadAll() {
	levels, err := level.LoadAll(assets, "cave.ldtk")
	if err != nil {
		log.Fatal(err)
	}
	cave := levels[0]
	for _, n := range cave.Neighbors {
		fmt.Println(n.Level.Name, "lies to the", n.Side, "at", n.Level.Place)
	}
	if to, ok := cave.ObjectsOf("Door")[0].Properties.Get("to"); ok {
		exit := cave.Target(to)
		fmt.Println("the door leads to", exit.Center(), "in", exit.Layer.Level().Name)
	}
	// Output:
	// Hall lies to the e at (72,0)
	// the door leads to {0.5 0.5} in Hall
}

func ExampleLevel_Project() {
	yard, err := level.Load(assets, "yard.tmj")
	if err != nil {
		log.Fatal(err)
	}
	cursor := geom.V(2.5, 1.1) // from the camera's ToWorld
	picked := yard.CellAt(yard.Unproject(cursor))
	drawAt := yard.Project(yard.CellCenter(picked))
	fmt.Println(picked, drawAt)
	// Output: {1 0} {2.5 1}
}

func ExampleLevel_Walls() {
	cave, err := level.Load(assets, "cave.ldtk")
	if err != nil {
		log.Fatal(err)
	}
	walls := cave.Walls()
	fmt.Println(walls.Cells.Blocked(nav.Cell{}))
	for _, wall := range walls.Shapes {
		fmt.Println(wall.Bounds(), "one-way:", wall.OneWay)
	}
	// Output:
	// true
	// {{3 0} {4 1}} one-way: true
}
