//go:build !tickwork_dev

package slots

func ownFolder(path string) folder { return folder(path) }

const keyPrefix = "" //nolint:unused // in a browser
