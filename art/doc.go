// Package art has the programs that paint and compose the files of package assets and
// of examples/caves. It is a module of its own, so that no game downloads it. Run them
// with "go generate ./assets ./examples/caves", from the folder above.
package art
