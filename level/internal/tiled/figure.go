package tiled

import (
	"encoding/xml"
	"math"
	"strconv"
	"strings"

	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/level"
	"github.com/tickwork/tickwork/level/internal/source"
)

type figureElement struct {
	source.Place
	XMLName xml.Name
	Points  string `xml:"points,attr"`
	Text    string `xml:",chardata"`
}

type vertex struct{ X, Y *source.Float }

// figure is an object's shape, with what belongs to that.
type figure struct {
	shape  level.Shape
	points []geom.Vec // pixels from the object's position
	text   string
}

var shapes = map[string]level.Shape{
	"ellipse": level.Ellipse, "capsule": level.Capsule, "point": level.Point, "polygon": level.Polygon, "polyline": level.Polyline, "text": level.Text,
}

// figure returns the object's own, or else the inherited one.
func (n *object) figure(inherited figure) figure {
	switch {
	case n.Figure != nil:
		return n.Figure.Read(n.Place).figure()
	case n.Ellipse:
		return figure{shape: level.Ellipse}
	case n.Capsule:
		return figure{shape: level.Capsule}
	case n.Point:
		return figure{shape: level.Point}
	case n.Text != nil:
		return figure{shape: level.Text, text: n.Text.Text}
	case n.Polygon == nil && n.Polyline == nil:
		return inherited
	}
	fig, points := figure{shape: level.Polygon}, n.Polygon
	if points == nil {
		fig.shape, points = level.Polyline, n.Polyline
	}
	for p := range source.All(n.Place, points) {
		fig.points = append(fig.points, vec(source.Need(n.Place, "x", p.X), source.Need(n.Place, "y", p.Y)))
	}
	if len(points) == 0 {
		n.Failf("the polygon or polyline has no points")
	}
	return fig
}

func (e *figureElement) figure() figure {
	shape, known := shapes[e.XMLName.Local]
	fig := figure{shape: shape}
	switch {
	case !known:
		e.Failf("unknown object shape <%.40s>", e.XMLName.Local)
	case shape == level.Text:
		fig.text = e.Text
	case shape == level.Polygon || shape == level.Polyline:
		for pair := range strings.FieldsSeq(e.Points) {
			first, second, _ := strings.Cut(pair, ",")
			x, errX := strconv.ParseFloat(first, 64)
			y, errY := strconv.ParseFloat(second, 64)
			if near := math.Abs(x) <= level.MaxCoordinate && math.Abs(y) <= level.MaxCoordinate; errX != nil || errY != nil || !near {
				e.Failf("%.40q is not a point; want x,y within %g of zero", pair, level.MaxCoordinate)
			}
			fig.points = append(fig.points, geom.V(x, y))
		}
		if len(fig.points) == 0 {
			e.Failf("the %s has no points", e.XMLName.Local)
		}
	}
	return fig
}
