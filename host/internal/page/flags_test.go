package page

import (
	"flag"
	"strings"
	"testing"

	"github.com/tickwork/tickwork/internal/check/assert"
)

func TestAQueryGivesTheFlagsThatItNames(t *testing.T) {
	args := flagsOf("?utm_source=news&tour&h&seed=7&bad=%zz&=x&-=1&&v=2&name=Ann+B&join=ws://h:1/m?ticket=x&last")
	set := flag.NewFlagSet("game", flag.ExitOnError)
	set.SetOutput(new(strings.Builder))
	skipUnknown(set, args, func(int) { t.Error("it exits") })
	tour, seed, name, join := set.Bool("tour", false, ""), set.Int("seed", 0, ""), set.String("name", "", ""), set.String("join", "", "")
	_ = set.Parse(args)
	assert.Equal(t, []any{*tour, *seed, *name, *join, set.NArg()}, []any{true, 7, "Ann B", "ws://h:1/m?ticket=x", 0})
	assert.Equal(t, flagsOf(""), nil)
}

func TestABadValueInAQueryExitsWithItsCauseLast(t *testing.T) {
	args, said, status := flagsOf("?v=2&seed=many&w"), new(strings.Builder), ""
	set := flag.NewFlagSet("game", flag.ExitOnError)
	set.SetOutput(said)
	skipUnknown(set, args, func(int) { status = said.String() })
	set.Int("seed", 0, "")
	_ = set.Parse(args)
	assert.Equal(t, strings.HasSuffix(status, "invalid value \"many\" for flag -seed: parse error\n"), true)
}
