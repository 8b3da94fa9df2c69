package live

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
)

var (
	logStamp   = regexp.MustCompile(`\n\d{4}/\d\d/\d\d \d\d:\d\d:\d\d(\.\d+)? `)
	stackFrame = regexp.MustCompile(`(?m)^(.+)\(.*\)\n\t(.+:\d+)( .*)?$`)
)

// explain cuts a panic down to its cause, and the calls that are in the game's own
// files. Any other text stays as it is.
func (p *project) explain(text string) string {
	cause, stack, isPanic := strings.Cut(text, "\ngoroutine ")
	if !isPanic {
		return text
	}
	stack, _, _ = strings.Cut(stack, "\n\n") // the other goroutines
	var own, others []string
	for _, frame := range stackFrame.FindAllStringSubmatch(stack, -1) {
		function, place := frame[1], frame[2]
		if function == "panic" { // what lies above it has only caught it
			own, others = nil, nil
			continue
		}
		if inModule, ok := strings.CutPrefix(place, p.module+"/"); ok { // under -trimpath
			place = filepath.Join(p.root, inModule)
		}
		place = filepath.FromSlash(place)
		line := fmt.Sprintf("%s: in %s", p.short(place), function[strings.LastIndex(function, "/")+1:])
		if p.packages[filepath.Dir(place)] == gamePackage {
			own = append(own, line)
		} else if !strings.HasPrefix(function, "runtime") {
			others = append(others, line)
		}
	}
	if own == nil {
		own = others
	}
	const most = 8
	return strings.TrimSpace(cause) + "\n" + strings.Join(own[:min(len(own), most)], "\n")
}
