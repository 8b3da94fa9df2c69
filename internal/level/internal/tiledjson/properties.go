package tiledjson

import (
	"cmp"
	"strconv"

	"github.com/tickwork/tickwork/internal/level/internal/jsonscan"
	"github.com/tickwork/tickwork/internal/level/internal/xmltree"
)

// project gives a <project> with a <class> for each class, whose properties are its defaults.
func (c converter) project(document *xmltree.Node, root jsonscan.Object) {
	n := c.add(document, "project", root.Value)
	for o := range root.Get("propertyTypes").Objects() {
		if o.Get("type").Text() == "class" {
			c.properties(c.add(n, "class", o.Value, "name", o.Need("name").Text()), o.Get("members"), jsonscan.Value{})
		}
	}
}

// properties reads a list or, as before Tiled 1.2, an object of values beside one of their types.
func (c converter) properties(owner *xmltree.Node, list, types jsonscan.Value) {
	if list.Kind() == jsonscan.Null || list.Err() != nil {
		return
	}
	n := c.add(owner, "properties", list)
	if list.Kind() == jsonscan.Map {
		typeOf := byName(types)
		for _, m := range list.Object().Members {
			c.property(n, "property", m, m.Name, typeOf[m.Name].Text(), "")
		}
		return
	}
	for o := range list.Objects() {
		c.typed(n, "property", o, o.Need("name").Text())
	}
}

func (c converter) typed(parent *xmltree.Node, element string, o jsonscan.Object, name string) {
	custom := cmp.Or(o.Get("propertytype").Text(), o.Get("propertyType").Text())
	c.property(parent, element, o.Get("value"), name, o.Get("type").Text(), custom)
}

// property appends a value. Where the file gives no type, as for the members of a
// class, the attribute "guess" has the one that the value suggests.
func (c converter) property(parent *xmltree.Node, element string, v jsonscan.Value, name, kind, custom string) {
	if v.Err() != nil {
		return
	}
	guess, value := "string", ""
	if v.Kind() < jsonscan.Array {
		value = plain(v)
	}
	switch v.Kind() {
	case jsonscan.Bool:
		guess = "bool"
	case jsonscan.Number:
		guess = "int"
		if _, err := strconv.ParseInt(value, 10, 32); err != nil {
			guess = "float"
		}
	case jsonscan.Array:
		guess = "list"
	case jsonscan.Map:
		guess = "class"
	}
	if v.Kind() >= jsonscan.Array && kind != "" && kind != guess {
		v.Want("a value of type " + strconv.Quote(kind))
	}
	n := c.add(parent, element, v, "name", name, "type", kind, "guess", guess, "propertytype", custom, "value", value)
	switch v.Kind() {
	case jsonscan.Array:
		for item := range v.Objects() {
			c.typed(n, "item", item, "")
		}
	case jsonscan.Map:
		c.properties(n, v, jsonscan.Value{})
	}
}
