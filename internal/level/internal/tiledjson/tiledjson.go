// Package tiledjson turns Tiled's JSON files into the elements of their XML
// forms, so that one reader serves both.
package tiledjson

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/tickwork/tickwork/internal/level/internal/jsonscan"
	"github.com/tickwork/tickwork/internal/level/internal/xmltree"
)

// converter keeps its first fault in the JSON file's Err, where loops over items stop.
type converter struct {
	tree *xmltree.Builder
}

// Convert returns the root element of a map, tileset, template or project.
// It calls admit as [xmltree.Parse] does.
func Convert(root jsonscan.Object, admit func(*xmltree.Node) error) (*xmltree.Node, error) {
	c := converter{xmltree.NewBuilder(root.File(), admit)}
	document := c.tree.Document()
	switch {
	case root.Has("layers") || root.Has("orientation"):
		n := c.element(document, "map", root)
		for set := range root.Get("tilesets").Objects() {
			c.tileset(n, set)
		}
		c.layers(n, root)
	case root.Has("object"):
		n := c.element(document, "template", root)
		if root.Has("tileset") {
			c.tileset(n, root.Get("tileset").Object())
		}
		c.object(n, root.Get("object").Object())
	case root.Has("propertyTypes") || root.Has("folders"):
		c.project(document, root)
	case root.Has("tilewidth") || root.Has("tiles"):
		c.tileset(document, root)
	default:
		root.Failf("the JSON is none of Tiled's; in Tiled, open a tileset and save it as a .tsx or .tsj file, or a template and save it as a .tx or .tj file")
	}
	if root.Err() != nil {
		return nil, root.Err()
	}
	return document.Children[0], nil
}

// add appends an element, with attributes given as name, value, name, value.
func (c converter) add(parent *xmltree.Node, name string, at jsonscan.Value, attrs ...string) *xmltree.Node {
	n, err := c.tree.Add(parent, name, at.Line, attrs...)
	if err != nil {
		at.Fail(err)
	}
	return n
}

// element appends an element that has an object's plain members as its attributes, and its properties.
func (c converter) element(parent *xmltree.Node, name string, o jsonscan.Object) *xmltree.Node {
	var attrs []string
	for _, m := range o.Members {
		if kind := m.Kind(); kind != jsonscan.Null && kind < jsonscan.Array && m.Name != "data" {
			attrs = append(attrs, m.Name, plain(m))
		}
	}
	n := c.add(parent, name, o.Value, attrs...)
	c.properties(n, o.Get("properties"), o.Get("propertytypes"))
	return n
}

// plain returns a value as an attribute has it. A whole number loses any ".0".
func plain(v jsonscan.Value) string {
	switch v.Kind() {
	case jsonscan.Null:
		return ""
	case jsonscan.String:
		return v.Text()
	case jsonscan.Number:
		if bytes.ContainsAny(v.Raw(), ".eE") {
			if f, err := strconv.ParseFloat(string(v.Raw()), 64); err == nil && f == math.Trunc(f) && math.Abs(f) < 1<<32 {
				return strconv.FormatFloat(f, 'f', -1, 64)
			}
		}
	}
	return string(v.Raw())
}

