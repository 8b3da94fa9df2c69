package inspector

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tickwork/tickwork/ecs"
	"github.com/tickwork/tickwork/geom"
	"github.com/tickwork/tickwork/internal/core"
	"github.com/tickwork/tickwork/internal/plain"
	"github.com/tickwork/tickwork/systems"
)

// An Editor is how the inspector gets to change a value.
type Editor interface {
	// MayEdit reports whether the game is the developer's to change, as a match is not.
	MayEdit() bool
	// Type has the keyboard write into text.
	Type(text *string)
	// Typing reports whether it still does, and if not, whether Enter ended it.
	Typing(text *string) (goesOn, entered bool)
	Warn(text string)
}

// A place names a value, which may move or go while it is being typed.
type place struct {
	entity ecs.Entity // or none, for a resource
	name   string     // of the component or the resource
	path   []string   // the labels of the parts that lead to it
}

func (p place) same(other place) bool {
	return p.entity == other.entity && p.name == other.name && slices.Equal(p.path, other.path)
}

// An edit is a value that is being typed.
type edit struct {
	place
	text  string
	epoch uint64
}

// beginEdit flips a bool, and for any other value waits for the keyboard.
func (n *Inspector) beginEdit(p place, now string, isBool bool) {
	if isBool {
		n.set(p, strconv.FormatBool(!strings.HasSuffix(now, "true")))
		return
	}
	n.edit = &edit{place: p, epoch: n.world.Epoch()}
	n.Editor.Type(&n.edit.text)
}

// FinishEdit sets the value once Enter is pressed. Call it between ticks, in every frame.
func (n *Inspector) FinishEdit() {
	e := n.edit
	if e == nil {
		return
	}
	goesOn, entered := n.Editor.Typing(&e.text)
	switch stillThere := n.open && e.epoch == n.world.Epoch(); {
	case goesOn && stillThere:
		return
	case goesOn:
		n.Editor.Type(nil)
	case entered && stillThere && strings.TrimSpace(e.text) != "":
		n.set(e.place, e.text)
	}
	n.edit = nil
}

// set changes a copy first, so that a value which is refused changes nothing.
func (n *Inspector) set(p place, text string) {
	err := errors.New("it is gone")
	n.values(p.entity, func(name string, pointer any) {
		if name != p.name {
			return
		}
		if _, isPosition := pointer.(*systems.Location); isPosition {
			var to geom.Vec
			if err = parseInto(reflect.ValueOf(&to).Elem(), text); err == nil {
				systems.Teleport(n.world, p.entity, to)
			}
			return
		}
		value := reflect.ValueOf(pointer).Elem()
		changed := reflect.New(value.Type())
		changed.Elem().Set(value)
		plan, notPlain := plain.For(value.Type())
		if notPlain == nil {
			plan.Detach(changed.UnsafePointer())
		}
		if err = setPart(changed.Elem(), p.path, text); err == nil && notPlain == nil {
			err = plan.Validate(changed.UnsafePointer())
		}
		if err == nil {
			value.Set(changed.Elem())
		}
	})
	if err != nil {
		n.Editor.Warn(fmt.Sprintf("%s is as it was: %v", shortName(p.name), err))
		return
	}
	n.world.NoteEdit()
}

// values visits an entity's components, or for no entity the saved resources.
func (n *Inspector) values(e ecs.Entity, visit func(name string, pointer any)) {
	if e != ecs.None {
		n.core().Values(core.Handle(e), visit)
		return
	}
	for _, d := range n.core().Definitions() {
		if spec := core.SpecOf(d); spec.Kind == core.KindResource {
			visit(spec.Name, spec.Memory.Pointer(n.core().Resource(d)))
		}
	}
}

func setPart(v reflect.Value, path []string, text string) error {
	v = writable(v)
	if len(path) == 0 {
		return parseInto(v, text)
	}
	parts, _ := partsOf(v)
	i := slices.IndexFunc(parts, func(p part) bool { return p.label == path[0] })
	switch {
	case i < 0:
		return errors.New("that part of it is gone")
	case v.Kind() != reflect.Map:
		return setPart(parts[i].value, path[1:], text)
	}
	entry := reflect.New(v.Type().Elem()).Elem()
	entry.Set(parts[i].value)
	err := setPart(entry, path[1:], text)
	v.SetMapIndex(parts[i].key, entry)
	return err
}

// writable gives access to an unexported field.
func writable(v reflect.Value) reflect.Value {
	return reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem()
}

// isEngines reports whether a type is the library's, whose private parts and handles an edit could break.
func isEngines(t reflect.Type) bool {
	path, inside := strings.CutPrefix(t.PkgPath(), strings.TrimSuffix(reflect.TypeFor[geom.Vec]().PkgPath(), "geom"))
	return inside && !strings.HasPrefix(path, "examples/") && !strings.HasPrefix(path, "cmd/") && !strings.HasSuffix(path, "_test")
}

// canParse reports whether parseInto knows a type.
func canParse(v reflect.Value) bool {
	if isEngines(v.Type()) && v.Kind() == reflect.Uint64 { // a handle
		return false
	}
	return v.CanInt() || v.CanUint() || v.CanFloat() || v.Kind() == reflect.Bool || v.Kind() == reflect.String || isPair(v)
}

func parseInto(v reflect.Value, text string) (err error) {
	if v.Kind() == reflect.String {
		if unquoted, err := strconv.Unquote(text); err == nil {
			text = unquoted
		}
		v.SetString(text)
		return nil
	}
	text = strings.TrimSpace(text)
	want := "a whole number that fits " + v.Kind().String()
	switch {
	case isPair(v):
		both := strings.Fields(strings.ReplaceAll(text, ",", " "))
		if len(both) != 2 {
			return errors.New("type two numbers, such as 3 4.5")
		}
		return errors.Join(parseInto(writable(v.Field(0)), both[0]), parseInto(writable(v.Field(1)), both[1]))
	case v.Kind() == reflect.Bool:
		v.SetBool(text == "true")
		return nil
	case v.Type() == reflect.TypeFor[time.Duration]():
		if d, err := time.ParseDuration(text); err == nil {
			v.SetInt(int64(d))
			return nil
		}
		want = "a time such as 1.5s"
	case v.CanFloat():
		if f, err := strconv.ParseFloat(text, v.Type().Bits()); err == nil && !math.IsNaN(f) && !math.IsInf(f, 0) {
			v.SetFloat(f)
			return nil
		}
		want = "a number such as 1.5"
	case v.CanInt():
		if i, err := strconv.ParseInt(text, 10, v.Type().Bits()); err == nil {
			v.SetInt(i)
			return nil
		}
	default:
		if u, err := strconv.ParseUint(text, 10, v.Type().Bits()); err == nil {
			v.SetUint(u)
			return nil
		}
	}
	if named, ok := enumNamed(v.Type(), text); ok {
		v.Set(named)
		return nil
	}
	return fmt.Errorf("%q is not %s", text, want)
}
