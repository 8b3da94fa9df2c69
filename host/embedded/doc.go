// Package embedded gives a program's //go:embed variables the files as they are now, so
// that an edited asset needs no new build. It also gives the inspector the names of enums.
//
// A game does not import it. "tickwork dev" adds a call for each such variable to the
// builds that it makes, and in any other build the package is empty.
package embedded