var layerElements = map[string]string{"tilelayer": "layer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}

func (c converter) layers(parent *xmltree.Node, owner jsonscan.Object) {
	for o := range owner.Get("layers").Objects() {
		kind := o.Need("type")
		name, known := layerElements[strings.ToLower(kind.Text())]
		if !known {
			kind.Want("tilelayer, objectgroup, imagelayer or group")
			return
		}
		n := c.element(parent, name, o)
		switch name {
		case "layer":
			c.data(n, o)
		case "objectgroup":
			c.objects(n, o)
		case "imagelayer":
			c.image(n, o)
		case "group":
			c.layers(n, o)
		}
	}
}

func (c converter) data(layer *xmltree.Node, o jsonscan.Object) {
	encoding := o.Get("encoding").Text()
	if strings.EqualFold(encoding, "csv") {
		encoding = ""
	}
	attrs := []string{"encoding", encoding, "compression", o.Get("compression").Text()}
	switch {
	case o.Has("chunks"):
		data := c.add(layer, "data", o.Get("chunks"), attrs...)
		for chunk := range o.Get("chunks").Objects() {
			setCells(c.element(data, "chunk", chunk), chunk.Need("data"), encoding != "")
		}
	case o.Has("data"):
		setCells(c.add(layer, "data", o.Get("data"), attrs...), o.Get("data"), encoding != "")
	}
}

func setCells(n *xmltree.Node, cells jsonscan.Value, encoded bool) {
	if encoded {
		n.Text = []byte(cells.Text())
		return
	}
	if cells.Err() != nil {
		return
	}
	n.GIDs = make([]uint32, 0, bytes.Count(cells.Raw(), []byte(","))+1)
	for cell := range cells.Items() {
		gid, err := strconv.ParseUint(string(cell.Raw()), 10, 32)
		if err != nil {
			gid, err = strconv.ParseUint(plain(cell), 10, 32)
		}
		if err != nil {
			cell.Want("a tile number")
		}
		n.GIDs = append(n.GIDs, uint32(gid))
	}
}

func (c converter) objects(group *xmltree.Node, owner jsonscan.Object) {
	for o := range owner.Get("objects").Objects() {
		c.object(group, o)
	}
}

func (c converter) object(parent *xmltree.Node, o jsonscan.Object) {
	n := c.element(parent, "object", o)
	for _, m := range o.Members {
		switch m.Name {
		case "ellipse", "capsule", "point":
			if m.Bool() {
				c.add(n, m.Name, m)
			}
		case "text":
			c.add(n, m.Name, m).Text = []byte(m.Object().Get("text").Text())
		case "polygon", "polyline":
			var points strings.Builder
			for p := range m.Objects() {
				fmt.Fprintf(&points, "%v,%v ", p.Need("x").Float(), p.Need("y").Float())
			}
			if m.Kind() != jsonscan.Null {
				c.add(n, m.Name, m, "points", points.String())
			}
		}
	}
}

func (c converter) image(owner *xmltree.Node, o jsonscan.Object) {
	if source := o.Get("image"); source.Text() != "" {
		c.add(owner, "image", source, "source", source.Text(), "trans", o.Get("transparentcolor").Text(),
			"width", plain(o.Get("imagewidth")), "height", plain(o.Get("imageheight")))
	}
}

func (c converter) tileset(parent *xmltree.Node, o jsonscan.Object) {
	n := c.element(parent, "tileset", o)
	c.image(n, o)
	for _, name := range []string{"tileoffset", "grid"} {
		if o.Has(name) {
			c.element(n, name, o.Get(name).Object())
		}
	}
	if o.Get("tiles").Kind() == jsonscan.Map || o.Has("tileproperties") {
		c.tilesByID(n, o)
		return
	}
	for tile := range o.Get("tiles").Objects() {
		c.tile(c.element(n, "tile", tile), tile)
	}
}

// tilesByID reads the form before Tiled 1.2, with three objects whose keys are tiles' ids.
func (c converter) tilesByID(set *xmltree.Node, o jsonscan.Object) {
	tiles, types := map[string]*xmltree.Node{}, byName(o.Get("tilepropertytypes"))
	for _, m := range o.Get("tiles").Object().Members {
		tile := m.Object()
		tiles[m.Name] = c.add(set, "tile", m, "id", m.Name, "type", tile.Get("type").Text())
		c.tile(tiles[m.Name], tile)
	}
	for _, m := range o.Get("tileproperties").Object().Members {
		if tiles[m.Name] == nil {
			tiles[m.Name] = c.add(set, "tile", m, "id", m.Name)
		}
		c.properties(tiles[m.Name], m, types[m.Name])
	}
}

func byName(v jsonscan.Value) map[string]jsonscan.Value {
	members := map[string]jsonscan.Value{}
	for _, m := range v.Object().Members {
		members[m.Name] = m
	}
	return members
}

func (c converter) tile(n *xmltree.Node, o jsonscan.Object) {
	c.image(n, o)
	if o.Has("objectgroup") {
		shapes := o.Get("objectgroup").Object()
		c.objects(c.add(n, "objectgroup", shapes.Value), shapes)
	}
	if o.Has("animation") {
		animation := c.add(n, "animation", o.Get("animation"))
		for frame := range o.Get("animation").Objects() {
			c.element(animation, "frame", frame)
		}
	}
}
