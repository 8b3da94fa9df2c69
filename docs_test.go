package tickwork_test

import (
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
)

func readText(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Error(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// Each block of Go in the docs is an excerpt of a file that is compiled.
func TestCodeInTheDocsComesFromCompiledFiles(t *testing.T) {
	block := regexp.MustCompile("(?s)(?:<!-- from: (\\S+\\.go) -->\n)?```go\n(.*?)```")
	words := func(code string) string { return strings.Join(strings.Fields(code), " ") }
	eachFile(t, ".md", func(page string) {
		for _, match := range block.FindAllStringSubmatch(readText(t, page), -1) {
			switch source, code := match[1], match[2]; {
			case source == "":
				t.Errorf("%s: this block has no <!-- from: FILE --> line above it:\n%s", page, code)
			case !strings.Contains(words(readText(t, source)), words(code)):
				t.Errorf("%s: this block is not in %s:\n%s", page, source, code)
			}
		}
	})
}

func TestLinksInTheDocsLeadToFiles(t *testing.T) {
	link := regexp.MustCompile(`\]\(([\w./-]+)(?:#[\w-]+)?\)`)
	code := regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
	eachFile(t, ".md", func(page string) {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(readText(t, page), ""), -1) {
			if _, err := os.Stat(path.Join(path.Dir(page), match[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	})
}
