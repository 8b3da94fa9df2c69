//go:build !tickwork_dev

package audio

func noteDamage(error) {}
