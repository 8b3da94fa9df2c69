package dev

import (
	"path/filepath"
	"slices"
	"strings"
)

// HasExtension reports whether a path ends in one of a list, such as ".png .jpg", in any letter case.
func HasExtension(path, list string) bool {
	return slices.Contains(strings.Fields(list), strings.ToLower(filepath.Ext(path)))
}

// IsMap reports whether a file is one that package level reads, apart from pictures.
func IsMap(path string) bool {
	return HasExtension(path, ".tmx .tmj .tsx .tsj .tx .tj .world .tiled-project .ldtk .ldtkl .map")
}
