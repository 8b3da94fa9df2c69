package main

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
)

const noticeFile = "THIRD-PARTY.txt"

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice)([-._].*)?$`)

// fontLicences says where a package of fonts keeps their licences, which its module's does not include.
var fontLicences = map[string]string{
	"golang.org/x/image/font/gofont/gomedium": "../ttfs/README", // host links this one, and the text covers all
	"github.com/hajimehoshi/bitmapfont/v4":    "README.md",
}

// notices returns the licences of Go and of the other modules that a game links, which
// ask to go with each copy.
func notices(goRoot string, packages []listedPackage) (text []byte, err error) {
	folders := map[string]string{goRoot: "Go"}
	for _, p := range packages {
		if m := p.Module; m != nil && (m.Path != packages[0].Module.Path || m.Path == engineModule) {
			// A package may have a licence of its own, and a vendored module has no Dir.
			for folder := p.Dir; ; folder = filepath.Dir(folder) {
				folders[folder] = m.Path
				if folder == m.Dir || filepath.Base(filepath.Dir(folder)) == "vendor" || folder == filepath.Dir(folder) {
					break
				}
			}
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		entries, err := os.ReadDir(folder)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if entry.IsDir() || !licenceName.MatchString(entry.Name()) || filepath.Ext(entry.Name()) == ".go" {
				continue
			}
			licence, err := os.ReadFile(filepath.Join(folder, entry.Name()))
			if err != nil {
				return nil, err
			}
			text = fmt.Appendf(text, "===== %s =====\n\n%s\n", folders[folder], licence)
		}
	}
	for _, p := range packages {
		if name := fontLicences[p.ImportPath]; name != "" {
			licence, err := os.ReadFile(filepath.Join(p.Dir, name))
			if err != nil { // as when it is vendored
				licence = fmt.Appendf(nil, "See %s\n", path.Join(p.ImportPath, name))
			}
			text = fmt.Appendf(text, "===== The fonts of %s =====\n\n%s\n", p.Module.Path, licence)
		}
	}
	return text, nil
}
