package level

import (
	"image"
	"math"
	"regexp"
	"strconv"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/level/internal/jsonscan"
)

// worldMap is a map of a .world file.
type worldMap struct {
	entry jsonscan.Value
	name  string
	place image.Point
}

func (s *source) readWorld(root jsonscan.Object) ([]*Level, error) {
	var maps []worldMap
	add := func(entry jsonscan.Value, file string, place image.Point) {
		if len(maps) == maxLevels {
			entry.Failf("the world has more than the limit of %d maps", maxLevels)
			return
		}
		maps = append(maps, worldMap{entry, s.files.resolve(root.File(), file), place})
	}
	for o := range root.Get("maps").Objects() {
		add(o.Value, pathIn(o.Need("fileName")), image.Pt(o.Get("x").Int(), o.Get("y").Int()))
	}
	for o := range root.Get("patterns").Objects() {
		s.eachMatch(o, add)
	}
	if len(maps) == 0 {
		root.Failf("the world has no maps; in Tiled, add one with the World Tool")
	}
	var levels []*Level
	for _, m := range maps {
		if root.Err() != nil {
			break
		}
		text, err := s.readText(m.name)
		var l *Level
		if err == nil {
			l, err = s.readTiledMap(m.name, text, m.place)
		}
		if err != nil {
			m.entry.Failf("map %w", err)
			break
		}
		l.World = stem(root.File())
		levels = append(levels, l)
	}
	if root.Err() == nil {
		if err := s.findNeighbors(levels); err != nil {
			root.Failf("%w", err)
		}
	}
	if root.Err() != nil {
		return nil, root.Err()
	}
	return levels, nil
}

// eachMatch finds the maps beside a world whose names fit a pattern, in the order of those names.
func (s *source) eachMatch(pattern jsonscan.Object, add func(jsonscan.Value, string, image.Point)) {
	text := pattern.Need("regexp")
	expression, err := regexp.Compile(text.Text())
	if err != nil || expression.NumSubexp() != 2 {
		text.Want("a regular expression with two groups, for x and y")
		return
	}
	entries, err := s.files.list(s.files.resolve(pattern.File(), "."))
	if err == nil {
		err = s.work.spend(len(entries) * copyCost)
	}
	if err != nil {
		pattern.Failf("%w", err)
		return
	}
	coordinate := func(digits, axis string) int {
		n, err := strconv.ParseInt(digits, 10, 32)
		step := 1
		if pattern.Has("multiplier" + axis) {
			step = pattern.Get("multiplier" + axis).Int()
		}
		v := n*int64(step) + int64(pattern.Get("offset"+axis).Int())
		if err != nil || math.Abs(float64(v)) > maxCoordinate {
			text.Failf("the pattern finds %.40q in a file's name, which gives no place within %g pixels of zero", digits, maxCoordinate)
		}
		return int(v)
	}
	for _, entry := range entries {
		// A map's backups and exported pictures match too, where the pattern leaves its end open.
		if found := expression.FindStringSubmatch(entry.Name()); found != nil && !entry.IsDir() && mapFile.MatchString(entry.Name()) {
			add(pattern.Value, entry.Name(), image.Pt(coordinate(found[1], "X"), coordinate(found[2], "Y")))
		}
	}
}

var mapFile = regexp.MustCompile(`(?i)\.(tmx|tmj|json|xml)$`)

// findNeighbors fills in the Neighbors of one world's levels from their places.
func (s *source) findNeighbors(levels []*Level) error {
	boxes := make([]geom.Rect, len(levels))
	for i, l := range levels {
		boxes[i] = l.areaInWorld()
	}
	for i, l := range levels {
		for j, other := range levels {
			a, b := boxes[i], boxes[j]
			if i == j || b.Min.X > a.Max.X || b.Max.X < a.Min.X || b.Min.Y > a.Max.Y || b.Max.Y < a.Min.Y {
				continue
			}
			if err := s.work.spend(copyCost); err != nil {
				return err
			}
			l.Neighbors = append(l.Neighbors, Neighbor{other, sideOf(a, b)})
		}
	}
	return nil
}

// areaInWorld returns the pixels that a level takes in its world.
func (l *Level) areaInWorld() geom.Rect {
	box := l.ProjectedBounds()
	return geom.Rect{Min: l.inPixels(box.Min), Max: l.inPixels(box.Max)}.Add(vecOf(l.Place))
}

// sideOf returns where b, which touches or overlaps a, lies from it.
func sideOf(a, b geom.Rect) string {
	var side string
	switch {
	case b.Max.Y == a.Min.Y:
		side = "n"
	case b.Min.Y == a.Max.Y:
		side = "s"
	}
	switch {
	case b.Max.X == a.Min.X:
		return side + "w"
	case b.Min.X == a.Max.X:
		return side + "e"
	case side == "":
		return "o"
	}
	return side
}
