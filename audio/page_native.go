//go:build !js

package audio

func pageHidden() bool { return false }
