// Package released has only tests. They open the files that each release wrote,
// in testdata, and play on from them.
//
// To keep the files of a new release, run at its commit
//
//	TICKWORK_WRITE=testdata/COMMIT go test -run Write ./internal/check/released
//
// and never write that folder again.
package released
