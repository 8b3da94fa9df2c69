package level

import (
	"cmp"

	"github.com/tickwork/tickwork/internal/level/internal/xmltree"
)

// classes are those of a Tiled project, by name.
type classes struct {
	nodes    map[string]*xmltree.Node
	defaults map[string]Properties
	reading  map[string]bool
}

// readProject reads the loader's project, if it has one and no earlier map did.
func (r *tiledReader) readProject(from *xmltree.Node) error {
	if r.classes != nil {
		return nil
	}
	r.classes = &classes{map[string]*xmltree.Node{}, map[string]Properties{}, map[string]bool{}}
	if r.loader.TiledProject == "" {
		return nil
	}
	root, err := r.readReferenced(from, r.loader.TiledProject, "project")
	if err != nil {
		return err
	}
	for n := range root.All("class") {
		r.classes.nodes[n.Attr("name")] = n
	}
	for n := range root.All("class") {
		if _, err := r.defaults(n.Attr("name")); err != nil {
			return from.Errorf("project %w", err)
		}
	}
	return nil
}

// defaults returns the members of a class, which are none if the project lacks it.
func (r *tiledReader) defaults(class string) (Properties, error) {
	c := r.classes
	n := c.nodes[class]
	if members, done := c.defaults[class]; done || n == nil {
		return members, nil
	}
	if c.reading[class] {
		return nil, n.Errorf("class %.40q has a member of its own class", class)
	}
	c.reading[class] = true
	members, err := r.properties(n, nil)
	c.defaults[class] = members
	return members, err
}

// inherit returns a class's defaults between what lies below and above them.
func (r *tiledReader) inherit(owner *xmltree.Node, class string, below, above Properties) (Properties, error) {
	defaults, err := r.defaults(class)
	err = firstError(err, at(owner, r.work.spend(copyCost*(below.deepLen()+defaults.deepLen()))))
	if err != nil {
		return nil, err
	}
	return below.overlaid(defaults).overlaid(above), nil
}

// classProperties returns inherit's result overlaid with the properties of the element owner.
func (r *tiledReader) classProperties(owner *xmltree.Node, class string, below, above Properties) (Properties, error) {
	own, err := r.properties(owner, nil)
	err = firstError(err, at(owner, r.work.spend(copyCost*above.deepLen())))
	if err != nil {
		return nil, err
	}
	inherited, err := r.inherit(owner, class, below, above)
	return inherited.overlaid(own), err
}

// properties returns those of the element owner. For the members of a class,
// defaults has the types that JSON leaves out.
func (r *tiledReader) properties(owner *xmltree.Node, defaults Properties) (Properties, error) {
	var own Properties
	var byName map[string]Property
	if len(defaults) > 0 {
		byName = make(map[string]Property, len(defaults))
		for _, p := range defaults {
			byName[p.Name] = p
		}
	}
	for list := range owner.All("properties") {
		for n := range list.All("property") {
			p, err := r.property(n, byName[n.Attr("name")])
			if err != nil {
				return nil, err
			}
			isMember := owner.Name == "property" || owner.Name == "item" || owner.Name == "class"
			if _, ok := parseBool(p.Value); !ok && is(p.Name, "solid") && !isMember {
				return nil, n.Errorf(`property "solid" is %.40q; in Tiled, make it a bool`, p.Value)
			}
			own = append(own, p)
		}
	}
	return own, nil
}

// property reads a value that replaces the default base, which may be zero.
func (r *tiledReader) property(n *xmltree.Node, base Property) (Property, error) {
	p := Property{Name: n.Attr("name"), Type: n.Attr("type"), Value: n.Attr("value"), CustomType: n.Attr("propertytype")}
	if p.Type == "" && n.Has("guess") {
		p.Type, p.CustomType = cmp.Or(base.Type, n.Attr("guess")), base.CustomType
	}
	if err := r.items.spend(1); err != nil {
		return p, at(n, err)
	}
	valid := true
	var err error
	switch one := (Properties{p}); p.Type {
	case "", "string":
		p.Type = "string"
		if !n.Has("value") {
			p.Value = string(n.Text) // a string of several lines
		}
	case "bool":
		_, valid = one.Bool(p.Name)
	case "int", "object":
		_, valid = one.Int(p.Name)
	case "float":
		_, valid = one.Float(p.Name)
	case "file":
		p.Value = r.files.resolveValue(n.File, p.Value)
	case "class":
		p.Members, err = r.members(n, p.CustomType, base)
	case "list":
		for item := range n.All("item") {
			member, err := r.property(item, Property{})
			if err != nil {
				return p, err
			}
			p.Members = append(p.Members, member)
		}
	}
	if !valid {
		return p, n.Errorf("property %.40q is %.40q, which is not a valid %s", p.Name, p.Value, p.Type)
	}
	return p, err
}

// members returns those of a property of a class, over the class's defaults or,
// where it is itself a member, over those that the outer class gives it.
func (r *tiledReader) members(n *xmltree.Node, class string, base Property) (Properties, error) {
	defaults, err := r.inherit(n, class, nil, nil)
	if err != nil {
		return nil, err
	}
	if base.CustomType == class && len(base.Members) > 0 {
		defaults = base.Members
	}
	own, err := r.properties(n, defaults)
	return defaults.overlaid(own), err
}
