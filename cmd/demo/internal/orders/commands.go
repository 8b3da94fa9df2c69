package orders

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tickwork/tickwork/behaviors"
	"github.com/tickwork/tickwork/behaviors/script"
	"github.com/tickwork/tickwork/cmd/demo/internal/village"
	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/events"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/nav"
	"github.com/tickwork/tickwork/systems"
)

// A verb is one command of the script language.
type verb struct {
	name        string
	example     string // of its arguments
	least, most int
	parse       parser
}

type parser func(w *ecs.World, args []string) (order, error)

var verbs = []verb{
	{"walk", "12 7", 2, 2, atCell(func(c nav.Cell) order { return send(behaviors.Walk, behaviors.ClickOrder(c.Center())) })},
	{"steer", "1 0", 2, 2, parseSteer},
	{"teleport", "3 3", 2, 2, atCell(func(c nav.Cell) order { return send(village.Teleport, c) })},
	{"build", "hut", 1, 1, parseBuild},
	{"aim", "6 6", 2, 2, atCell(func(c nav.Cell) order { return send(behaviors.Aim, c) })},
	{"confirm", "6 6", 2, 2, atCell(func(c nav.Cell) order { return send(behaviors.Confirm, c) })},
	{"cancel", "", 0, 0, bare(behaviors.Cancel)},
	{"run", "wait 5s", 1, 2, parseRun},
	{"stop", "wait", 1, 1, parseStop},
	{"gather", "16 4", 2, 2, atCell(gatherNear)},
	{"demolish", "6 6", 2, 2, atCell(func(c nav.Cell) order { return send(village.Demolish, c) })},
	{"bell", "", 0, 0, bare(village.Ring)},
	{"quest", "", 0, 0, bare(village.AcceptQuest)},
}

func parseOrder(w *ecs.World, name string, args []string) (order, error) {
	var known []string
	for _, v := range verbs {
		if !strings.EqualFold(v.name, name) {
			known = append(known, v.name)
			continue
		}
		if len(args) < v.least || len(args) > v.most {
			return nil, fmt.Errorf("%s has the wrong number of arguments (%d); write it as in %q", v.name, len(args), strings.TrimSpace(v.name+" "+v.example))
		}
		return v.parse(w, args)
	}
	return nil, fmt.Errorf("unknown command %.40q (known: %s)", name, strings.Join(known, ", "))
}

func send[T any](command events.Type[T], data T) order {
	return func(_ *ecs.World, hero ecs.Entity) events.Command { return command.For(hero, data) }
}

func bare(command events.Type[ecs.Tag]) parser {
	return func(*ecs.World, []string) (order, error) { return send(command, ecs.Tag{}), nil }
}

func atCell(orderFor func(nav.Cell) order) parser {
	return func(_ *ecs.World, args []string) (order, error) {
		var xy [2]int
		for i, arg := range args {
			n, err := strconv.ParseInt(arg, 10, 32)
			if err != nil {
				return nil, fmt.Errorf("%.40q is not a cell's column or row; write a whole number of at most 9 digits", arg)
			}
			xy[i] = int(n)
		}
		return orderFor(nav.Cell{X: xy[0], Y: xy[1]}), nil
	}
}

func gatherNear(c nav.Cell) order {
	return func(w *ecs.World, hero ecs.Entity) events.Command {
		source := systems.Nearest(w, c.Center(), 2*nav.MaxSize, village.Source.Has)
		return village.Gather.For(hero, village.Errand{Source: source, Urgent: true})
	}
}

func parseSteer(_ *ecs.World, args []string) (order, error) {
	var xy [2]float64
	for i, arg := range args {
		var err error
		xy[i], err = strconv.ParseFloat(arg, 64)
		if err != nil || !geom.V(xy[i], 0).Finite() {
			return nil, fmt.Errorf("%.40q is not a direction; write a number such as -1, 0 or 1", arg)
		}
	}
	// Keys are down or up, so any direction is at full speed.
	return send(behaviors.Steer, geom.V(xy[0], xy[1]).Unit()), nil
}

// parseBuild lets an unknown kind through, since it is the action that fails.
func parseBuild(w *ecs.World, args []string) (order, error) {
	plan := behaviors.Plan{Kind: strings.ToValidUTF8(args[0], "?"), Urgent: true}
	if kind, known := behaviors.FindBuildingKind(w, strings.ToLower(plan.Kind)); known {
		plan.Kind = kind.Name
	}
	return send(behaviors.Build, plan), nil
}

func parseBehaviour(w *ecs.World, word string) (script.Request, error) {
	name, known := strings.ToLower(word), script.Names(w)
	if !slices.Contains(known, name) {
		return script.Request{}, fmt.Errorf("unknown behaviour %.40q (known: %s)", word, strings.Join(known, ", "))
	}
	return script.Request{Name: name}, nil
}

func parseRun(w *ecs.World, args []string) (order, error) {
	request, err := parseBehaviour(w, args[0])
	switch {
	case err != nil:
		return nil, err
	case len(args) == 2:
		request.Duration, err = time.ParseDuration(strings.ToLower(args[1]))
		if err != nil || request.Duration < 0 {
			return nil, fmt.Errorf("%.40q is not a duration; write it with its unit, as in 5s, 1.5s or 200ms", args[1])
		}
	case request.Name != behaviors.RollCall.Name():
		return nil, fmt.Errorf("the duration is missing; write it as in \"run %s 5s\"", request.Name)
	}
	return send(script.Start, request), nil
}

func parseStop(w *ecs.World, args []string) (order, error) {
	request, err := parseBehaviour(w, args[0])
	return send(script.Stop, request), err
}
