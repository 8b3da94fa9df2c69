package untyped

import (
	"fmt"
	"runtime"
	"testing"
	"unsafe"

	"github.com/tickwork/tickwork/internal/check/assert"
)

type item struct {
	name  string
	count *int
}

func TestASliceKeepsItsValuesAsItGrowsAndLetsGoWhenCleared(t *testing.T) {
	items := Of[item]().Slice(0)
	for i := range 100 {
		pair := [2]item{{fmt.Sprint(i), new(int)}, {}}
		items.Append(unsafe.Pointer(&pair), 2)
	}
	runtime.GC()
	last := items.Type().Pointer(items.At(198)).(*item)
	assert.Equal(t, []any{items.Len(), last.name, Address(last) == items.At(198)}, []any{200, "99", true})
	items.Clear()
	assert.Equal(t, []any{items.Len(), *last, items.Bytes() / items.Cap()}, []any{0, item{}, int(unsafe.Sizeof(item{}))})
}

func TestOnlyATypeOfNumbersIsPointerFree(t *testing.T) {
	free := []bool{Of[struct{ a [2]complex128 }]().PointerFree, Of[struct{}]().PointerFree}
	assert.Equal(t, free, []bool{true, true})
	for _, other := range []*Type{Of[string](), Of[[1]item](), Of[func()](), Of[any](), Of[unsafe.Pointer](), Of[chan int]()} {
		assert.Equal(t, other.PointerFree, false)
	}
}

func TestZeroWorksWithPointersAndWithout(t *testing.T) {
	number, thing := 7, item{"axe", new(int)}
	Of[int]().Zero(unsafe.Pointer(&number))
	Of[item]().Zero(unsafe.Pointer(&thing))
	assert.Equal(t, []any{number, thing}, []any{0, item{}})
}

//go:noinline
func keep(list *Slice, value unsafe.Pointer) { list.Append(Borrow(value), 1) }

func TestABorrowedValueStaysOnTheStackAndWhatItPointsToDoesNot(t *testing.T) {
	list := Of[item]().Slice(1)
	allocations := testing.AllocsPerRun(10, func() {
		count := 3
		value := item{"axe", &count}
		list.Reset()
		keep(&list, unsafe.Pointer(&value))
	})
	assert.Equal(t, []any{allocations, *(*item)(list.At(0)).count}, []any{1.0, 3})
}
