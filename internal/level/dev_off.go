//go:build !tickwork_dev

package level

// NoteLoaded does nothing outside "tickwork dev".
func NoteLoaded([]*Level) {}
