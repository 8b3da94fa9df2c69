package tiled

import (
	"github.com/tickwork/tickwork/internal/level"
	"github.com/tickwork/tickwork/level/internal/source"
)

type projectFile struct {
	source.Place
	PropertyTypes []source.Element[class]
}

// class is a type of property in a project. An enum is one too, and has no members.
type class struct {
	source.Place
	Name    string
	Members []source.Element[property]

	defaults      level.Properties
	reading, read bool
}

// readProject reads the loader's project, if it has one and no earlier map did.
func (r *reader) readProject(from source.Place) {
	if r.project == "" || r.projectRead {
		return
	}
	from.Within("project", func() {
		root := open[projectFile](r.Loader, "project", r.project)
		r.classes = map[string]*class{}
		for c := range source.All(root.Place, root.PropertyTypes) {
			r.classes[c.Name], c.reading = c, false
		}
		for c := range source.All(root.Place, root.PropertyTypes) {
			r.defaults(c.Name)
		}
	})
	r.projectRead = true
}

// defaults returns the members of a class, which are none if the project lacks it.
func (r *reader) defaults(name string) level.Properties {
	c := r.classes[name]
	switch {
	case c == nil || name == "":
		return nil
	case c.read:
		return c.defaults
	case c.reading:
		c.Failf("class %.40q has a member of its own class", name)
	}
	c.reading = true
	var members level.Properties
	for n := range source.All(c.Place, c.Members) {
		members = append(members, r.property(n, level.Property{}))
	}
	c.defaults, c.read = members, true
	return members
}

// inherit returns a class's defaults between what lies below and above them.
func (r *reader) inherit(owner source.Place, class string, below, above level.Properties) level.Properties {
	defaults := r.defaults(class)
	owner.Check(r.Work.Spend(level.CopyCost * (deepLen(below) + deepLen(defaults))))
	return overlaid(overlaid(below, defaults), above)
}
