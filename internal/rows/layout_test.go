package rows

import (
	"reflect"
	"testing"
)

func TestADonburiWithOtherInsidesIsToldByTheFieldThatDiffers(t *testing.T) {
	type (
		location struct {
			Archetype, Component int
			Valid                bool
		}
		narrower struct {
			Archetype int
			Component int32
			Valid     bool
		}
		reordered struct {
			Component, Archetype int
			Valid                bool
		}
	)
	for want, theirs := range map[string]reflect.Type{
		"":             reflect.TypeFor[[]*location](),
		"at.Component": reflect.TypeFor[[]*narrower](),
		"at":           reflect.TypeFor[[]location](),
	} {
		if got := layoutDifference(reflect.TypeFor[[]*rawLocation](), theirs, "at"); got != want {
			t.Errorf("%v: got %q, want %q", theirs, got, want)
		}
	}
	if layoutDifference(reflect.TypeFor[rawLocation](), reflect.TypeFor[reordered](), "at") == "" {
		t.Error("fields in another order pass")
	}
}
