package tuning

import (
	"encoding"
	"errors"
	"fmt"
	"log"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/BurntSushi/toml"

	"github.com/tickwork/tickwork/internal/plain"
)

// decode fills the zero value that pointer points to, from the text of the named file.
func decode(name string, text []byte, pointer any) error {
	if len(text) > maxFileSize {
		return fmt.Errorf("it is over the limit of %d bytes", maxFileSize)
	}
	var table map[string]any
	if err := toml.Unmarshal(text, &table); err != nil {
		if syntax := new(toml.ParseError); errors.As(err, syntax) {
			return fmt.Errorf("line %d: %s", syntax.Position.Line, syntax.Message)
		}
		return err
	}
	if len(table) == 0 {
		return errors.New("it is empty; write a line such as speed = 5")
	}
	v := reflect.ValueOf(pointer)
	if err := assign(v.Elem(), table, ""); err != nil {
		return err
	}
	plan, err := plain.For(v.Type().Elem())
	if err != nil {
		return err
	}
	if err := plan.Validate(v.UnsafePointer()); err != nil {
		return err
	}
	logMissing(name, "", v.Type().Elem(), table)
	return nil
}

// logMissing tells of the fields that have no key. Those in lists and maps are often left out on purpose.
func logMissing(name, parent string, t reflect.Type, table map[string]any) {
	if t.Kind() != reflect.Struct {
		return
	}
	keys := slices.Sorted(maps.Keys(table))
	for _, f := range reflect.VisibleFields(t) {
		if !f.IsExported() || f.Anonymous {
			continue
		}
		if i := slices.IndexFunc(keys, func(key string) bool { return fold(key) == fold(f.Name) }); i < 0 {
			log.Printf("tuning: %s has no key for %s, which is zero", name, join(parent, f.Name))
		} else if inner, ok := table[keys[i]].(map[string]any); ok {
			logMissing(name, join(parent, f.Name), f.Type, inner)
		}
	}
}

// assign sets v to what TOML has at a key.
func assign(v reflect.Value, from any, key string) error {
	text, isText := from.(string)
	if named, ok := v.Addr().Interface().(encoding.TextUnmarshaler); ok && isText {
		if err := named.UnmarshalText([]byte(text)); err != nil {
			return fmt.Errorf("%s: %w", key, err)
		}
		return nil
	}
	table, isTable := from.(map[string]any)
	want := "a table of keys"
	switch kind := v.Kind(); {
	case kind == reflect.Struct && isTable:
		return assignFields(v, table, key)
	case kind == reflect.Map && isTable:
		return assignEntries(v, table, key)
	case kind == reflect.Slice || kind == reflect.Array:
		if list := reflect.ValueOf(from); list.Kind() == reflect.Slice {
			return assignElements(v, list, key)
		}
		want = "a list such as [1, 2]"
	case kind != reflect.Struct && kind != reflect.Map:
		if want = assignScalar(v, from); want == "" {
			return nil
		}
	}
	if isText {
		from = fmt.Sprintf("the text %q", text)
	}
	return fmt.Errorf("%s must be %s, and is %.60s", strings.TrimSpace("the value of "+key), want, fmt.Sprint(from))
}

// assignScalar returns what v takes, if that is not from.
func assignScalar(v reflect.Value, from any) (want string) {
	whole, isWhole := from.(int64)
	number, isNumber := from.(float64)
	if isWhole {
		number, isNumber = float64(whole), true
	} else if isNumber && number == math.Trunc(number) && math.Abs(number) < 1<<53 {
		whole, isWhole = int64(number), true
	}
	switch {
	case v.Type() == reflect.TypeFor[time.Duration]():
		d, err := time.ParseDuration(strings.ReplaceAll(fmt.Sprint(from), " ", ""))
		if err != nil {
			return `a time such as "1.5s" or "200ms"`
		}
		v.SetInt(int64(d))
	case v.CanInt():
		if !isWhole || v.OverflowInt(whole) {
			return "a whole number that fits " + v.Kind().String()
		}
		v.SetInt(whole)
	case v.CanUint():
		if !isWhole || whole < 0 || v.OverflowUint(uint64(whole)) {
			return "a whole number that fits " + v.Kind().String()
		}
		v.SetUint(uint64(whole))
	case v.CanFloat():
		if !isNumber || math.IsNaN(number) || math.IsInf(number, 0) || v.OverflowFloat(number) {
			return "a number such as 1.5"
		}
		v.SetFloat(number)
	case reflect.TypeOf(from).Kind() == v.Kind():
		v.Set(reflect.ValueOf(from).Convert(v.Type()))
	case v.Kind() == reflect.Bool:
		return "true or false"
	default:
		return "a text in quotes"
	}
	return ""
}

func assignFields(v reflect.Value, table map[string]any, parent string) error {
	fields := slices.DeleteFunc(reflect.VisibleFields(v.Type()), func(f reflect.StructField) bool { return !f.IsExported() })
	taken := map[int]string{}
	for _, name := range slices.Sorted(maps.Keys(table)) {
		key := join(parent, name)
		i := slices.IndexFunc(fields, func(f reflect.StructField) bool { return fold(f.Name) == fold(name) })
		if i < 0 {
			var names []string
			for _, f := range fields {
				names = append(names, f.Name)
			}
			return fmt.Errorf("%s is no field of %v, which has %s", key, v.Type(), strings.Join(names, ", "))
		}
		if other, twice := taken[i]; twice {
			return fmt.Errorf("%s and %s are the same field; remove one", other, key)
		}
		taken[i] = key
		if err := assign(v.FieldByIndex(fields[i].Index), table[name], key); err != nil {
			return err
		}
	}
	return nil
}

func assignEntries(v reflect.Value, table map[string]any, parent string) error {
	v.Set(reflect.MakeMap(v.Type()))
	for _, name := range slices.Sorted(maps.Keys(table)) {
		key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
		var from any = name
		var number int64
		if _, err := fmt.Sscan(name, &number); err == nil && key.Kind() != reflect.String && fmt.Sprint(number) == name {
			from = number
		}
		if err := assign(key, from, "a key of "+parent); err != nil {
			return err
		}
		if v.MapIndex(key).IsValid() {
			return fmt.Errorf("%s is given twice; remove one", join(parent, name))
		}
		if err := assign(value, table[name], join(parent, name)); err != nil {
			return err
		}
		v.SetMapIndex(key, value)
	}
	return nil
}

func assignElements(v, list reflect.Value, key string) error {
	if v.Kind() == reflect.Slice {
		v.Set(reflect.MakeSlice(v.Type(), list.Len(), list.Len()))
	}
	if v.Len() != list.Len() {
		return fmt.Errorf("%s must have %d values, and has %d", key, v.Len(), list.Len())
	}
	for i := range v.Len() {
		if err := assign(v.Index(i), list.Index(i).Interface(), fmt.Sprintf("%s[%d]", key, i)); err != nil {
			return err
		}
	}
	return nil
}

func join(parent, name string) string { return strings.TrimPrefix(parent+"."+name, ".") }

func fold(name string) string {
	return strings.ToLower(strings.NewReplacer("_", "", "-", "", " ", "").Replace(name))
}
