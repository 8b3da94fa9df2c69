package inspector

import (
	"fmt"
	"reflect"
	"strings"
)

// constants has the name of each typed constant that "tickwork dev" has found in the game's source.
var constants = map[any]string{}

// NameConstant is for a package's initialisation. The first name of a value stays.
func NameConstant(value any, name string) {
	if reflect.TypeOf(value).PkgPath() != "" && constants[value] == "" { // a plain int is no enum
		constants[value] = name
	}
}

// wholeText prints a whole number by its String method, on the value or a pointer to it, or
// else as the constant that it is.
func wholeText(v reflect.Value) string {
	copied := reflect.New(v.Type()) // the methods of an unexported field can be called only on a copy
	if v.CanInt() {
		copied.Elem().SetInt(v.Int())
	} else {
		copied.Elem().SetUint(v.Uint())
	}
	if _, prints := copied.Interface().(fmt.Stringer); prints {
		return fmt.Sprint(copied.Interface()) // which survives a panic in it
	}
	value := copied.Elem().Interface()
	if name := constants[value]; name != "" {
		return name
	}
	return fmt.Sprint(value)
}

// enumNamed looks for a name among the small values of a type, and its constants.
func enumNamed(t reflect.Type, name string) (reflect.Value, bool) {
	var values []reflect.Value
	if zero := reflect.Zero(t); zero.CanInt() || zero.CanUint() {
		for i := range 128 {
			values = append(values, reflect.ValueOf(i).Convert(t))
		}
	}
	for value := range constants {
		if reflect.TypeOf(value) == t {
			values = append(values, reflect.ValueOf(value))
		}
	}
	for _, v := range values {
		if strings.EqualFold(wholeText(v), name) {
			return v, true
		}
	}
	return reflect.Value{}, false
}
