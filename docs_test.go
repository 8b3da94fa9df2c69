package tickwork_test

import (
	"fmt"
	"maps"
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

var (
	fencedCode = regexp.MustCompile("(?s)```.*?```")
	inlineCode = regexp.MustCompile("`[^`\n]*`")
)

// anchors returns the names that GitHub gives to a page's headings.
func anchors(page string) map[string]bool {
	heading := regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation := regexp.MustCompile(`[^\pL\pN _-]`)
	names := map[string]bool{}
	for _, match := range heading.FindAllStringSubmatch(fencedCode.ReplaceAllString(page, ""), -1) {
		first := strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-")
		name := first
		for repeat := 1; names[name]; repeat++ {
			name = fmt.Sprintf("%s-%d", first, repeat)
		}
		names[name] = true
	}
	return names
}

func TestAnchorsAreNamedAsOnGitHub(t *testing.T) {
	got := anchors("# 1. A `Menu`, and hit-stop\n```sh\n# a comment\n```\n## Limits\n### Limits\n")
	if want := map[string]bool{"1-a-menu-and-hit-stop": true, "limits": true, "limits-1": true}; !maps.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestLinksInTheDocsLeadToFilesAndHeadings(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^):#\s]*)(?:#([^)]*))?\)`)
	eachFile(t, ".md", func(page string) {
		prose := inlineCode.ReplaceAllString(fencedCode.ReplaceAllString(readText(t, page), ""), "")
		for _, match := range link.FindAllStringSubmatch(prose, -1) {
			target, anchor := page, match[2]
			if match[1] != "" {
				target = path.Join(path.Dir(page), match[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if anchor != "" && path.Ext(target) == ".md" && !anchors(readText(t, target))[anchor] {
				t.Errorf("%s: %s has no heading for #%s", page, target, anchor)
			}
		}
	})
}

func TestTheReadmeListsEveryPageOfTheManual(t *testing.T) {
	_, manual, _ := strings.Cut(readText(t, "README.md"), "\n## Manual\n")
	eachFile(t, ".md", func(page string) {
		if path.Dir(page) == "docs" && !strings.Contains(manual, "("+page+")") {
			t.Errorf("the README's section Manual has no link to %s", page)
		}
	})
}
