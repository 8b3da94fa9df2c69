package jsonscan

// scanner walks over text that is known to be valid.
type scanner struct {
	rest []byte
	line int
	file *file
}

// more passes what lies between values, and reports whether another follows.
func (s *scanner) more() bool {
	for ; len(s.rest) > 0; s.rest = s.rest[1:] {
		switch s.rest[0] {
		case '\n':
			s.line++
		case ' ', '\t', '\r', ',', ':':
		default:
			return s.rest[0] != ']' && s.rest[0] != '}'
		}
	}
	return false
}

// structural has the bytes that next must look at.
var structural = [256]bool{'"': true, '[': true, '{': true, ']': true, '}': true, ',': true, ':': true, ' ': true, '\t': true, '\r': true, '\n': true}

func (s *scanner) next(name string) Value {
	s.more()
	v, text := Value{Name: name, Line: s.line, file: s.file}, s.rest
	end := 0
scan:
	for depth := 0; end < len(text); end++ {
		c := text[end]
		if !structural[c] {
			continue
		}
		switch c {
		case '"':
			for end++; text[end] != '"'; end++ {
				if text[end] == '\\' {
					end++
				}
			}
		case '[', '{':
			depth++
		case ']', '}', ',', ':', ' ', '\t', '\r', '\n':
			switch {
			case depth == 0:
				break scan
			case c == '\n':
				s.line++
			case c == ']' || c == '}':
				depth--
			}
		}
	}
	v.text, s.rest = text[:end], text[end:]
	return v
}
