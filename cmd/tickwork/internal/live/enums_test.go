package live

import (
	"go/parser"
	"go/token"
	"testing"

	"github.com/tickwork/tickwork/internal/check/assert"
)

func TestEnumsAreTheTypedConstantsThatIotaCounts(t *testing.T) {
	file, err := parser.ParseFile(token.NewFileSet(), "", `package rules
		const (
			Arrow Kind = iota + 1
			_
			frost
			Most Kind = 9
			AlsoMost
		)
		const (Calm = Mood(iota); Cross)
		const (small = 1 << (70 * iota); huge)
		func f() { const local Kind = iota }`, 0)
	assert.NoError(t, err)
	assert.Equal(t, enumsIn(file), []string{"Arrow", "frost", "Calm", "Cross"})
}
