//go:build tickwork_dev

package embedded

import (
	"cmp"
	"embed"
	"io/fs"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/tickwork/tickwork/internal/dev"
)

// Refresh changes the variable that is known to the command by key. It returns a value
// so that it can run among a package's variables, before those that read this one.
func Refresh(key string, variable any) bool {
	link := dev.Command()
	if link == nil || len(link.Files[key]) == 0 {
		return false
	}
	apply(link.Files[key], variable)
	return true
}

func apply(changes dev.Files, variable any) {
	if files, ok := variable.(*embed.FS); ok {
		*files = patched(*files, changes)
		return
	}
	v := reflect.ValueOf(variable).Elem() // a string or bytes, of one file
	for _, content := range changes {
		v.Set(reflect.ValueOf(string(content)).Convert(v.Type()))
	}
}

// A file is laid out as the compiler writes one for package embed. A folder's name ends in "/".
type file struct {
	name, data string
	_          [16]byte
}

func patched(old embed.FS, changes dev.Files) embed.FS {
	list := reflect.TypeFor[embed.FS]().Field(0).Type
	if list.Elem().Elem().Size() != unsafe.Sizeof(file{}) || list.Size() != unsafe.Sizeof(old) {
		panic("tickwork dev: this version of Go keeps embedded files in another way; update Tickwork")
	}
	contents := map[string]string{}
	if was := *(**[]file)(unsafe.Pointer(&old)); was != nil {
		for _, f := range *was {
			if fs.ValidPath(f.name) { // which a folder's is not
				contents[f.name] = f.data
			}
		}
	}
	for name, content := range changes {
		if contents[name] = string(content); content == nil {
			delete(contents, name)
		}
	}
	for _, name := range slices.Collect(maps.Keys(contents)) {
		for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
			contents[folder+"/"] = ""
		}
	}
	files := new([]file)
	for name, data := range contents {
		*files = append(*files, file{name: name, data: data})
	}
	slices.SortFunc(*files, func(a, b file) int { // by folder and then by name, as embed searches them
		x, y := strings.TrimSuffix(a.name, "/"), strings.TrimSuffix(b.name, "/")
		return cmp.Or(cmp.Compare(path.Dir(x), path.Dir(y)), cmp.Compare(x, y))
	})
	return *(*embed.FS)(unsafe.Pointer(&files))
}
