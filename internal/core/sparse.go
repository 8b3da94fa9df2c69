package core

// Sparse reports whether there are many slots and few are in use, so that a
// snapshot had better list the live ones than copy a table of all.
func (s *Slots) Sparse() bool {
	live := len(s.Generations) - len(s.Free)
	return len(s.Generations) >= 1024 && live < len(s.Generations)/8
}
