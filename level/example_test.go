package level_test

import (
	"fmt"
	"log"
	"testing/fstest"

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
	"pond.map": {Data: []byte("type octile\nheight 2\nwidth 3\nmap\n..T\n.WW\n")},
}

func ExampleLoad() {
	glade, err := level.Load(assets, "glade.tmx") // assets is any fs.FS, such as an embed.FS
	if err != nil {
		log.Fatal(err)
	}
	hero := glade.Heroes[0]
	fmt.Println(hero.Name, "starts at", hero.Pos.X, hero.Pos.Y)
	for _, o := range glade.Objects {
		if wood, ok := o.Properties.Int("wood"); ok {
			fmt.Println(o.Class, "with", wood, "wood, solid:", o.Solid)
		}
	}
	// Output:
	// Ada starts at 1.5 2.5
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
